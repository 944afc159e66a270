// Making elements. Users' text reaches a page only as text nodes.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | number | false | null | undefined} Content */

/**
 * An attribute or a child that is false or null is left out.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Content[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {Content[]} children
 */
export function fill(element, ...children) {
  const kept = children.filter((child) => child !== false && child != null);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} name
 * @param {Attributes} attributes
 * @param {Content[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(name, attributes = {}, ...children) {
  return filled(document.createElement(name), attributes, children);
}

/**
 * Adds a shape to a picture.
 * @param {Element} parent
 * @param {string} name
 * @param {Attributes} attributes
 * @param {Content[]} children
 * @returns {Element}
 */
export function draw(parent, name, attributes = {}, ...children) {
  return parent.appendChild(filled(document.createElementNS(parent.namespaceURI, name), attributes, children));
}

/**
 * @param {Attributes} attributes
 * @param {() => unknown} action
 * @param {Content[]} children
 */
export function button(attributes, action, ...children) {
  const made = make("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", () => action());
  return made;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A screen reader says a live region again whenever it is written, so the same text is not.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Scrolls a list, and never the page, until an entry shows.
 * @param {Element} list
 * @param {Element | null} entry
 */
export function reveal(list, entry) {
  const [outer, inner] = [list.getBoundingClientRect(), (entry ?? list).getBoundingClientRect()];
  list.scrollTop += Math.max(0, inner.bottom - outer.bottom) - Math.max(0, outer.top - inner.top);
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
