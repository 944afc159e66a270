// The game on the board. An engine holds the game and applies the rules. That engine never searches, so it answers
// every click at once. After each change the page fetches the whole game again, and renders it.

import { goToLine } from "./commands.js";
import { CommandError, DisconnectedError } from "./connection.js";
import { Engine } from "./engine.js";
import { TaskQueue } from "./queue.js";
import { Stopwatch } from "./stopwatch.js";
import { isSameLine, nodesAlong } from "./tree.js";

/** @import { GameData, SavedGame, Send, State, UiState, Variant } from "./types.js" */

/**
 * @param {Partial<UiState>} overrides
 * @returns {UiState}
 */
export function createUiState(overrides = {}) {
  return {
    historyKey: "",
    tab: "play",
    isRotated: false,
    practiceSide: null,
    exercise: null,
    review: null,
    commentDraft: null,
    editor: null,
    ...overrides,
  };
}

export class Game {
  /** Each game gets a new object, so an asynchronous task can compare it to find out if the game was replaced. */
  ui = createUiState();
  stopwatch = new Stopwatch();
  /** @type {(data: GameData, addsHistoryEntry: boolean) => void} */
  onUpdate = () => {};
  /** Is called when there is something new to save, but the board need not be rendered again. */
  onQuietUpdate = () => {};
  engine = new Engine(async (send) => {
    await send("setoption hash 1");
    await this.#restoreSnapshot(send);
  });

  /** @type {GameData | null} */
  #data = null;
  /** The engine's state after the last successful change. It serves to roll back, to reconnect and to save. */
  #snapshot = "";
  #queue = new TaskQueue();

