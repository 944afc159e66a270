// Replays the games of a review, a player, a match or an event. The URL's fragment holds the current game and move.

import { MIN_SHOWN_LOSS, annotatePosition, formatLoss, markSymbol } from "../drawing/annotate.js";
import { Board } from "../drawing/board.js";
import { describeMove, describeOutcome } from "../drawing/describe.js";
import { byId, createButton, createElement, scrollToItem, setChildren, setText } from "../drawing/dom.js";
import { capitalise } from "../drawing/format.js";
import { renderPlayers } from "../drawing/players.js";
import { plyInGraph, renderGraph, renderWorstMoves } from "../drawing/review.js";
import { plyInPlots, renderSearchStats, renderSprt } from "./plots.js";

/** @import { Frame, Outcome, ReviewedMove, Variant } from "../drawing/types.js" */
/** @import { SearchStats, SprtProgress } from "./plots.js" */

/**
 * A game as src/tools/pages.rs writes it into the page.
 * @typedef {object} Replay
 * @property {number | null} id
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
const board = new Board(byId("board"));
let game = games[0];
let currentPly = 0;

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

/** @param {number} ply It is clamped to the length of the game. */
function showPly(ply) {
  const previousPly = currentPly;
  currentPly = Math.max(0, Math.min(lastPly(), ply));
  const frame = game.frames[currentPly];
  const verdict = annotatePosition(game.review?.[currentPly - 1], game.review?.[currentPly]);

  board.render(frame, currentPly === previousPly + 1);
  board.updateOverlay(verdict.overlay);
  renderPlayers(byId("players"), game, frame, game.players);
  if (game.review) renderGraph(byId("graph"), game, game.review, currentPly);
  if (byId("plots")) {
    const movers = game.frames.slice(1).map(({ last }) => game.sides.indexOf(last?.side ?? ""));
    renderSearchStats(byId("plots"), { ...game, movers }, currentPly);
  }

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
 */
function navigateTo(ply) {
  showPly(ply);
  location.replace(gameSelect ? `#id=${game.id}&move=${currentPly}` : `#move=${currentPly}`);
}

/**
 * On a phone the lists are below the board, so a click in a list must also scroll back to the board.
 * @param {number} ply
 */
function navigateAndScroll(ply) {
  navigateTo(ply);
  byId("board").scrollIntoView({ block: "nearest" });
}

/** @param {number} index */
function selectGame(index) {
  game = games[index];
  if (gameSelect) gameSelect.selectedIndex = index;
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

function loadFromUrl() {
  const params = new URLSearchParams(location.hash.slice(1));
  const found = games.findIndex(({ id }) => String(id) === params.get("id"));
  const index = Math.max(0, found);
  const isFirstLoad = !byId("board").hasChildNodes();
  if (games[index] !== game || isFirstLoad) selectGame(index);
  // A link to a move on the page on a player would otherwise open far above the board.
  if (found >= 0 && isFirstLoad) byId("replay")?.scrollIntoView();
  showPly(Math.trunc(Number(params.get("move"))) || 0);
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
    if (!id || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    navigateTo(targetByButton[id]());
  });
}

function bindViewerEvents() {
  for (const link of document.querySelectorAll("[data-step]")) {
    link.addEventListener("click", () => {
      if (link.hasAttribute("data-id")) {
        selectGame(Number(link.getAttribute("data-id")) - 1);
        byId("replay").scrollIntoView();
      }
      navigateAndScroll(Number(link.getAttribute("data-step")));
    });
  }
  byId("board").addEventListener("click", (event) => {
    const { left, width } = byId("board").getBoundingClientRect();
    const isInLeftThird = event.clientX < left + width / 3;
    navigateTo(currentPly + (isInLeftThird ? -1 : 1));
  });
  byId("graph")?.addEventListener("click", (event) => {
    navigateAndScroll(plyInGraph(byId("graph"), lastPly(), event.clientX));
  });
  byId("plots")?.addEventListener("click", (event) => navigateTo(plyInPlots(byId("plots"), lastPly(), event.clientX)));
  gameSelect?.addEventListener("change", () => {
    selectGame(gameSelect.selectedIndex);
    navigateTo(0);
  });
  addEventListener("resize", () => showPly(currentPly));
  addEventListener("hashchange", loadFromUrl);
}

if (sprtProgress) {
  renderSprt(byId("course"), sprtProgress);
  addEventListener("resize", () => renderSprt(byId("course"), sprtProgress));
}
if (game) {
  bindStepButtons();
  bindViewerEvents();
  loadFromUrl();
}
