// The Review tab. A review runs on an engine of its own, so the user can use the other tabs in the meantime.

import { annotatePosition } from "../drawing/annotate.js";
import { byId, createElement, setChildren } from "../drawing/dom.js";
import { capitalise, formatCount } from "../drawing/format.js";
import { plyInGraph, renderGraph, renderWorstMoves } from "../drawing/review.js";
import { Engine } from "./engine.js";
import { currentLine, isSameLine, lineOf, nodesAlong } from "./tree.js";

/** @import { BoardView } from "./board-view.js" */
/** @import { Game } from "./game.js" */
/** @import { GameData, Mode, Review, UiState } from "./types.js" */

// These limits are lower than those of `sowflip review`, because the user is waiting, perhaps on a phone.
const NODES_PER_MOVE = 400_000;
const EXACT_EMPTIES = 18;

/**
 * @param {string} side
 * @param {string} counter What the game counts.
 * @param {Review["totals"][number]} totals
 */
function createTotals(side, counter, { loss, mistakes, blunders }) {
  return createElement(
    "p",
    {},
    createElement("b", {}, capitalise(side)),
    createElement("small", {}, `${formatCount(mistakes, "mistake")}, ${formatCount(blunders, "blunder")}`),
    createElement("small", {}, `gave away ${formatCount(Math.round(loss), counter)}`),
  );
}

/** @implements {Mode} */
export class ReviewMode {
  #game;
  #boardView;
  #progressBar = /** @type {HTMLProgressElement} */ (byId("progress"));
  /**
   * The review in progress. `ui` identifies its game.
   * @type {{ engine: Engine, ui: UiState } | null}
   */
  #job = null;
  /**
   * What the summary was last built from. Stepping through the game leaves its buttons, and their focus, alone.
   * @type {{ review: Review, moveCount: number } | null}
   */
  #summarised = null;

  /**
   * @param {Game} game
   * @param {BoardView} boardView
   */
  constructor(game, boardView) {
    this.#game = game;
    this.#boardView = boardView;
    byId("start-review").onclick = () => this.#start();
    byId("stop-review").onclick = () => {
      this.#closeJob();
      return game.refresh();
    };
    byId("graph").onclick = ({ clientX }) => this.#goToPly(plyInGraph(byId("graph"), this.#moves().length, clientX));
    addEventListener("resize", () => {
      if (game.isReady && game.ui.tab === "review") this.#renderGraph(game.data);
    });
  }

  /** @param {GameData} data */
  render(data) {
    const { review } = this.#game.ui;
    const moves = this.#moves();
    this.#boardView.allowMoves(data.state.legal);
    this.#renderProgress();
    byId("findings").hidden = moves.length === 0;
    if (!review || moves.length === 0) return;

    const ply = this.#currentPly(data);
    if (ply === null) {
      this.#boardView.showAdvice("This is off the line that was reviewed.");
    } else {
      const { text, overlay } = annotatePosition(moves[ply - 1], moves[ply]);
      this.#boardView.board.updateOverlay(overlay);
      this.#boardView.showAdvice(text);
    }
    byId("try-again").toggleAttribute("disabled", data.state.over);
    this.#renderGraph(data);
    this.#renderSummary(data, review);
  }

  /** @param {string} move */
  onSelect(move) {
    return this.#game.exploreMove(move);
  }

  /** Reviews the current line, unless some line of the game already has a review. */
  async startIfGameUnreviewed() {
    if (this.#moves().length === 0) await this.startIfLineUnreviewed();
  }

  /** Reviews the current line, unless it is empty or has a review, or a review of this game is in progress. */
  async startIfLineUnreviewed() {
    const { ui, data } = this.#game;
    if (this.#isLineReviewed() || this.#job?.ui === ui || currentLine(data.tree).length === 0) return;
    await this.#start();
  }

  async #start() {
    this.#closeJob();
    const { snapshot, ui } = this.#game.toSaved();
    const engine = new Engine(async (send) => {
      await send("setoption info on");
      await send(`setoption nodes ${NODES_PER_MOVE}`);
      await send(`restore ${snapshot}`);
    });
    const job = { engine, ui };
    this.#job = job;
    this.#progressBar.removeAttribute("value");
    this.#renderProgress();
    try {
      const reply = await engine.send(`review exact ${EXACT_EMPTIES}`, (info) => {
        const { reviewed, of: total } = JSON.parse(info);
        this.#progressBar.max = total;
        this.#progressBar.value = reviewed;
      });
      ui.review = JSON.parse(reply);
    } catch (error) {
      // A cancelled job fails because its engine was closed, and that is no error.
      if (this.#job === job) throw error;
    } finally {
      if (this.#job === job) this.#closeJob();
      this.#renderProgress();
    }
    if (this.#game.ui === ui && ui.tab === "review") await this.#game.refresh();
    else this.#game.onQuietUpdate();
  }

  #closeJob() {
    this.#job?.engine.close();
    this.#job = null;
  }

  /** The reviewed moves, up to the first that has since been deleted from the game. */
  #moves() {
    const moves = this.#game.ui.review?.moves ?? [];
    return moves.slice(0, nodesAlong(this.#game.data.tree, lineOf(moves)).length);
  }

  #isLineReviewed() {
    const reviewedLine = lineOf(this.#game.ui.review?.moves ?? []);
    return reviewedLine.length > 0 && isSameLine(currentLine(this.#game.data.tree), reviewedLine);
  }

  /**
   * The ply of the position on the board, or null if that position is not on the reviewed line.
   * @param {GameData} data
   */
  #currentPly({ state }) {
    const line = lineOf(this.#moves());
    return state.moves.every((move, index) => line[index] === move) ? state.moves.length : null;
  }

  /** @param {number} ply */
  #goToPly(ply) {
    return this.#game.navigate(() => lineOf(this.#moves()).slice(0, ply));
  }

  #renderProgress() {
    const isForAnotherGame = this.#job !== null && this.#job.ui !== this.#game.ui;
    if (isForAnotherGame) this.#closeJob();
    byId("reviewing").hidden = this.#job === null;
    byId("start-review").hidden = this.#job !== null || this.#isLineReviewed();
    byId("start-review").toggleAttribute("disabled", currentLine(this.#game.data.tree).length === 0);
  }

  /** @param {GameData} data */
  #renderGraph(data) {
    const moves = this.#moves();
    if (moves.length > 0) renderGraph(byId("graph"), data.variant, moves, this.#currentPly(data));
  }

  /**
   * @param {GameData} data
   * @param {Review} review
   */
  #renderSummary({ variant }, review) {
    const moves = this.#moves();
    if (this.#summarised?.review === review && this.#summarised.moveCount === moves.length) return;
    this.#summarised = { review, moveCount: moves.length };
    renderWorstMoves(byId("worst"), moves, (ply) => this.#goToPly(ply));
    // After a deletion the totals are left out, because they would count the deleted moves.
    const totals = moves.length === review.moves.length ? review.totals : [];
    setChildren(
      byId("totals"),
      ...totals.map((total, side) => createTotals(variant.sides[side], variant.counter, total)),
    );
  }
}
