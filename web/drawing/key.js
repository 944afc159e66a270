// The key to the marks on a board. It lists only those that are there, so it stays short.

import { createElement, setChildren } from "./dom.js";

/** `selector` finds a mark on the board, and `sample` is the class that draws it in the key. */
const KEY_ENTRIES = [
  { selector: ":scope:not(.editing) .pits .legal", sample: "ring", meaning: "can be played" },
  { selector: ".note.next", sample: "note played", meaning: "played next" },
  { selector: ".note.best", sample: "note best", meaning: "best move" },
  { selector: ".note.proven", sample: "note proven", meaning: "proven, not estimated" },
  { selector: ".concerned", sample: "concerned", meaning: "at stake" },
];

/**
 * @param {HTMLElement} list
 * @param {HTMLElement} board
 */
export function renderKey(list, board) {
  const items = KEY_ENTRIES.filter(({ selector }) => board.querySelector(selector)).map(({ sample, meaning }) => {
    const picture = createElement("span", { class: "sample" }, createElement("i", { class: sample }));
    return createElement("li", {}, picture, meaning);
  });
  list.dataset.game = board.dataset.game;
  setChildren(list, ...items);
}
