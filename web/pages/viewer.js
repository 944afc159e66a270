// Replays the games of a review, a player, a match or an event. The URL's fragment holds the current game and move.

import { MIN_SHOWN_LOSS, annotatePosition, formatLoss, markSymbol } from "../drawing/annotate.js";
import { Board } from "../drawing/board.js";
import { describeMove, describeOutcome, describeVariant } from "../drawing/describe.js";
import { byId, createButton, createElement, scrollToItem, setChildren, setText } from "../drawing/dom.js";
import { capitalise } from "../drawing/format.js";
import { renderPlayers } from "../drawing/players.js";
import { plyInGraph, renderGraph, renderWorstMoves } from "../drawing/review.js";
import { renderSearchStats, renderSprt } from "./plots.js";

/** @import { Frame, Outcome, ReviewedMove, Variant } from "../drawing/types.js" */
/** @import { SearchStats, SprtProgress } from "./plots.js" */

/**
 * A game as src/tools/pages.rs writes it into the page.
 * @typedef {object} Replay
 * @property {number | null} id
 * @property {number | null} [match] In a report of several matches, which of them it is from. Their ids overlap.
 * @property {(string | null)[]} players
 * @property {Frame[]} frames The start position, and the position after each move.
 * @property {[ply: number, text: string][]} comments
 * @property {string | null} cause The details of a forfeit or an adjudication.
 * @property {SearchStats} thinking
 * @property {ReviewedMove[]} [review]
 * @property {string[]} [own_sides] On the page on one player, the sides that this player had.
 */

/** @type {{ games: (Replay & Variant & Outcome)[], course: SprtProgress | null }} */
const { games, course: sprtProgress } = JSON.parse(byId("data").textContent);
/** The page of a review has one game, and so no such list. */
const gameSelect = /** @type {HTMLSelectElement | null} */ (document.getElementById("games"));
const board = new Board(byId("board"), byId("key"));
let game = games[0];
let currentPly = 0;
/** The fragment that stands for what is shown. */
let shownFragment = "";

function lastPly() {
  return game.frames.length - 1;
}

/** The reviewed moves that the page is about. */
function ownMoves() {
  return (game.review ?? []).filter(({ side }) => game.own_sides?.includes(side) ?? true);
}

function pliesBeforeMistakes() {
  return ownMoves().flatMap(({ mark, number }) => (mark ? [number - 1] : []));
}

function statusText() {
  const frame = game.frames[currentPly];
  let move = "The start.";
  if (currentPly > 0) move = `${currentPly}. ${describeMove(game, frame, game.frames[currentPly - 1].score)}`;
  if (currentPly < lastPly() || !game.winner) return `${move} ${capitalise(frame.turn ?? "")} to move.`;
  const cause = game.cause ? ` (${game.cause})` : "";
  return `${move} ${describeOutcome(game, frame, game)}${cause}`;
}

function renderGraphs() {
  if (game.review) renderGraph(byId("graph"), game, game.review, currentPly);
  if (byId("plots")) {
    const movers = game.frames.slice(1).map(({ last }) => game.sides.indexOf(last?.side ?? ""));
    renderSearchStats(byId("plots"), { ...game, movers }, currentPly);
  }
}

/** @param {number} ply It is clamped to the length of the game. */
function showPly(ply) {
  const previousPly = currentPly;
  currentPly = Math.max(0, Math.min(lastPly(), ply));
  const frame = game.frames[currentPly];
  const verdict = annotatePosition(game.review?.[currentPly - 1], game.review?.[currentPly]);

  board.render(frame, currentPly === previousPly + 1);
  board.updateOverlay(verdict.overlay);
  renderPlayers(byId("players"), game, frame, game.players);
  renderGraphs();

  setText(byId("status"), statusText());
  setText(byId("verdict"), verdict.text);
  setText(byId("comment"), game.comments.find(([commentPly]) => commentPly === currentPly)?.[1] ?? "");
  const moveList = byId("moves");
  [...moveList.children].forEach((item, index) => item.setAttribute("aria-current", String(index + 1 === currentPly)));
  scrollToItem(moveList, moveList.children.item(Math.max(0, currentPly - 1)));
}

/**
 * Shows a ply, and records it in the URL.
 * @param {number} ply
 * @param {boolean} addsHistoryEntry
 */
function navigateTo(ply, addsHistoryEntry = false) {
  showPly(ply);
  const gameParameters = gameSelect ? `${game.match ? `match=${game.match}&` : ""}id=${game.id}&` : "";
  shownFragment = `#${gameParameters}move=${currentPly}`;
  if (addsHistoryEntry) location.assign(shownFragment);
  else location.replace(shownFragment);
}

/**
 * The lists may be far below the board, so a click in a list also scrolls to the board and to what is said about it.
 * @param {number} ply
 */
function navigateAndScroll(ply) {
  navigateTo(ply);
  // If they do not all fit, the last one wins.
  for (const id of ["players", "story", "board"]) byId(id).scrollIntoView({ block: "nearest" });
}