  get data() {
    if (!this.#data) throw new Error("the engine is still starting");
    return this.#data;
  }

  get isReady() {
    return this.#data !== null;
  }

  /** Whether the main line has a result, whichever position is on the board. */
  get isFinished() {
    return this.data.tree.winner !== null;
  }

  /**
   * The main time and the increment in seconds, if the game has clocks.
   * @returns {number[] | undefined}
   */
  get timeControl() {
    const { clocks } = JSON.parse(this.#snapshot);
    return clocks ? [clocks.main, clocks.increment] : undefined;
  }

  /** @returns {SavedGame} */
  toSaved() {
    return { format: 2, snapshot: this.#snapshot, unreportedSeconds: this.stopwatch.seconds, ui: this.ui };
  }

  /**
   * Reports the mover's time, applies a change, and renders the page. A change that fails is rolled back.
   * @param {(send: Send) => unknown} change
   * @param {() => boolean} needsHistoryEntry Whether the browser's Back button should undo the change.
   */
  update(change, needsHistoryEntry = () => false) {
    return this.#queue.run(async () => {
      await this.#reportTime();
      const addsHistoryEntry = needsHistoryEntry();
      try {
        await this.#transact(change);
      } catch (error) {
        // Rendering restarts the clock, which was stopped to report the time.
        if (!(error instanceof DisconnectedError) && this.isReady) this.#notify(false);
        throw error;
      }
      this.#notify(addsHistoryEntry);
    });
  }

  /** Reports the mover's time, and renders the page again. */
  refresh() {
    return this.update(() => {});
  }

  /** @param {Partial<UiState>} changes */
  updateUi(changes) {
    return this.update(() => Object.assign(this.ui, changes));
  }

  /**
   * Applies a change, such as a comment, that must not interrupt a search or a clock.
   * @param {(send: Send) => unknown} change
   */
  updateQuietly(change) {
    return this.#queue.run(async () => {
      await this.#transact(change);
      this.onQuietUpdate();
    });
  }

  /**
   * Runs commands that leave the game as it is, at a time when no change is under way.
   * @template T
   * @param {(send: Send) => Promise<T>} task
   */
  query(task) {
    return this.#queue.run(() => task(this.engine.send));
  }

  /**
   * Replaces the game with another, which gets a new entry in the browser's history.
   * @param {(send: Send) => Promise<UiState>} setUp
   */
  replace(setUp) {
    return this.update(
      async (send) => {
        // The time control would otherwise carry over into the new game.
        await send("clock off");
        this.ui = await setUp(send);
      },
      () => true,
    );
  }

  /**
   * Resumes a game from the browser's storage.
   * @param {(send: Send) => Promise<SavedGame>} load
   */
  resume(load) {
    return this.update(async (send) => {
      const { snapshot, unreportedSeconds, ui } = await load(send);
      await send(`restore ${snapshot}`);
      await send(`elapse ${unreportedSeconds}`);
      this.ui = createUiState(ui);
    });
  }

  /**
   * Plays a move for analysis.
   * @param {string} move
   */
  exploreMove(move) {
    return this.#sendMove(`play ${move}`, () => true);
  }

  /**
   * Plays a move in the game in progress, unless the game has ended in the meantime, for example on time.
   * @param {string} move
   * @param {() => boolean} isCurrent Returns false once the search that chose the move has been cancelled.
   */
  makeMove(move, isCurrent = () => true) {
    return this.#sendMove(`makemove ${move}`, () => !this.data.outcome && isCurrent());
  }

  /**
   * The engine's reason why a move is illegal. It is null if the position changes before the engine is asked.
   * @param {string} move It must not be legal in the position on the board.
   */
  whyIllegal(move) {
    const { data } = this;
    return this.query(async (send) => {
      try {
        if (this.data === data) await send(`play ${move}`);
        return null;
      } catch (error) {
        if (!(error instanceof CommandError)) throw error;
        return error.message.replace(`illegal move '${move}': `, "");
      }
    });
  }

  /**
   * Goes to the end of a line of moves, or as far along it as the game's tree reaches.
   * @param {(data: GameData) => string[]} getLine Is called once all earlier changes are done.
   */
  navigate(getLine) {
    return this.update((send) => {
      const line = getLine(this.data);
      const knownLength = nodesAlong(this.data.tree, line).length;
      return goToLine(send, line.slice(0, knownLength));
    });
  }

  /**
   * The move is dropped if the position changes while the move waits in the queue.
   * @param {string} command
   * @param {() => boolean} isAllowed
   */
  #sendMove(command, isAllowed) {
    const { ui } = this;
    const { moves } = this.data.state;
    return this.update(async (send) => {
      const isSamePosition = this.ui === ui && isSameLine(this.data.state.moves, moves);
      if (isSamePosition && isAllowed()) await send(command);
    });
  }

  /** The stopwatch is reset only once the snapshot includes its time, so a reload or a disconnection loses none. */
  async #reportTime() {
    this.stopwatch.stop();
    if (this.stopwatch.seconds === 0) return;
    await this.#transact((send) => send(`elapse ${this.stopwatch.seconds}`));
    this.stopwatch.reset();
    this.onQuietUpdate();
  }

  /**
   * Applies a change and fetches the new data, or rolls back to the snapshot.
   * @param {(send: Send) => unknown} change
   */
  async #transact(change) {
    const { ui } = this;
    try {
      await change(this.engine.send);
      await this.#fetchData();
    } catch (error) {
      this.ui = ui;
      // After a disconnection, the next engine restores the snapshot as it starts.
      if (!(error instanceof DisconnectedError)) await this.#restoreSnapshot(this.engine.send);
      throw error;
    }
  }

  /** @param {boolean} addsHistoryEntry */
  #notify(addsHistoryEntry) {
    this.stopwatch.reset();
    this.onUpdate(this.data, addsHistoryEntry);
  }

  async #fetchData() {
    const { send } = this.engine;
    const [stateJson, treeJson, snapshot] = await Promise.all([send("state"), send("tree"), send("snapshot")]);
    /** @type {State} */
    const state = JSON.parse(stateJson);
    const variant = await this.#fetchVariant(state.variant);
    const scoreBefore = state.last?.captured?.length ? await this.#fetchScoreBefore() : undefined;
    const outcome = state.result ?? (state.over ? state : null);
    this.#snapshot = snapshot;
    this.#data = { variant, state, tree: JSON.parse(treeJson), outcome, scoreBefore };
  }

  /**
   * @param {string} name
   * @returns {Promise<Variant>}
   */
  async #fetchVariant(name) {
    if (this.#data?.variant.name === name) return this.#data.variant;
    return JSON.parse(await this.engine.send(`variants ${name}`));
  }

  /** @returns {Promise<number[]>} */
  async #fetchScoreBefore() {
    const { send } = this.engine;
    const [, stateJson] = await Promise.all([send("undo"), send("state"), send("redo")]);
    return JSON.parse(stateJson).score;
  }

  /** @param {Send} send */
  async #restoreSnapshot(send) {
    if (this.#snapshot) await send(`restore ${this.#snapshot}`);
  }
}
