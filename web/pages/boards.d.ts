// What plots.js uses of boards.js. A page has both in one script.

declare function add(
  parent: Element,
  name: string,
  attributes?: Record<string, string | number>,
  text?: string,
): Element;
