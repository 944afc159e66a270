// Endgame practice: the engine judges each move at once, and a bad one can be tried again.

import { byId, pause, say } from "../drawing/dom.js";
import { capitalised } from "../drawing/describe.js";
import { BREATH } from "./play.js";
import { newSitting } from "./game.js";
import { currentLine, pathTo } from "./tree.js";
import { isProven, valueNotes } from "./scores.js";

/** @import { Stage } from "./board-view.js" */
/** @import { Table } from "./game.js" */
/** @import { Thinker } from "./searcher.js" */
/** @import { Analysis, Ask, Judgement, Mode, View } from "./types.js" */

const GOALS = { win: "can win", draw: "can draw", loss: "is lost; lose by as little as you can" };

/** @type {(ask: Ask, move?: string) => Promise<Judgement>} */
const judged = async (ask, move = "") => JSON.parse(await ask(`judge ${move}`));

/** @implements {Mode} */
export class Practice {
  #table;
  #thinker;
  #stage;
  /** What was said of the user's last move. It stays in sight through the reply. */
  #verdict = { on: "", text: "" };
  /** It is false while a move waits to be judged, or to be tried again. */
  #mayMove = false;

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
    byId("retry").onclick = () => {
      const { moves } = table.view.state;
      return table.visit(() => moves.slice(0, -1));
    };
    byId("reveal").onclick = () => thinker.think(table.view, (ask) => this.#reveal(ask));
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
        return newSitting({
          tab: "practice",
          practising: turn,
          isTurned: view.variant.size === null && turn !== view.variant.sides[0],
        });
      });
    };
    return this.#thinker.think(view, find, currentLine(view.tree));
  }

  /**
   * An estimate is not marked as the best move.
   * @param {Ask} ask
   */
  async #reveal(ask) {
    const { moves } = /** @type {Analysis} */ (JSON.parse(await ask("solve all")));
    this.#stage.board.remark({ notes: valueNotes(moves, moves[0].result === "win" || moves.every(isProven)) });
  }

  /** @param {View} view */
  show(view) {
    const [{ state, variant, tree }, { practising }] = [view, this.#table.sitting];
    say(byId("left-unit"), variant.size ? "Empty squares" : "Seeds in play");
    byId("this-endgame").toggleAttribute(
      "disabled",
      practising !== null || (tree.nodes.length === 1 && tree.start === variant.start),
    );
    byId("retry").hidden = byId("reveal").hidden = true;
    this.#mayMove = false;
    if (!practising) return;
    if (state.last?.side === practising)
      void this.#thinker.think(view, (ask, isWanted) => this.#judge(view, ask, isWanted), state.moves.slice(0, -1));
    else void this.#thinker.think(view, (ask, isWanted) => this.#goOn(view, ask, isWanted));
  }

  /** @param {string} move */
  pick(move) {
    return this.#mayMove ? this.#table.makeMove(move) : undefined;
  }

  /**
   * Names the user's last move by the way to it.
   * @param {View} view
   */
  #lastMove({ tree }) {
    let index = tree.current;
    while (index !== 0 && tree.nodes[index].side !== this.#table.sitting.practising)
      index = tree.nodes[index].parent ?? 0;
    return [tree.start, ...pathTo(tree, index)].join(" ");
  }

  /**
   * The engine stands before the user's move.
   * @param {View} view
   * @param {Ask} ask
   * @param {() => boolean} isWanted
   */
  async #judge(view, ask, isWanted) {
    const { move, retry, text } = await judged(ask, view.state.last?.move);
    this.#verdict = { on: this.#lastMove(view), text };
    say(byId("advice"), text);
    byId("retry").hidden = !retry;
    if (retry) return;
    await ask(`play ${move}`);
    await this.#goOn(view, ask, isWanted);
  }

  /**
   * @param {View} view
   * @param {Ask} ask
   * @param {() => boolean} isWanted
   */
  async #goOn(view, ask, isWanted) {
    const [{ state, tree }, { practising }] = [view, this.#table.sitting];
    const verdict = this.#verdict.on === this.#lastMove(view) ? this.#verdict.text : "";
    say(byId("advice"), verdict);
    if (view.ending) return;
    if (state.turn === practising) {
      this.#mayMove = true;
      this.#stage.offer(state.legal);
      byId("reveal").hidden = false;
      const { result } = await judged(ask);
      say(
        byId("advice"),
        `${verdict} ${capitalised(practising ?? "")} ${result ? GOALS[result] : "is to move"}.`.trim(),
      );
    } else if (tree.play.live) {
      const { move } = await judged(ask);
      await this.#stage.board.settled;
      await pause(BREATH);
      if (isWanted()) await this.#table.makeMove(move, isWanted);
    }
  }
}
