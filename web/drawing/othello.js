// Draws an Othello board of any size.

import { createElement, sleep } from "./dom.js";

/** @import { Renderer, Variant } from "./types.js" */

const COLUMN_NAMES = "abcdefghij";

/** How long a disc takes to flip. This must match board.css. */
const FLIP_DURATION_MS = 320;
/** A disc starts to flip this much later for each square between it and the move. */
const FLIP_DELAY_MS = 45;

function createSquare() {
  const disc = createElement("span", { class: "disc" });
  const note = createElement("span", { class: "note" });
  return createElement("button", { type: "button", class: "place" }, disc, note);
}

/**
 * @param {string} className
 * @param {string[]} names
 */
function createCoordinates(className, names) {
  const labels = names.map((name) => createElement("span", {}, name));
  return createElement("div", { class: className, "aria-hidden": "true" }, ...labels);
}

/**
 * The number of steps between two squares, where a step may be diagonal.
 * @param {number} from
 * @param {number} to
 * @param {number} size
 */
function squareDistance(from, to, size) {
  const columns = Math.abs((from % size) - (to % size));
  const rows = Math.abs(Math.floor(from / size) - Math.floor(to / size));
  return Math.max(columns, rows);
}

/**
 * @param {Variant} variant
 * @param {boolean} isRotated
 * @returns {Renderer}
 */
export function createOthelloRenderer(variant, isRotated) {
  const size = variant.size ?? 8;
  const columns = [...COLUMN_NAMES.slice(0, size)];
  const rows = columns.map((_, index) => String(index + 1));
  // The squares are in the order of a position's characters: a1, b1, and so on.
  const names = rows.flatMap((row) => columns.map((column) => column + row));
  const squares = names.map(createSquare);

  /** @type {<T>(list: T[]) => T[]} */
  const inScreenOrder = (list) => (isRotated ? list.toReversed() : list);
  const element = createElement(
    "div",
    { class: "othello" },
    createCoordinates("columns", inScreenOrder(columns)),
    createCoordinates("rows", inScreenOrder(rows)),
    createElement("div", { class: "squares" }, ...inScreenOrder(squares)),
  );
  element.style.setProperty("--size", String(size));

  /** @param {string} position */
  function render(position) {
    element.classList.remove("flipping");
    for (const [index, square] of squares.entries()) square.dataset.disc = position[index];
  }

  return {
    element,
    places: new Map(names.map((name, index) => [name, squares[index]])),
    render,
    describePlace(position, place) {
      const disc = position[names.indexOf(place)];
      return variant.sides["XO".indexOf(disc)] ?? "empty";
    },
    async animate(previousPosition, { position, last }) {
      const moveIndex = names.indexOf(last?.move ?? "");
      let longestDelay = 0;
      for (const [index, square] of squares.entries()) {
        const hasChanged = previousPosition[index] !== position[index];
        const delay = hasChanged ? FLIP_DELAY_MS * squareDistance(moveIndex, index, size) : 0;
        square.classList.toggle("flipped", hasChanged);
        square.style.setProperty("--flip-delay", `${delay}ms`);
        longestDelay = Math.max(longestDelay, delay);
      }
      render(position);
      element.classList.add("flipping");
      await sleep(FLIP_DURATION_MS + longestDelay);
    },
  };
}
