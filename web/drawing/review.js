// Draws the summary of a review: the evaluation graph, and the list of the worst moves.

import { changesResult, describeCost, explain, markSymbol } from "./annotate.js";
import { appendSvg, createButton, createElement, setChildren } from "./dom.js";
import { capitalise, formatPercent } from "./format.js";

/** @import { ReviewedMove, Variant } from "./types.js" */

/** In pixels. */
const GRAPH_MARGIN = { x: 6, y: 18 };
const MAX_WORST_MOVES = 5;

/**
 * Empties a graph or a plot. If its size changes before it is drawn again, the drawing is stretched to fit.
 * @param {Element} svg
 * @param {number} width
 * @param {number} height
 */
export function clearGraph(svg, width, height) {
  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.setAttribute("preserveAspectRatio", "none");
}

/**
 * The first player's value at the start and after each move. A proven win or loss is infinite.
 * @param {Variant} variant
 * @param {ReviewedMove[]} review
 */
function graphValues(variant, review) {
  const start = { side: review[0].side, value: review[0].best_value, result: review[0].best_result };
  return [start, ...review].map(({ side, value, result }) => {
    const sign = side === variant.sides[0] ? 1 : -1;
    if (result) return sign * (result === "win" ? Infinity : -Infinity);
    return sign * value;
  });
}

/**
 * The first player's chance of winning at the start and after each move, if the review has them.
 * @param {Variant} variant
 * @param {ReviewedMove[]} review
 */
function winChances(variant, review) {
  return [review[0], ...review].flatMap(({ side, win_chance: chance }) => {
    if (chance === undefined) return [];
    return side === variant.sides[0] ? chance : 1 - chance;
  });
}

/**
 * The dark area grows as the first player gains. The line across it is that player's chance of winning.
 * @param {Element} svg
 * @param {Variant} variant
 * @param {ReviewedMove[]} review
 * @param {number | null} cursorPly
 */
export function renderGraph(svg, variant, review, cursorPly) {
  const { width, height } = svg.getBoundingClientRect();
  const values = graphValues(variant, review);
  // The axis has a minimum range, so that small swings in an even game look small. It ends at a multiple of 4.
  const largest = Math.max(variant.top_score / 8, ...values.filter(Number.isFinite).map(Math.abs));
  const axisMax = 4 * Math.ceil(largest / 4);
  /** @param {number} ply */
  const x = (ply) => GRAPH_MARGIN.x + ((width - 2 * GRAPH_MARGIN.x) * ply) / review.length;
  /** @param {number} value */
  const y = (value) => height / 2 - (height / 2 - GRAPH_MARGIN.y) * Math.max(-1, Math.min(1, value / axisMax));

  clearGraph(svg, width, height);
  appendSvg(svg, "rect", { class: "area", x: x(0), width: x(review.length) - x(0), height });
  appendSvg(svg, "rect", { class: "second", width, height });
  const curve = values.map((value, ply) => `${x(ply)},${y(value)}`).join(" ");
  const outline = `0,${height} 0,${y(values[0])} ${curve} ${width},${y(values[review.length])} ${width},${height}`;
  appendSvg(svg, "polygon", { class: "first", points: outline });
  appendSvg(svg, "line", { class: "axis", x2: width, y1: y(0), y2: y(0) });
  const chances = winChances(variant, review);
  const chanceCurve = chances.map((chance, ply) => `${x(ply)},${y((2 * chance - 1) * axisMax)}`).join(" ");
  appendSvg(svg, "polyline", { class: "chance", points: chanceCurve });
  if (cursorPly !== null) appendSvg(svg, "line", { class: "cursor", x1: x(cursorPly), x2: x(cursorPly), y2: height });
  if (cursorPly !== null && cursorPly in chances) {
    const label = `${capitalise(variant.sides[0])} wins ${formatPercent(chances[cursorPly])} between people`;
    appendSvg(svg, "text", { class: "chance", x: width - GRAPH_MARGIN.x, y: 13 }, label);
  }
  const [topLabel, bottomLabel] = variant.sides.map((side) => `${capitalise(side)} +${axisMax}`);
  appendSvg(svg, "text", { x: GRAPH_MARGIN.x, y: 13 }, topLabel);
  appendSvg(svg, "text", { class: "low", x: GRAPH_MARGIN.x, y: height - 5 }, bottomLabel);
  review.forEach(({ mark }, index) => {
    if (mark) appendSvg(svg, "circle", { class: mark, cx: x(index + 1), cy: y(values[index + 1]), r: 4 });
  });
}

/**
 * The ply that a click on a graph or a plot points at. It is measured on the drawn `.area`, which spans the game.
 * @param {Element} svg
 * @param {number} plyCount
 * @param {number} clientX
 */
export function plyInGraph(svg, plyCount, clientX) {
  const { left, width } = (svg.querySelector(".area") ?? svg).getBoundingClientRect();
  const fraction = (clientX - left) / width;
  return Math.max(0, Math.min(plyCount, Math.round(fraction * plyCount)));
}

/**
 * Lists the moves that changed the result, and then those that gave away most. A click goes to the position before the
 * move, where the better move can be seen.
 * @param {Element} container
 * @param {ReviewedMove[]} review
 * @param {(ply: number) => unknown} goToPly
 */
export function renderWorstMoves(container, review, goToPly) {
  const worst = review.filter((move) => move.mark || move.loss >= 1);
  worst.sort((a, b) => Number(changesResult(b)) - Number(changesResult(a)) || b.loss - a.loss);
  const items = worst.slice(0, MAX_WORST_MOVES).map((reviewed) => {
    const { number, side, move, mark, best } = reviewed;
    const title = createElement("b", { class: mark }, `${number}. ${move}${markSymbol(reviewed)}`);
    const explanation = ` ${capitalise(side)} ${describeCost(reviewed)}; better is ${best}`;
    const why = explain(reviewed);
    const button = createButton(
      {},
      () => goToPly(number - 1),
      title,
      explanation,
      why && createElement("small", {}, why),
    );
    return createElement("li", {}, button);
  });
  if (items.length === 0) items.push(createElement("li", {}, "No move gave much away."));
  setChildren(container, ...items);
}
