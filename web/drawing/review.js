// A review at a glance: the graph of the value, and the worst moves.

import { button, draw, fill, make } from "./dom.js";
import { capitalised, lossOf, suffix } from "./describe.js";

/** @import { Judged, Variant } from "./types.js" */

const GRAPH_INSET = 6;
const WORST_SHOWN = 5;

/**
 * The value after each move, for the first player, whose dark share grows as it gains.
 * @param {Element} svg
 * @param {Variant} variant
 * @param {Judged[]} review
 * @param {number | null} ply Where the cursor stands.
 */
export function drawGraph(svg, variant, review, ply) {
  const { width, height } = svg.getBoundingClientRect();
  /** @type {(side: string, value: number, result: string | null) => number} */
  const forFirst = (side, value, result) =>
    (side === variant.sides[0] ? 1 : -1) * (result ? (result === "win" ? Infinity : -Infinity) : value);
  const values = [
    forFirst(review[0].side, review[0].best_value, review[0].best_result),
    ...review.map((move) => forFirst(move.side, move.value, move.result)),
  ];
  const reach = 4 * Math.ceil(Math.max(variant.top_score / 8, ...values.filter(Number.isFinite).map(Math.abs)) / 4);
  const x = (/** @type {number} */ index) => GRAPH_INSET + ((width - 2 * GRAPH_INSET) * index) / review.length;
  const y = (/** @type {number} */ value) => height / 2 - (height / 2 - 18) * Math.max(-1, Math.min(1, value / reach));

  svg.replaceChildren();
  draw(svg, "rect", { class: "second", width, height });
  const curve = values.map((value, index) => `${x(index)},${y(value)}`).join(" ");
  const outline = `0,${height} 0,${y(values[0])} ${curve} ${width},${y(values[review.length])} ${width},${height}`;
  draw(svg, "polygon", { class: "first", points: outline });
  draw(svg, "line", { class: "axis", x2: width, y1: y(0), y2: y(0) });
  draw(svg, "text", { x: GRAPH_INSET, y: 13 }, `${capitalised(variant.sides[0])} +${reach}`);
  draw(svg, "text", { class: "low", x: GRAPH_INSET, y: height - 5 }, `${capitalised(variant.sides[1])} +${reach}`);
  if (ply !== null) draw(svg, "line", { class: "cursor", x1: x(ply), x2: x(ply), y2: height });
  review.forEach((move, index) => {
    if (move.mark) draw(svg, "circle", { class: move.mark, cx: x(index + 1), cy: y(values[index + 1]), r: 4 });
  });
}

/** @type {(svg: Element, plies: number, clientX: number) => number} */
export function plyInGraph(svg, plies, clientX) {
  const { left, width } = svg.getBoundingClientRect();
  return Math.max(0, Math.min(plies, Math.round(((clientX - left - GRAPH_INSET) / (width - 2 * GRAPH_INSET)) * plies)));
}

/**
 * The greatest losses first. Each leads to the position before it, where the choice was.
 * @param {Element} holder
 * @param {Judged[]} review
 * @param {(ply: number) => unknown} goTo
 */
export function drawWorstMoves(holder, review, goTo) {
  const worst = review.filter((move) => move.mark || move.loss >= 1).sort((one, another) => another.loss - one.loss);
  const entry = (/** @type {Judged} */ judged) => {
    const name = make("b", { class: judged.mark }, `${judged.number}. ${judged.move}${suffix(judged)}`);
    const verdict = ` ${capitalised(judged.side)} loses ${lossOf(judged)}; better is ${judged.best}`;
    return make(
      "li",
      {},
      button({}, () => goTo(judged.number - 1), name, verdict),
    );
  };
  fill(holder, ...worst.slice(0, WORST_SHOWN).map(entry), worst.length === 0 && make("li", {}, "No move lost much."));
}
