// A review of the current line. It has an engine of its own, so the user can go on looking at the game.

import { byId, fill, make, say } from "../drawing/dom.js";
import { drawGraph, drawWorstMoves, plyInGraph } from "../drawing/review.js";
import { capitalised, choiceNotes, counted, tellChoice, tellPlayed } from "../drawing/describe.js";
import { Engine } from "./engine.js";
import { currentLine, isSameLine, nodesAlong } from "./tree.js";

/** @import { Stage } from "./board-view.js" */
/** @import { Table } from "./game.js" */
/** @import { Mode, Review, Sitting, View } from "./types.js" */

/** Lighter than `sowflip review`, since somebody is waiting, perhaps at a phone. */
const EFFORT = { nodes: 400_000, exactEmpties: 18 };

/** @implements {Mode} */
export class Reviewer {
  #table;
  #stage;
  /** @type {{ engine: Engine, sitting: Sitting } | null} */
  #running = null;
  #progress = /** @type {HTMLProgressElement} */ (byId("progress"));

  /**
   * @param {Table} table
   * @param {Stage} stage
   */
  constructor(table, stage) {
    this.#table = table;
    this.#stage = stage;
    byId("start-review").onclick = () => this.start();
    byId("stop-review").onclick = () => {
      this.#cancel();
      return table.change();
    };
    byId("graph").onclick = (event) => this.#goTo(plyInGraph(byId("graph"), this.#moves().length, event.clientX));
    addEventListener("resize", () => table.isReady && table.sitting.tab === "review" && this.#drawGraph(table.view));
  }

  /** The review's moves, as far as they have not been deleted. */
  #moves() {
    const moves = this.#table.sitting.review?.moves ?? [];
    return moves.slice(
      0,
      nodesAlong(
        this.#table.view.tree,
        moves.map(({ move }) => move),
      ).length,
    );
  }

  #isLineReviewed() {
    const reviewed = this.#table.sitting.review?.moves.map(({ move }) => move) ?? [];
    return reviewed.length > 0 && isSameLine(currentLine(this.#table.view.tree), reviewed);
  }

  /** @param {number} ply */
  #goTo(ply) {
    return this.#table.visit(() =>
      this.#moves()
        .slice(0, ply)
        .map(({ move }) => move),
    );
  }

  /** Reviews the current line, if the game has no review yet. */
  async startIfNeeded() {
    if (this.#moves().length === 0) await this.startUnlessDone();
  }

  /** Reviews the current line, unless that has been done, is being done, or has no moves. */
  async startUnlessDone() {
    const { sitting, view } = this.#table;
    if (!this.#isLineReviewed() && this.#running?.sitting !== sitting && currentLine(view.tree).length > 0)
      await this.start();
  }

  async start() {
    this.#cancel();
    const { kept, sitting } = this.#table;
    const engine = new Engine(async (ask) => {
      for (const command of ["setoption info on", `setoption nodes ${EFFORT.nodes}`, `restore ${kept.snapshot}`])
        await ask(command);
    });
    const running = (this.#running = { engine, sitting });
    this.#progress.removeAttribute("value");
    this.#drawProgress();
    try {
      const onInfo = (/** @type {string} */ text) => {
        const { reviewed, of } = JSON.parse(text);
        Object.assign(this.#progress, { max: of, value: reviewed });
      };
      sitting.review = JSON.parse(await engine.ask(`review exact ${EFFORT.exactEmpties}`, onInfo));
    } catch (error) {
      if (this.#running === running) throw error;
    } finally {
      if (this.#running === running) this.#cancel();
      this.#drawProgress();
    }
    if (this.#table.sitting === sitting && sitting.tab === "review") await this.#table.change();
    else this.#table.onAmend();
  }

  #cancel() {
    this.#running?.engine.close();
    this.#running = null;
  }

  #drawProgress() {
    if (this.#running && this.#running.sitting !== this.#table.sitting) this.#cancel();
    byId("reviewing").hidden = !this.#running;
    byId("start-review").hidden = this.#running !== null || this.#isLineReviewed();
    byId("start-review").toggleAttribute("disabled", currentLine(this.#table.view.tree).length === 0);
  }

  /**
   * How many moves of the review have been played on the board, or null on another line.
   * @param {View} view
   */
  #ply({ state }) {
    const moves = this.#moves();
    return state.moves.every((move, index) => moves[index]?.move === move) ? state.moves.length : null;
  }

  /** @param {View} view */
  #drawGraph(view) {
    if (this.#moves().length > 0) drawGraph(byId("graph"), view.variant, this.#moves(), this.#ply(view));
  }

  /** @param {View} view */
  show(view) {
    const [{ review }, moves, ply] = [this.#table.sitting, this.#moves(), this.#ply(view)];
    this.#stage.offer(view.state.legal);
    this.#drawProgress();
    byId("findings").hidden = moves.length === 0;
    if (!review || moves.length === 0) return;
    const [played, next] = ply === null ? [] : [moves[ply - 1], moves[ply]];
    this.#stage.board.remark({ notes: choiceNotes(next) });
    say(
      byId("advice"),
      ply === null ? "This is off the line that was reviewed." : `${tellPlayed(played)} ${tellChoice(next)}`.trim(),
    );
    byId("try-again").toggleAttribute("disabled", view.state.over);
    this.#drawGraph(view);
    if (this.#listed?.review === review && this.#listed.length === moves.length) return;
    this.#listed = { review, length: moves.length };
    drawWorstMoves(byId("worst"), moves, (before) => this.#goTo(before));
    const total = (/** @type {Review["totals"][0]} */ { loss, mistakes, blunders }, /** @type {number} */ side) => {
      const faults = `${counted(mistakes, "mistake")}, ${counted(blunders, "blunder")}`;
      return make(
        "p",
        {},
        make("b", {}, `${capitalised(view.variant.sides[side])} loses ${loss.toFixed(1)}`),
        make("small", {}, faults),
      );
    };
    // The totals would count moves that have been deleted.
    fill(byId("totals"), ...(moves.length === review.moves.length ? review.totals.map(total) : []));
  }

  /** @type {{ review: Review, length: number } | null} */
  #listed = null;

  /** @param {string} move */
  pick(move) {
    return this.#table.play(move);
  }
}
