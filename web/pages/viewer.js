// Replays the games of a review, a match or an event. The address keeps the game and the move.

import { Board } from "../drawing/board.js";
import { button, byId, fill, make, reveal, say } from "../drawing/dom.js";
import { drawPlayers } from "../drawing/players.js";
import { drawGraph, drawWorstMoves, plyInGraph } from "../drawing/review.js";
import { capitalised, choiceNotes, lossOf, suffix } from "../drawing/describe.js";
import { tellChoice, tellEnding, tellMove, tellPlayed } from "../drawing/describe.js";
import { drawCourse, drawThinking, stepInPlots } from "./plots.js";

/** @import { Ending, Frame, Judged, Variant } from "../drawing/types.js" */
/** @import { Course, PlottedGame } from "./plots.js" */

/**
 * @typedef {object} Replay
 * @property {number | null} id
 * @property {(string | null)[]} players
 * @property {Frame[]} frames
 * @property {[number, string][]} comments
 * @property {string | null} cause Of a forfeit or an adjudication.
 * @property {PlottedGame["thinking"]} thinking
 * @property {Judged[]} [review]
 */

/** @type {{ games: (Replay & Variant & Ending)[], course: Course | null }} */
const { games, course } = JSON.parse(byId("data").textContent);
const chooser = /** @type {HTMLSelectElement | null} */ (document.getElementById("games"));
const board = new Board(byId("board"));
let game = games[0];
/** How many moves have been made on the board. */
let step = 0;

/** @returns {PlottedGame} */
const plotted = () => ({
  ...game,
  movers: game.frames.slice(1).map((frame) => game.sides.indexOf(frame.last?.side ?? "")),
});

function outlook() {
  const frame = game.frames[step];
  if (step < game.frames.length - 1 || !game.winner) return `${capitalised(frame.turn ?? "")} to move.`;
  return tellEnding(game, frame, game) + (game.cause ? ` (${game.cause})` : "");
}

/** @param {number} wanted */
function show(wanted) {
  const before = step;
  step = Math.max(0, Math.min(game.frames.length - 1, wanted));
  const [frame, played, next] = [game.frames[step], game.review?.[step - 1], game.review?.[step]];
  board.show(frame, step === before + 1);
  board.mark({ notes: choiceNotes(next) });
  drawPlayers(byId("players"), game, frame, game.players);
  if (game.review) drawGraph(byId("graph"), game, game.review, step);
  if (byId("plots")) drawThinking(byId("plots"), plotted(), step);
  say(
    byId("status"),
    `${step ? `${step}. ${tellMove(game, frame, game.frames[step - 1].score)}` : "The start."} ${outlook()}`,
  );
  say(byId("verdict"), `${tellPlayed(played)} ${tellChoice(next)}`.trim());
  say(byId("comment"), game.comments.find(([after]) => after === step)?.[1] ?? "");
  [...byId("moves").children].forEach((entry, index) => entry.setAttribute("aria-current", String(index + 1 === step)));
  reveal(byId("moves"), byId("moves").children.item(Math.max(0, step - 1)));
}

/** @param {number} wanted */
function goTo(wanted) {
  show(wanted);
  location.replace(`#${chooser ? `id=${game.id}&` : ""}move=${step}`);
}

/**
 * On a phone the lists are below the board, which must come back into sight.
 * @param {number} wanted
 */
function jump(wanted) {
  goTo(wanted);
  byId("board").scrollIntoView({ block: "nearest" });
}

/** @param {number} index */
function choose(index) {
  game = games[index];
  if (chooser) chooser.selectedIndex = index;
  board.setUp(game);
  const entry = (/** @type {Frame} */ frame, /** @type {number} */ ply) => {
    const judged = game.review?.[ply];
    const loss = judged && judged.loss >= 0.05 && make("small", { class: "loss" }, `−${lossOf(judged)}`);
    return button(
      { class: judged?.mark },
      () => jump(ply + 1),
      make("small", {}, ply + 1),
      frame.last?.move + suffix(judged),
      loss,
    );
  };
  fill(byId("moves"), ...game.frames.slice(1).map(entry));
  if (game.review) drawWorstMoves(byId("worst"), game.review, jump);
}

function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const index = Math.max(
    0,
    games.findIndex(({ id }) => String(id) === asked.get("id")),
  );
  if (games[index] !== game || !byId("board").hasChildNodes()) choose(index);
  show(Math.trunc(Number(asked.get("move"))) || 0);
}

function listen() {
  const choices = (game.review ?? []).filter((move) => move.mark).map((move) => move.number - 1);
  /** @type {Record<string, () => number>} */
  const steps = {
    first: () => 0,
    previous: () => step - 1,
    next: () => step + 1,
    last: () => Infinity,
    mistake: () => choices.find((ply) => ply > step) ?? choices[0] ?? step,
  };
  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last", m: "mistake", M: "mistake" };
  byId("mistake").hidden = choices.length === 0;
  Object.entries(steps).forEach(([id, where]) => byId(id).addEventListener("click", () => goTo(where())));
  document.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    goTo(steps[keys[event.key]]());
  });
  for (const point of document.querySelectorAll("[data-step]")) {
    point.addEventListener("click", () => jump(Number(point.getAttribute("data-step"))));
  }
  byId("board").addEventListener("click", (event) => {
    const { left, width } = byId("board").getBoundingClientRect();
    goTo(step + (event.clientX < left + width / 3 ? -1 : 1));
  });
  byId("graph")?.addEventListener("click", (event) =>
    jump(plyInGraph(byId("graph"), game.frames.length - 1, event.clientX)),
  );
  byId("plots")?.addEventListener("click", (event) => goTo(stepInPlots(byId("plots"), plotted(), event.clientX)));
  chooser?.addEventListener("change", () => {
    choose(chooser.selectedIndex);
    goTo(0);
  });
  addEventListener("resize", () => show(step));
  addEventListener("hashchange", followAddress);
}

if (course) {
  drawCourse(byId("course"), course);
  addEventListener("resize", () => drawCourse(byId("course"), course));
}
if (game) {
  listen();
  followAddress();
}
