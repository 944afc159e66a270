// A game against the engine, or between two people.

import { byId, pause, say } from "../drawing/dom.js";
import { Clocks } from "./clocks.js";
import { seat } from "./setup.js";
import { isFinished } from "./game.js";

/** @import { Stage } from "./board-view.js" */
/** @import { Table } from "./game.js" */
/** @import { Thinker } from "./searcher.js" */
/** @import { Analysis, Mode, View } from "./types.js" */

/** Milliseconds between the user's move coming to rest and the reply, so that both can be followed. */
export const BREATH = 250;

const FULL_STRENGTH = 10;

/** @type {(view: View) => number} */
const moverIn = ({ variant, state }) => Math.max(0, variant.sides.indexOf(state.turn ?? ""));

/** @type {(view: View) => number | null} */
const opponentIn = ({ tree }) => tree.play.levels.find((level) => level !== null) ?? null;

/** @type {(view: View) => boolean} */
const isPersonsTurn = (view) => !view.ending && view.tree.play.levels[moverIn(view)] === null;

/** @implements {Mode} */
export class Play {
  #table;
  #thinker;
  #stage;
  #clocks;
  #opponent = /** @type {HTMLSelectElement} */ (byId("opponent"));

  /**
   * @param {Table} table
   * @param {Thinker} thinker
   * @param {Stage} stage
   */
  constructor(table, thinker, stage) {
    this.#table = table;
    this.#thinker = thinker;
    this.#stage = stage;
    this.#clocks = new Clocks(stage.clocks, table.stopwatch);
    byId("hint").onclick = () => this.#hint();
    byId("take-back").onclick = () =>
      table.change(
        (ask) => table.view.tree.play.can_take_back && ask("takeback"),
        () => isFinished(table.view),
      );
    byId("resign").onclick = () => table.change((ask) => table.view.tree.play.live && ask("resign"));
    byId("go-on").onclick = () => table.change((ask) => !table.view.ending && ask("goon"));
    this.#opponent.onchange = () => this.#changeOpponent(Number(this.#opponent.value) || null);
  }

  /** The user takes the side that is to move, and plays without clocks. */
  playFromHere() {
    return this.#table.change(async (ask) => {
      const { sitting, view } = this.#table;
      await ask("clock off");
      await seat(ask, moverIn(view), opponentIn(view) ?? FULL_STRENGTH);
      await ask("goon");
      sitting.tab = "play";
    });
  }

  /**
   * Of two people, the one who is to move stays.
   * @param {number | null} level
   */
  #changeOpponent(level) {
    return this.#table.change((ask) => {
      const { view } = this.#table;
      return seat(
        ask,
        opponentIn(view) === null ? moverIn(view) : Math.max(0, view.tree.play.levels.indexOf(null)),
        level,
      );
    });
  }

  /** @param {View} view */
  show(view) {
    const [{ variant, state, ending }, { play }] = [view, view.tree];
    const level = play.levels[moverIn(view)];
    this.#clocks.set(state.clocks);
    this.#stage.offer(isPersonsTurn(view) ? state.legal : []);
    this.#opponent.value = String(opponentIn(view) ?? "");
    byId("hint").toggleAttribute("disabled", !isPersonsTurn(view));
    byId("take-back").toggleAttribute("disabled", !play.can_take_back);
    byId("resign").toggleAttribute("disabled", !play.live);
    byId("go-on").hidden = play.live || ending !== null;
    byId("after-game").hidden = ending === null;
    const invitation =
      state.moves.length < 2 ? `Your move: choose a marked ${variant.size ? "square" : "pit"}.` : "Your move.";
    const waiting = level !== null ? "Sowflip is thinking…" : opponentIn(view) !== null ? invitation : "";
    const lookingBack = isFinished(view)
      ? "You are looking back at a finished game."
      : "You are looking back, and the game waits.";
    say(byId("advice"), ending ? "" : play.live ? waiting : lookingBack);
    if (!play.live) return;
    if (level !== null) void this.#letEngineMove(view, level);
    else this.#runClock(view);
  }

  leave() {
    this.#clocks.set(null);
  }

  /** @param {string} move */
  pick(move) {
    return isPersonsTurn(this.#table.view) ? this.#table.makeMove(move) : undefined;
  }

  /**
   * Any change reports the time, and the engine then says whether the flag has fallen.
   * @param {View} view
   */
  #runClock(view) {
    if (view.tree.play.timed) this.#clocks.run(moverIn(view), () => this.#table.change());
  }

  /**
   * The engine's clock runs only while it searches, and not while the pieces move.
   * @param {View} view
   * @param {number} level
   */
  #letEngineMove(view, level) {
    const { state, tree } = view;
    return this.#thinker.think(view, async (ask, isWanted) => {
      await ask(`setoption level ${level}`);
      if (state.clocks) {
        await ask(`clock 1 ${tree.play.increment}`);
        await ask(`time_left ${state.turn} ${state.clocks[moverIn(view)]} 0`);
      }
      this.#runClock(view);
      const move = await ask("reg_genmove");
      this.#clocks.stop();
      await this.#stage.board.settled;
      await pause(BREATH);
      if (isWanted()) await this.#table.makeMove(move, isWanted);
    });
  }

  #hint() {
    const point = (/** @type {string} */ text) => {
      const { move } = /** @type {Analysis} */ (JSON.parse(text)).moves[0];
      this.#stage.board.remark({ notes: new Map([[move, { text: "★", style: "best", spoken: "hint" }]]) });
      say(byId("advice"), `Sowflip would play ${move}.`);
    };
    say(byId("advice"), "Sowflip is looking for a move…");
    return this.#thinker.think(this.#table.view, async (ask) => point(await ask("analyze 1")));
  }
}
