// A second engine, which does all the searching. It runs one task at a time. Starting a task cancels the previous
// one, whose results are discarded.

import { playMoves } from "./commands.js";
import { DisconnectedError } from "./connection.js";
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
  /**
   * Repeats the current task, if that was lost with its engine.
   * @type {(() => Promise<void>) | null}
   */
  #repeatLostTask = null;

  /** A task calls this before it changes the engine's variant. */
  forgetVariant() {
    this.#loadedVariant = "";
  }

  cancel() {
    this.#currentTaskId++;
    this.#repeatLostTask = null;
    if (this.#runningTasks > 0) this.engine.send("stop").catch(() => {});
  }

  /**
   * Renders the page after an engine was lost. Rendering starts most tasks again, but not one that the user asked for,
   * such as a hint. That one is repeated here.
   * @param {() => Promise<unknown>} render
   */
  async resume(render) {
    const repeat = this.#repeatLostTask;
    await render();
    if (this.#runningTasks === 0) await repeat?.();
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
      if (!isCurrent()) return;
      if (error instanceof DisconnectedError) this.#repeatLostTask = () => this.run(data, task, moves);
      throw error;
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
