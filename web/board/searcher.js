// A second engine, which does all the searching. It runs one task at a time. Starting a task cancels the previous
// one, whose results are discarded.

import { playMoves } from "./commands.js";
import { Engine } from "./engine.js";

/** @import { GameData, Send } from "./types.js" */

/** Makes a cancelled task exit at its next command or reply. */
class CancelledError extends Error {}

export class Searcher {
  engine = new Engine((send) => {
    this.#loadedVariant = "";
    this.loadedDrill = "";
    return send("setoption info on");
  });
  /** Identifies the drill that a task has left in the engine. */
  loadedDrill = "";
  #loadedVariant = "";
  #currentTaskId = 0;
  /** Includes cancelled tasks that have not yet exited. */
  #runningTasks = 0;

  /** A task calls this before it changes the engine's variant. */
  forgetVariant() {
    this.#loadedVariant = "";
  }

  cancel() {
    this.#currentTaskId++;
    if (this.#runningTasks > 0) this.engine.send("stop").catch(() => {});
  }

  /**
   * Sets up a position, and runs a task on it.
   * @param {GameData} data
   * @param {(send: Send, isCurrent: () => boolean) => Promise<unknown>} task
   * @param {string[]} moves The moves that lead to the position. By default it is the position on the board.
   */
  async run(data, task, moves = data.state.moves) {
    this.cancel();
    const taskId = this.#currentTaskId;
    const isCurrent = () => taskId === this.#currentTaskId;
    /** @type {Send} */
    const send = async (command, onInfo) => {
      if (!isCurrent()) throw new CancelledError();
      const reply = await this.engine.send(command, (text) => {
        if (isCurrent()) onInfo?.(text);
      });
      if (!isCurrent()) throw new CancelledError();
      return reply;
    };
    this.#runningTasks++;
    try {
      await this.#setPosition(send, data, moves);
      await task(send, isCurrent);
    } catch (error) {
      if (isCurrent()) throw error;
    } finally {
      this.#runningTasks--;
    }
  }

  /**
   * @param {Send} send
   * @param {GameData} data
   * @param {string[]} moves
   */
  async #setPosition(send, { variant, tree }, moves) {
    // This command may start a new engine, which resets #loadedVariant. So it must come before the test below.
    await send("clock off");
    if (this.#loadedVariant !== variant.name) {
      this.#loadedVariant = "";
      await send(`setvariant ${variant.name}`);
      // This makes the WebAssembly engine download the game's data now, and not while its clock runs.
      await send("book");
      this.#loadedVariant = variant.name;
    }
    await send(`setposition ${tree.start}`);
    await playMoves(send, moves);
  }
}
