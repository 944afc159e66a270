// Plots of the engines' search statistics for each move, and of the progress of an SPRT.

import { appendSvg } from "../drawing/dom.js";
import { capitalise } from "../drawing/format.js";
import { clearGraph } from "../drawing/review.js";

/** @typedef {[x: number, y: number]} Point */

/**
 * What the engines reported, with an entry for each ply.
 * @typedef {object} SearchStats
 * @property {(number | null)[]} [values] From the mover's point of view.
 * @property {(number | string | null)[]} [depths]
 * @property {(number | null)[]} [nodes]
 * @property {(number | null)[]} [seconds]
 */

/**
 * @typedef {object} PlottedGame
 * @property {string[]} sides
 * @property {number[]} movers The side that played each ply, as 0 or 1.
 * @property {SearchStats} thinking
 */

/**
 * @typedef {object} SprtProgress
 * @property {number[]} bounds
 * @property {Point[]} points The log-likelihood ratio (y) after a number of games (x).
 */

/** In pixels. */
const PLOT_MARGIN = { left: 40, top: 20, bottom: 7 };
const COMPACT_NUMBER = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * @param {Element} svg
 * @param {Point[][]} series A line is drawn for each, in the colour of the side with the same index.
 * @param {number} maxX
 * @param {number[]} gridValues The values that get a labelled horizontal line.
 */
function renderPlot(svg, series, maxX, gridValues) {
  const { width, height } = svg.getBoundingClientRect();
  const { left, top, bottom } = PLOT_MARGIN;
  const allY = [...gridValues, ...series.flat().map(([, y]) => y)];
  const minY = Math.min(...allY);
  const rangeY = Math.max(...allY) - minY || 1;
  /** @param {number} x */
  const pixelX = (x) => left + ((width - left - 1) * x) / (maxX || 1);
  /** @param {number} y */
  const pixelY = (y) => height - bottom - ((height - top - bottom) * (y - minY)) / rangeY;

  clearGraph(svg, width, height);
  appendSvg(svg, "rect", { class: "area", x: left, y: top, width: width - left, height: height - top - bottom });
  for (const value of new Set(gridValues)) {
    appendSvg(svg, "line", { class: "guide", x1: left, x2: width, y1: pixelY(value), y2: pixelY(value) });
    appendSvg(svg, "text", { class: "end", x: left - 4, y: pixelY(value) }, COMPACT_NUMBER.format(value));
  }
  series.forEach((line, side) => {
    const points = line.map(([x, y]) => `${pixelX(x)},${pixelY(y)}`).join(" ");
    appendSvg(svg, "polyline", { class: `side${side}`, points });
  });
  return { pixelX, width, height };
}

/**
 * @param {Element} svg
 * @param {SprtProgress} progress
 */
export function renderSprt(svg, { bounds, points }) {
  const gameCount = Math.max(...points.map(([x]) => x));
  const { width } = renderPlot(svg, [points], gameCount, [0, ...bounds]);
  appendSvg(svg, "text", { x: PLOT_MARGIN.left, y: 10 }, "LLR: H1 is accepted above, H0 below");
  appendSvg(svg, "text", { class: "end", x: width, y: 10 }, `${gameCount} games`);
}

/**
 * Draws a plot for each statistic that the engines reported. Its title gives the figure of the move just played.
 * @param {Element} container It holds an SVG element for each statistic.
 * @param {PlottedGame} game
 * @param {number} cursorPly
 */
export function renderSearchStats(container, { sides, movers, thinking }, cursorPly) {
  const firstPlayerValues = thinking.values?.map((value, ply) => (value && movers[ply] !== 0 ? -value : value));
  const plots = [
    { title: `Value for ${capitalise(sides[0])}`, data: firstPlayerValues, isSigned: true },
    { title: "Depth", data: thinking.depths },
    { title: "Nodes", data: thinking.nodes },
    { title: "Milliseconds", data: thinking.seconds?.map((seconds) => seconds && 1000 * seconds) },
  ];
  // The plots share the width, so it must be settled which are shown before any is measured.
  plots.forEach(({ data }, index) => container.children[index].toggleAttribute("hidden", !data));
  for (const [index, { title, data, isSigned }] of plots.entries()) {
    const svg = container.children[index];
    svg.setAttribute("aria-label", title);
    if (!data) continue;

    /** @type {Point[][]} */
    const series = [[], []];
    data.forEach((figure, ply) => {
      if (typeof figure === "number") series[movers[ply]].push([ply + 1, figure]);
    });
    const maxY = Math.max(0, ...series.flat().map(([, y]) => Math.abs(y)));
    const { pixelX, width, height } = renderPlot(svg, series, movers.length, isSigned ? [-maxY, 0, maxY] : [0, maxY]);

    const { left, top, bottom } = PLOT_MARGIN;
    const cursorX = pixelX(cursorPly);
    appendSvg(svg, "line", { class: "cursor", x1: cursorX, x2: cursorX, y1: top, y2: height - bottom });
    const current = data[cursorPly - 1]?.toLocaleString("en");
    appendSvg(svg, "text", { x: left, y: 10 }, current ? `${title}: ${current}` : title);
    const legend = appendSvg(svg, "text", { class: "end", x: width, y: 10 });
    sides.forEach((name, side) => appendSvg(legend, "tspan", { class: `side${side}` }, ` ${capitalise(name)}`));
  }
}
