// Plots of what the engines told of each move, and of an SPRT.

import { draw } from "../drawing/dom.js";

/** @typedef {[x: number, y: number]} Point */

/**
 * @typedef {object} PlottedGame
 * @property {string[]} sides
 * @property {number[]} movers
 * @property {Partial<Record<"values" | "nodes" | "seconds", (number | null)[]>> & Depths} thinking
 */

/**
 * @typedef {object} Depths
 * @property {(number | string | null)[]} [depths]
 */

/**
 * @typedef {object} Course
 * @property {number[]} bounds
 * @property {Point[]} points
 */

const PLOT_MARGIN = { left: 40, top: 20, bottom: 7 };
const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * Draws a line for each side, from 0 to `length`, with a labelled guide at each of `levels`.
 * @param {Element} svg
 * @param {Point[][]} lines
 * @param {number} length
 * @param {number[]} levels
 * @returns { { x: (along: number) => number, width: number, height: number } }
 */
function drawPlot(svg, lines, length, levels) {
  const { width, height } = svg.getBoundingClientRect(),
    { left, top, bottom } = PLOT_MARGIN;
  const heights = [...levels, ...lines.flat().map((point) => point[1])];
  const low = Math.min(...heights),
    span = Math.max(...heights) - low || 1;
  const x = (/** @type {number} */ along) => left + ((width - left - 1) * along) / (length || 1);
  const y = (/** @type {number} */ level) => height - bottom - ((height - top - bottom) * (level - low)) / span;
  svg.replaceChildren();
  draw(svg, "rect", { class: "area", x: left, y: top, width: width - left, height: height - top - bottom });
  for (const level of new Set(levels)) {
    draw(svg, "line", { class: "guide", x1: left, x2: width, y1: y(level), y2: y(level) });
    draw(svg, "text", { class: "end", x: left - 4, y: y(level) }, brief.format(level));
  }
  lines.forEach((line, side) => {
    draw(svg, "polyline", { class: `side${side}`, points: line.map((at) => `${x(at[0])},${y(at[1])}`).join(" ") });
  });
  return { x, width, height };
}

/**
 * @param {Element} svg
 * @param {Course} course
 */
export function drawCourse(svg, { bounds, points }) {
  const games = Math.max(...points.map((point) => point[0]));
  const { width } = drawPlot(svg, [points], games, [0, ...bounds]);
  draw(svg, "text", { x: PLOT_MARGIN.left, y: 10 }, "LLR: H1 is accepted above, H0 below");
  draw(svg, "text", { class: "end", x: width, y: 10 }, `${games} games`);
}

/**
 * A plot for each figure that the players told, with the figure of the move that was just made.
 * @param {Element} holder
 * @param {PlottedGame} game
 * @param {number} step
 */
export function drawThinking(holder, game, step) {
  const { values, depths, nodes, seconds } = game.thinking;
  const lists = {
    [`Value for ${game.sides[0]}`]: values?.map((value, ply) => (game.movers[ply] && value ? -value : value)),
    Depth: depths,
    Nodes: nodes,
    Milliseconds: seconds?.map((time) => time && 1000 * time),
  };
  Object.entries(lists).forEach(([title, list], index) => {
    const svg = holder.children[index];
    svg.toggleAttribute("hidden", !list);
    svg.setAttribute("aria-label", title);
    if (!list) return;
    /** @type {Point[][]} */
    const lines = [[], []];
    list.forEach((figure, ply) => typeof figure === "number" && lines[game.movers[ply]].push([ply + 1, figure]));
    const reach = Math.max(0, ...lines.flat().map((point) => Math.abs(point[1])));
    const { x, width, height } = drawPlot(
      svg,
      lines,
      game.movers.length,
      index === 0 ? [-reach, 0, reach] : [0, reach],
    );
    const { left, top, bottom } = PLOT_MARGIN;
    draw(svg, "line", { class: "cursor", x1: x(step), x2: x(step), y1: top, y2: height - bottom });
    const now = list[step - 1]?.toLocaleString("en");
    draw(svg, "text", { x: left, y: 10 }, now ? `${title}: ${now}` : title);
    const key = draw(svg, "text", { class: "end", x: width, y: 10 });
    game.sides.forEach((name, side) => draw(key, "tspan", { class: `side${side}` }, ` ${name}`));
  });
}

/**
 * @param {Element} holder
 * @param {PlottedGame} game
 * @param {number} clientX
 * @returns {number}
 */
export function stepInPlots(holder, game, clientX) {
  const { left, width } = holder.getBoundingClientRect();
  return Math.round(((clientX - left - PLOT_MARGIN.left) / (width - PLOT_MARGIN.left)) * game.movers.length);
}
