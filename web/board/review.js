// A review of the current line. It has an engine of its own, so the user can go on looking at the game.

import { byId, fill, make, say } from "../drawing/dom.js";
import { drawGraph, drawWorstMoves, plyInGraph } from "../drawing/review.js";
import { capitalised, choiceNotes, counted, tellChoice, tellPlayed } from "../drawing/words.js";
import { Engine } from "./engine.js";
import { currentLine, playMoves } from "./table.js";

/** @import { Stage } from "./stage.js" */
/** @import { Table } from "./table.js" */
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

  #moves() {
    return this.#table.sitting.review?.moves ?? [];
  }

  /** @param {number} ply */
  #goTo(ply) {
    return this.#table.visit(() => this.#moves().slice(0, ply).map(({ move }) => move));
  }

  /** Reviews the current line, unless that has been done or has no moves. */
  async startIfNeeded() {
    if (!this.#table.sitting.review && this.#running?.sitting !== this.#table.sitting && currentLine(this.#table.view.tree).length > 0) {
      await this.start();
    }
  }

  async start() {
    this.#cancel();
    const { kept, sitting, view } = this.#table;
    const engine = new Engine(async (ask) => {
      for (const command of ["setoption info on", `setoption nodes ${EFFORT.nodes}`, `import ${kept.record}`, "goto 0"]) await ask(command);
      await playMoves(ask, currentLine(view.tree));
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
  }

  #cancel() {
    this.#running?.engine.close();
    this.#running = null;
  }

  #drawProgress() {
    if (this.#running && this.#running.sitting !== this.#table.sitting) this.#cancel();
    byId("reviewing").hidden = !this.#running;
    const [line, reviewed] = [currentLine(this.#table.view.tree), this.#moves().map(({ move }) => move)];
    byId("start-review").hidden = this.#running !== null || (line.length > 0 && line.join() === reviewed.join());
    byId("start-review").toggleAttribute("disabled", line.length === 0);
  }

  /**
   * How many moves of the review have been played on the board, or null on another line.
   * @param {View} view
   */
  #ply({ state }) {
    return state.moves.every((move, index) => this.#moves()[index]?.move === move) ? state.moves.length : null;
  }

  /** @param {View} view */
  #drawGraph(view) {
    if (this.#moves().length > 0) drawGraph(byId("graph"), view.variant, this.#moves(), this.#ply(view));
  }

  /** @param {View} view */
  show(view) {
    const [{ review }, ply] = [this.#table.sitting, this.#ply(view)];
    this.#stage.offer(view.state.legal);
    this.#drawProgress();
    byId("findings").hidden = !review;
    if (!review) return;
    const [played, next] = ply === null ? [] : [review.moves[ply - 1], review.moves[ply]];
    this.#stage.board.remark({ notes: choiceNotes(next) });
    say(byId("advice"), ply === null ? "This is off the line that was reviewed." : `${tellPlayed(played)} ${tellChoice(next)}`.trim());
    byId("try-again").toggleAttribute("disabled", view.state.over);
    this.#drawGraph(view);
    if (this.#listed === review) return;
    this.#listed = review;
    drawWorstMoves(byId("worst"), review.moves, (before) => this.#goTo(before));
    const total = (/** @type {Review["totals"][0]} */ { loss, mistakes, blunders }, /** @type {number} */ side) => {
      const faults = `${counted(mistakes, "mistake")}, ${counted(blunders, "blunder")}`;
      return make("p", {}, make("b", {}, `${capitalised(view.variant.sides[side])} loses ${loss.toFixed(1)}`), make("small", {}, faults));
    };
    fill(byId("totals"), ...review.totals.map(total));
  }

  /** @type {Review | null} */
  #listed = null;

  /** @param {string} move */
  pick(move) {
    return this.#table.play(move);
  }
}