/**
 * Goes to a game in such a way that Back returns to the one before.
 * @param {number} index
 * @param {number} ply
 */
function openGame(index, ply) {
  selectGame(index);
  navigateTo(ply, true);
}

/** @param {number} index */
function selectGame(index) {
  game = games[index];
  if (gameSelect) gameSelect.selectedIndex = index;
  byId("missing")?.replaceChildren();
  board.setVariant(game);
  const moveButtons = game.frames.slice(1).map((frame, moveIndex) => {
    const reviewed = game.review?.[moveIndex];
    const showsLoss = reviewed && reviewed.loss >= MIN_SHOWN_LOSS;
    return createButton(
      { class: reviewed?.mark },
      () => navigateAndScroll(moveIndex + 1),
      createElement("small", {}, moveIndex + 1),
      frame.last?.move + markSymbol(reviewed),
      showsLoss && createElement("small", { class: "loss" }, `−${formatLoss(reviewed)}`),
    );
  });
  setChildren(byId("moves"), ...moveButtons);
  if (game.review) renderWorstMoves(byId("worst"), ownMoves(), navigateAndScroll);
  byId("mistake").hidden = pliesBeforeMistakes().length === 0;
}

/** @param {URLSearchParams} link */
function showMissingGame(link) {
  if (gameSelect) gameSelect.selectedIndex = -1;
  const match = link.has("match") ? ` of match ${link.get("match")}` : "";
  setText(byId("missing"), `This page has no game ${link.get("id")}${match}. Choose one from the list.`);
}

function loadFromUrl() {
  shownFragment = location.hash;
  const link = new URLSearchParams(location.hash.slice(1));
  const namesGame = gameSelect !== null && link.has("id");
  /** @param {Replay} replay */
  const isNamed = ({ id, match }) =>
    String(id) === link.get("id") && (!link.has("match") || String(match ?? 1) === link.get("match"));
  const index = namesGame ? games.findIndex(isNamed) : 0;
  if (index < 0) {
    showMissingGame(link);
  } else {
    selectGame(index);
    showPly(Math.trunc(Number(link.get("move"))) || 0);
  }
  if (namesGame) byId("replay").scrollIntoView();
}

function isGameShown() {
  return gameSelect?.selectedIndex !== -1;
}

function bindStepButtons() {
  /** @type {Record<string, () => number>} */
  const targetByButton = {
    first: () => 0,
    previous: () => currentPly - 1,
    next: () => currentPly + 1,
    last: lastPly,
    mistake: () => pliesBeforeMistakes().find((ply) => ply > currentPly) ?? pliesBeforeMistakes()[0] ?? currentPly,
  };
  for (const [id, target] of Object.entries(targetByButton)) {
    byId(id).addEventListener("click", () => navigateTo(target()));
  }

  /** @type {Record<string, string>} */
  const buttonByKey = {
    Home: "first",
    ArrowLeft: "previous",
    ArrowRight: "next",
    End: "last",
    m: "mistake",
    M: "mistake",
  };
  document.addEventListener("keydown", (event) => {
    const id = buttonByKey[event.key];
    if (!id || !isGameShown() || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    navigateTo(targetByButton[id]());
  });
}

function bindViewerEvents() {
  for (const link of document.querySelectorAll("[data-step]")) {
    link.addEventListener("click", () => {
      const ply = Number(link.getAttribute("data-step"));
      if (link.hasAttribute("data-id")) {
        openGame(Number(link.getAttribute("data-id")) - 1, ply);
        byId("replay").scrollIntoView();
      }
      navigateAndScroll(ply);
    });
  }
  byId("board").addEventListener("click", (event) => {
    const { left, width } = byId("board").getBoundingClientRect();
    const isInLeftThird = event.clientX < left + width / 3;
    navigateTo(currentPly + (isInLeftThird ? -1 : 1));
  });
  const resizeObserver = new ResizeObserver(() => isGameShown() && renderGraphs());
  for (const svg of document.querySelectorAll("#graph, #plots svg")) {
    svg.addEventListener("click", (event) => {
      navigateAndScroll(plyInGraph(svg, lastPly(), /** @type {MouseEvent} */ (event).clientX));
    });
    resizeObserver.observe(svg);
  }
  gameSelect?.addEventListener("change", () => {
    openGame(gameSelect.selectedIndex, 0);
    byId("replay").scrollIntoView();
  });
  addEventListener("hashchange", () => {
    if (location.hash !== shownFragment) loadFromUrl();
  });
}

for (const name of document.querySelectorAll("[data-variant]")) name.textContent = describeVariant(name.textContent);
if (sprtProgress) new ResizeObserver(() => renderSprt(byId("course"), sprtProgress)).observe(byId("course"));
if (game) {
  bindStepButtons();
  bindViewerEvents();
  loadFromUrl();
}
