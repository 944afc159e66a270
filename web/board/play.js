// A game against the engine, or between two people.

import { byId, pause, say } from "../drawing/dom.js";
import { Clocks } from "./clocks.js";
import { engineName } from "./setup.js";

/** @import { Stage } from "./stage.js" */
/** @import { Table } from "./table.js" */
/** @import { Thinker } from "./thinker.js" */
/** @import { Analysis, Mode, View } from "./types.js" */

/** Milliseconds between the user's move coming to rest and the reply, so that both can be followed. */
export const BREATH = 250;

/** @implements {Mode} */
export class Play {
  #table;
  #thinker;
  #stage;
  clocks;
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
    this.clocks = new Clocks(stage.clocks);
    byId("hint").onclick = () => this.#hint();
    byId("take-back").onclick = () => this.#takeBack();
    byId("resign").onclick = () => this.#forfeit(this.#resigner(), "resign");
    byId("go-on").onclick = () => table.change(() => (table.isLive = true));
    this.#opponent.onchange = () => this.playFromHere(Number(this.#opponent.value) || null, this.#resigner());
  }

  get #mover() {
    const { variant, state } = this.#table.view;
    return variant.sides.indexOf(state.turn ?? "");
  }

  /** The person who is to move, or else the one who plays the engine. */
  #resigner() {
    const { levels } = this.#table.sitting;
    return levels[this.#mover] === null ? this.#mover : Math.max(0, levels.indexOf(null));
  }

  /**
   * @param {number | null} level The opponent's.
   * @param {number} side The user's.
   */
  playFromHere(level, side = Math.max(0, this.#mover)) {
    return this.#table.change(async (ask) => {
      const { sitting, view } = this.#table;
      Object.assign(sitting, { tab: "play", levels: [0, 1].map((each) => (each === side ? null : level)) });
      this.#table.isLive = true;
      if (!sitting.isOwn) return;
      for (const [each, name] of view.variant.sides.entries()) await ask(`setplayer ${name} ${JSON.stringify(engineName(sitting.levels[each]))}`);
    });
  }

  /** @param {View} view */
  show(view) {
    const { sitting, isLive, ending } = this.#table;
    const level = sitting.levels[this.#mover] ?? null;
    const isAskedToMove = !ending && level === null;
    this.clocks.set(sitting.clock);
    this.#stage.offer(isAskedToMove ? view.state.legal : []);
    this.#opponent.value = String(sitting.levels.find((each) => each !== null) ?? "");
    byId("hint").toggleAttribute("disabled", !isAskedToMove);
    byId("take-back").toggleAttribute("disabled", this.#lastChoice() === undefined);
    byId("resign").toggleAttribute("disabled", ending !== null || !isLive);
    byId("go-on").hidden = isLive || ending !== null;
    byId("after-game").hidden = ending === null;
    const isAlone = sitting.levels.includes(null) && sitting.levels.some((each) => each !== null);
    const invitation = view.state.moves.length < 2 ? `Your move: choose a marked ${view.variant.size ? "square" : "pit"}.` : "Your move.";
    const waiting = level !== null ? "Sowflip is thinking…" : isAlone ? invitation : "";
    say(byId("advice"), ending ? "" : isLive ? waiting : "You are looking back, and the game waits.");
    if (ending || !isLive) return;
    if (level !== null) void this.#letEngineMove(view, level);
    else this.#runClock();
  }

  leave() {
    this.clocks.set(null);
  }

  /** @param {string} move */
  pick(move) {
    const { sitting, ending } = this.#table;
    if (ending || sitting.levels[this.#mover] !== null) return;
    return this.#move(move);
  }

  /** @param {string} move */
  #move(move) {
    const [{ sitting }, mover] = [this.#table, this.#mover];
    return this.#table.play(move, async (ask) => {
      this.clocks.stop();
      if (sitting.clock) sitting.clock.left[mover] += sitting.clock.increment;
      if (sitting.isOwn && !sitting.review) await ask("promote");
    });
  }

  /** Nobody's time runs before the first move. */
  #runClock() {
    const mover = this.#mover;
    if (this.#table.view.state.moves.length > 0) this.clocks.run(mover, () => this.#forfeit(mover, "time"));
  }

  /**
   * @param {View} view
   * @param {number} level
   */
  #letEngineMove(view, level) {
    const { clock } = this.#table.sitting;
    return this.#thinker.think(view, async (ask, isWanted) => {
      await ask(`setoption level ${level}`);
      if (clock) {
        await ask(`clock ${clock.main} ${clock.increment}`);
        await ask(`time_left ${view.state.turn} ${clock.left[this.#mover].toFixed(3)} 0`);
      }
      this.#runClock();
      const move = await ask("reg_genmove");
      this.clocks.stop();
      await this.#stage.board.settled;
      await pause(BREATH);
      if (isWanted()) await this.#move(move);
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

  /** The ply before the last move that a person chose. */
  #lastChoice() {
    const [{ variant, tree }, { levels }] = [this.#table.view, this.#table.sitting];
    for (let node = tree.nodes[tree.current]; node.parent !== null; node = tree.nodes[node.parent]) {
      if (node.move !== "pass" && levels[variant.sides.indexOf(node.side ?? "")] === null) return node.ply - 1;
    }
    return undefined;
  }

  #takeBack() {
    this.#thinker.stop();
    return this.#table.change(async (ask) => {
      const { sitting } = this.#table;
      await ask(`goto ${this.#lastChoice() ?? this.#table.view.state.moves.length}`);
      // After a loss on time, the game goes on without clocks.
      if (sitting.clock?.left.includes(0)) sitting.clock = null;
      sitting.forfeit = null;
      this.#table.isLive = true;
    });
  }

  /**
   * @param {number} loser
   * @param {"resign" | "time"} reason
   */
  #forfeit(loser, reason) {
    this.#thinker.stop();
    return this.#table.change(async (ask) => {
      const { sitting, view, ending } = this.#table;
      if (ending) return;
      const { variant, state, tree } = view;
      sitting.forfeit = { winner: variant.sides[1 - loser], reason, moves: state.moves.join(" ") };
      if (!sitting.isOwn || sitting.review) return;
      // Moves that were taken back would stand after the end.
      for (const child of tree.nodes[tree.current].children) {
        await ask(`play ${tree.nodes[child].move}`);
        await ask("delete");
      }
      await ask(`resign ${variant.sides[loser]} ${reason === "time" ? "time" : ""}`);
    });
  }
}
