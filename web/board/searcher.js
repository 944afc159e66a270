// A second engine, which does the thinking. It works on one job at a time, and what an older job finds is never seen.

import { Engine } from "./engine.js";
import { playMoves } from "./game.js";

/** @import { Ask, View } from "./types.js" */

class Superseded extends Error {}

export class Thinker {
  engine = new Engine((ask) => {
    this.#variant = "";
    return ask("setoption info on");
  });
  #variant = "";
  /** Stands for the job that is wanted. */
  #job = {};
  #running = 0;

  stop() {
    this.#job = {};
    if (this.#running > 0) this.engine.ask("stop").catch(() => {});
  }

  /**
   * Drops any job, and begins another.
   * @param {View} view The game to think about.
   * @param {(ask: Ask, isWanted: () => boolean) => Promise<unknown>} work
   * @param {string[]} moves Where in that game.
   */
  async think(view, work, moves = view.state.moves) {
    this.stop();
    const job = this.#job;
    const isWanted = () => job === this.#job;
    /** @type {Ask} */
    const ask = async (command, onInfo) => {
      if (!isWanted()) throw new Superseded();
      const reply = await this.engine.ask(command, (text) => isWanted() && onInfo?.(text));
      if (!isWanted()) throw new Superseded();
      return reply;
    };
    this.#running++;
    try {
      await this.#setUp(ask, view, moves);
      await work(ask, isWanted);
    } catch (error) {
      if (isWanted()) throw error;
    } finally {
      this.#running--;
    }
  }

  /**
   * @param {Ask} ask
   * @param {View} view
   * @param {string[]} moves
   */
  async #setUp(ask, { variant, tree }, moves) {
    // The engine is only known to be there once it has answered.
    await ask("clock off");
    if (this.#variant !== variant.name) {
      this.#variant = "";
      await ask(`setvariant ${variant.name}`);
      // In WebAssembly this fetches the game's data, which should not happen on a clock.
      await ask("book");
      this.#variant = variant.name;
    }
    await ask(`setposition ${tree.start}`);
    await playMoves(ask, moves);
  }
}
