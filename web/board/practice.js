// Endgame practice: a move that throws away the result is told at once, and can be tried again.

import { byId, pause, say } from "../drawing/dom.js";
import { capitalised } from "../drawing/words.js";
import { BREATH } from "./play.js";
import { currentLine, newSitting } from "./table.js";
import { valueNotes, written } from "./values.js";

/** @import { Stage } from "./stage.js" */
/** @import { Table } from "./table.js" */
/** @import { Thinker } from "./thinker.js" */
/** @import { Ask, Mode, Valued, View } from "./types.js" */

const RESULTS = ["loss", "draw", "win"];

/** @type {(ask: Ask, command: string) => Promise<Valued[]>} */
const solved = async (ask, command) => JSON.parse(await ask(command)).moves;

/** @implements {Mode} */
export class Practice {
  #table;
  #thinker;
  #stage;

  /**
   * @param {Table} table
   * @param {Thinker} thinker
   * @param {Stage} stage
   */
  constructor(table, thinker, stage) {
    this.#table = table;
    this.#thinker = thinker;
    this.#stage = stage;
    byId("new-endgame").onclick = () => this.#begin("");
    byId("this-endgame").onclick = () => this.#begin("game");
    byId("retry").onclick = () => table.change((ask) => ask("undo"));
    byId("reveal").onclick = () =>
      thinker.think(table.view, async (ask) => stage.board.remark({ notes: valueNotes(await solved(ask, "solve all")) }));
  }

  /** @param {"" | "game"} source */
  #begin(source) {
    const [{ view }, left] = [this.#table, /** @type {HTMLSelectElement} */ (byId("left")).value];
    say(byId("advice"), "Looking for an endgame…");
    const find = async (/** @type {Ask} */ ask) => {
      const position = await ask(`practice ${left} ${source}`).finally(() => say(byId("advice"), ""));
      await this.#table.replace(async (keeper) => {
        await keeper(`setposition ${position}`);
        const { turn } = JSON.parse(await keeper("state"));
        return newSitting({ tab: "practice", practising: turn, isTurned: view.variant.size === null && turn !== view.variant.sides[0] });
      });
    };
    return this.#thinker.think(view, find, currentLine(view.tree));
  }

  /** @param {View} view */
  show(view) {
    const [{ state, variant, tree }, { practising }] = [view, this.#table.sitting];
    say(byId("left-unit"), variant.size ? "Empty squares" : "Seeds in play");
    byId("this-endgame").toggleAttribute("disabled", practising !== null || (tree.nodes.length === 1 && tree.start === variant.start));
    byId("retry").hidden = true;
    byId("reveal").hidden = !practising || state.turn !== practising;
    if (!practising) return;
    if (state.last?.side === practising) void this.#thinker.think(view, (ask, isWanted) => this.#judge(view, ask, isWanted), state.moves.slice(0, -1));
    else void this.#thinker.think(view, (ask, isWanted) => this.#goOn(view, ask, isWanted, ""));
  }

  /** @param {string} move */
  pick(move) {
    if (this.#table.view.state.turn === this.#table.sitting.practising && byId("retry").hidden) return this.#table.play(move);
    return undefined;
  }

  /**
   * The engine stands before the user's move.
   * @param {View} view
   * @param {Ask} ask
   * @param {() => boolean} isWanted
   */
  async #judge(view, ask, isWanted) {
    const moves = await solved(ask, "solve all");
    const [best, played] = [moves[0], moves.find(({ move }) => move === view.state.last?.move) ?? moves[0]];
    if (best.result && played.result && RESULTS.indexOf(played.result) < RESULTS.indexOf(best.result)) {
      say(byId("advice"), `${played.move} throws away the ${best.result}: it ${played.result === "draw" ? "only draws" : "loses"}.`);
      byId("retry").hidden = false;
      byId("reveal").hidden = true;
      return;
    }
    const isShort = best.proof === "exact" && played.proof === "exact" && played.score < best.score;
    const praise = isShort ? `keeps the result at ${written(played)}, though ${written(best)} was there` : "is right";
    await ask(`play ${played.move}`);
    await this.#goOn(view, ask, isWanted, moves.length > 1 ? `${played.move} ${praise}. ` : "");
  }

  /**
   * @param {View} view
   * @param {Ask} ask
   * @param {() => boolean} isWanted
   * @param {string} verdict On the user's last move.
   */
  async #goOn({ state }, ask, isWanted, verdict) {
    const { practising } = this.#table.sitting;
    if (state.last?.side === practising || !state.last) this.#verdict = verdict;
    say(byId("advice"), this.#verdict);
    if (state.over) return;
    if (state.turn === practising) this.#stage.offer(state.legal);
    const [best] = await solved(ask, "solve");
    if (state.turn === practising) {
      const goal = { win: "can win", draw: "can draw", loss: "is lost; lose by as little as you can" };
      say(byId("advice"), `${this.#verdict}${capitalised(practising ?? "")} ${best.result ? goal[best.result] : "is to move"}.`);
    } else if (this.#table.isLive) {
      await this.#stage.board.settled;
      await pause(BREATH);
      if (isWanted()) await this.#table.play(best.move);
    }
  }

  /** It stays in sight through the engine's reply. */
  #verdict = "";
}
