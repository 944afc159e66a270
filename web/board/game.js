// The game on the board. An engine keeps it and has all the rules. That one never searches, so a click never waits.

import { Engine, Loss } from "./engine.js";
import { Stopwatch } from "./stopwatch.js";
import { isSameLine, nodesAlong } from "./tree.js";

/** @import { Ask, Kept, Sitting, Variant, View } from "./types.js" */

/**
 * @param {Partial<Sitting>} particulars
 * @returns {Sitting}
 */
export function newSitting(particulars) {
  return {
    entry: "",
    tab: "play",
    isTurned: false,
    practising: null,
    review: null,
    draft: null,
    editing: null,
    ...particulars,
  };
}

/**
 * @param {Ask} ask
 * @param {string[]} moves
 */
export async function playMoves(ask, moves) {
  if (moves.length > 0) await ask(`playmoves ${moves.join(" ")}`);
}

/**
 * Goes to the position after these moves from the start.
 * @param {Ask} ask
 * @param {string[]} moves
 */
export async function standAfter(ask, moves) {
  await Promise.all([ask("goto 0"), playMoves(ask, moves)]);
}

/** @type {(view: View) => boolean} */
export const isFinished = ({ tree }) => tree.winner !== null;

export class Table {
  sitting = newSitting({});
  stopwatch = new Stopwatch();
  /** @type {(view: View, needsEntry: boolean) => void} */
  onChange = () => {};
  /** Is called when there is more to keep, though the board shows the same. */
  onAmend = () => {};

  /** @type {View | null} */
  #view = null;
  #snapshot = "";
  #queue = Promise.resolve();
  engine = new Engine(async (ask) => {
    await ask("setoption hash 1");
    await this.#restore(ask);
  });

  get view() {
    if (!this.#view) throw new Error("the engine is still starting");
    return this.#view;
  }

  get isReady() {
    return this.#view !== null;
  }

  /** @returns {Kept} */
  get kept() {
    return { format: 2, snapshot: this.#snapshot, unreported: this.stopwatch.seconds, sitting: this.sitting };
  }

  /**
   * Reports the mover's time, changes the game, and shows the outcome. If a step fails, the others are undone.
   * @param {(ask: Ask) => unknown} steps
   * @param {() => boolean} needsEntry Whether the game as it was should stay in the history, for Back.
   */
  change(steps = () => {}, needsEntry = () => false) {
    return this.#inTurn(async () => {
      await this.#reportTime();
      const isNewEntry = needsEntry();
      try {
        await this.#apply(steps);
      } catch (error) {
        // Showing the game lets its clock run again.
        if (!(error instanceof Loss) && this.isReady) this.#show(false);
        throw error;
      }
      this.#show(isNewEntry);
    });
  }

  /**
   * Changes the game's notes, without disturbing a search or a clock.
   * @param {(ask: Ask) => unknown} steps
   */
  amend(steps) {
    return this.#inTurn(async () => {
      await this.#apply(steps);
      this.onAmend();
    });
  }

  /**
   * Asks about the game between two changes.
   * @template T
   * @param {(ask: Ask) => Promise<T>} questions
   */
  read(questions) {
    return this.#inTurn(() => questions(this.engine.ask));
  }

  /**
   * Puts another game on the board, in an entry of its own.
   * @param {(ask: Ask) => Promise<Sitting>} steps
   */
  replace(steps) {
    const begin = async (/** @type {Ask} */ ask) => {
      // An engine's clocks would last into the next game.
      await ask("clock off");
      this.sitting = await steps(ask);
    };
    return this.change(begin, () => true);
  }

  /**
   * Goes on from a game that the browser has kept.
   * @param {(ask: Ask) => Promise<Kept>} open
   */
  resume(open) {
    return this.change(async (ask) => {
      const { snapshot, unreported, sitting } = await open(ask);
      await ask(`restore ${snapshot}`);
      await ask(`elapse ${unreported}`);
      this.sitting = newSitting(sitting);
    });
  }

  /**
   * Plays a move to look at it.
   * @param {string} move
   */
  play(move) {
    return this.#move(`play ${move}`, () => true);
  }

  /**
   * Makes a move in the game, unless that has ended meanwhile, as when the flag has fallen.
   * @param {string} move
   * @param {() => boolean} isWanted
   */
  makeMove(move, isWanted = () => true) {
    return this.#move(`makemove ${move}`, () => !this.view.ending && isWanted());
  }

  /**
   * Goes to the position after these moves, or after as many of them as the game has.
   * @param {(view: View) => string[]} choose
   */
  visit(choose) {
    return this.change((ask) => {
      const moves = choose(this.view);
      return standAfter(ask, moves.slice(0, nodesAlong(this.view.tree, moves).length));
    });
  }

  /**
   * A move is dropped if the game has moved on since it was chosen.
   * @param {string} command
   * @param {() => boolean} isWanted
   */
  #move(command, isWanted) {
    const [{ sitting }, { moves }] = [this, this.view.state];
    return this.change(async (ask) => {
      if (this.sitting === sitting && isSameLine(this.view.state.moves, moves) && isWanted()) await ask(command);
    });
  }

  /**
   * The queue handles the failure of `done`. This function is async so that a caller who ignores a failure still has it told.
   * @template T
   * @param {() => Promise<T>} work
   */
  async #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.then(
      () => {},
      () => {},
    );
    return done;
  }

  /** The time stays on the stopwatch until the snapshot has it, so that neither a reload nor a lost engine drops it. */
  async #reportTime() {
    this.stopwatch.stop();
    if (this.stopwatch.seconds === 0) return;
    await this.#apply((ask) => ask(`elapse ${this.stopwatch.seconds}`));
    this.stopwatch.reset();
    this.onAmend();
  }

  /** @param {(ask: Ask) => unknown} steps */
  async #apply(steps) {
    const { sitting } = this;
    try {
      await steps(this.engine.ask);
      await this.#look();
    } catch (error) {
      this.sitting = sitting;
      if (!(error instanceof Loss)) await this.#restore(this.engine.ask);
      throw error;
    }
  }

  /** @param {boolean} isNewEntry */
  #show(isNewEntry) {
    this.stopwatch.reset();
    this.onChange(this.view, isNewEntry);
  }

  async #look() {
    const [stateText, treeText, snapshot] = await Promise.all(
      ["state", "tree", "snapshot"].map((name) => this.engine.ask(name)),
    );
    const [state, tree, known] = [JSON.parse(stateText), JSON.parse(treeText), this.#view?.variant];
    /** @type {Variant} */
    const variant =
      known && known.name === state.variant ? known : JSON.parse(await this.engine.ask(`variants ${state.variant}`));
    const scoreBefore = state.last?.captured?.length ? await this.#scoreBefore() : undefined;
    this.#snapshot = snapshot;
    this.#view = { variant, state, tree, ending: state.result ?? (state.over ? state : null), scoreBefore };
  }

  async #scoreBefore() {
    const [, before] = await Promise.all(["undo", "state", "redo"].map((command) => this.engine.ask(command)));
    return JSON.parse(before).score;
  }

  /** @param {Ask} ask */
  async #restore(ask) {
    if (this.#snapshot) await ask(`restore ${this.#snapshot}`);
  }
}
