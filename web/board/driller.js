// Runs the steps of a drill on the searcher. The engine decides what is asked and what is right. Before each step it is
// given the stored progress, and afterwards the new progress is stored, so a step may be cancelled at any point.

import { readDrill, saveDrill } from "./drill-store.js";
import { createUiState } from "./game.js";

/** @import { Game } from "./game.js" */
/** @import { Searcher } from "./searcher.js" */
/** @import { DrillReply, Exercise, SavedDrill, Send, State } from "./types.js" */

/**
 * @param {Partial<Exercise> & Pick<Exercise, "drillId" | "line">} fields
 * @returns {Exercise}
 */
export function createExercise(fields) {
  return { isEndgame: true, tried: null, verdict: null, comment: null, isMoving: false, isFinished: false, ...fields };
}

export class Driller {
  #game;
  #searcher;

  /**
   * @param {Game} game
   * @param {Searcher} searcher
   */
  constructor(game, searcher) {
    this.#game = game;
    this.#searcher = searcher;
  }

  /**
   * Sends one command with a drill loaded, and stores the progress.
   * @param {Send} send The searcher's.
   * @param {SavedDrill} drill
   * @param {string} command
   */
  async step(send, drill, command) {
    await this.#load(send, drill);
    const reply = await send(command);
    /** @type {DrillReply} */
    const { left, total } = JSON.parse(await send("drill"));
    saveDrill({ ...drill, left, total, progress: await send("drill progress"), usedAt: Date.now() });
    return reply;
  }

  /**
   * Puts a new exercise on the board.
   * @param {SavedDrill} drill
   * @param {string} command It begins the exercise in the engine.
   * @param {string} [position] The position that the command sees, if not the game on the board.
   */
  begin(drill, command, position) {
    /** @param {Send} send */
    const task = async (send) => {
      if (position) await send(`setposition ${position}`);
      // The exercise may be of another variant.
      this.#searcher.forgetVariant();
      const reply = await this.step(send, { ...drill, progress: readDrill(drill.id)?.progress ?? "" }, command);
      /** @type {Partial<DrillReply>} */
      const { endgame = true, comment = null } = command.startsWith("drill") ? JSON.parse(reply) : {};
      await this.#show(await send("snapshot"), { drillId: drill.id, isEndgame: endgame, comment });
    };
    return this.#searcher.run(this.#game.data, task);
  }

  /**
   * Makes these games the searcher's collection, and leaves its position as it was.
   * @param {Send} send
   * @param {Pick<SavedDrill, "games" | "variant">} drill
   */
  async #collect(send, { games, variant }) {
    const snapshot = await send("snapshot");
    this.#searcher.forgetVariant();
    await send(`newgame ${variant}`);
    await send("collect clear");
    await send(`collect base64 ${games}`);
    await send(`restore ${snapshot}`);
  }

  /**
   * @param {Send} send
   * @param {SavedDrill} drill
   */
  async #load(send, drill) {
    const key = [drill.id, drill.side, drill.games].join(" ");
    // Loading a drill is also the way to clear the engine's progress.
    if (this.#searcher.loadedDrill !== key || !drill.progress) {
      this.#searcher.loadedDrill = "";
      if (drill.games) await this.#collect(send, drill);
      await send(drill.games ? `drill games ${drill.side}` : "drill off");
      this.#searcher.loadedDrill = key;
    }
    if (drill.progress) await send(`drill progress ${drill.progress}`);
  }

  /**
   * @param {string} snapshot
   * @param {Pick<Exercise, "drillId" | "isEndgame" | "comment">} fields
   */
  async #show(snapshot, fields) {
    await this.#game.replace(async (send) => {
      await send(`restore ${snapshot}`);
      /** @type {State} */
      const { turn, moves } = JSON.parse(await send("state"));
      const exercise = createExercise({ ...fields, line: moves });
      return createUiState({ tab: "practice", practiceSide: turn, isRotated: turn === "north", exercise });
    });
  }
}
