// Othello's board, of any size.

import { make, pause } from "./dom.js";

/** @import { Drawing, Variant } from "./types.js" */

const COLUMNS = "abcdefghij";

/** Milliseconds: a disc's turn, as in board.css, and how much later each further one begins. */
const FLIP = { length: 320, lag: 45 };

/**
 * @param {Variant} variant
 * @param {boolean} isTurned
 * @returns {Drawing}
 */
export function othelloDrawing(variant, isTurned) {
  const size = variant.size ?? 8;
  const names = Array.from({ length: size * size }, (_, at) => COLUMNS[at % size] + (Math.floor(at / size) + 1));
  const squares = names.map(() =>
    make(
      "button",
      { type: "button", class: "place" },
      make("span", { class: "disc" }),
      make("span", { class: "note" }),
    ),
  );
  /** @type {<T>(list: T[]) => T[]} */
  const seen = (list) => (isTurned ? list.toReversed() : list);
  const labels = (/** @type {string} */ kind, /** @type {string[]} */ texts) =>
    make("div", { class: kind, "aria-hidden": "true" }, ...seen(texts).map((text) => make("span", {}, text)));
  const columns = [...COLUMNS.slice(0, size)];
  const element = make(
    "div",
    { class: "othello" },
    labels("columns", columns),
    labels(
      "rows",
      columns.map((_, row) => String(row + 1)),
    ),
    make("div", { class: "squares" }, ...seen(squares)),
  );
  element.style.setProperty("--size", String(size));

  const show = (/** @type {string} */ position) => {
    element.classList.remove("flipping");
    squares.forEach((square, at) => (square.dataset.disc = position[at]));
  };
  return {
    element,
    places: new Map(names.map((name, at) => [name, squares[at]])),
    contents: (position, place) => variant.sides["XO".indexOf(position[names.indexOf(place)])] ?? "empty",
    show,
    async act(before, { position, last }) {
      const origin = names.indexOf(last?.move ?? "");
      const distance = (/** @type {number} */ at) =>
        Math.max(Math.abs((at % size) - (origin % size)), Math.abs(Math.floor(at / size) - Math.floor(origin / size)));
      const lags = squares.map((_, at) => (before[at] === position[at] ? 0 : FLIP.lag * distance(at)));
      squares.forEach((square, at) => square.style.setProperty("--lag", `${lags[at]}ms`));
      show(position);
      element.classList.add("flipping");
      await pause(FLIP.length + Math.max(...lags));
    },
  };
}
