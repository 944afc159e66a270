// The game on the board. An engine keeps it and says what is legal. That one never searches, so a click never waits.

import { Engine, Refusal } from "./engine.js";

/** @import { Ending } from "../drawing/types.js" */
/** @import { Ask, Kept, Sitting, Tree, Variant, View } from "./types.js" */

/**
 * @param {Partial<Sitting>} particulars
 * @returns {Sitting}
 */
export function newSitting(particulars) {
  const nothing = { entry: "", clock: null, forfeit: null, practising: null, review: null };
  return { tab: "play", isTurned: false, levels: [null, null], isOwn: false, ...nothing, ...particulars };
}

/**
 * The moves from the start to a node.
 * @param {Tree} tree
 * @param {number} index
 */
export function pathTo({ nodes }, index) {
  const moves = [];
  for (let node = nodes[index]; node.parent !== null; node = nodes[node.parent]) moves.push(String(node.move));
  return moves.reverse();
}

/**
 * All moves of the line that runs through the position on the board.
 * @param {Tree} tree
 */
export function currentLine(tree) {
  let end = tree.current;
  for (let next = tree.nodes[end].redo; next !== null; next = tree.nodes[end].redo) end = next;
  return pathTo(tree, end);
}

/**
 * @param {Ask} ask
 * @param {string[]} moves
 */
export async function playMoves(ask, moves) {
  if (moves.length > 0) await ask(`playmoves ${moves.join(" ")}`);
}

export class Table {
  sitting = newSitting({});
  /** @type {View | null} */
  #view = null;
  /** False while the user looks back at a game, which then stands still. */
  isLive = true;
  /** @type {(view: View, isNewGame: boolean) => void} */
  onChange = () => {};

  #record = "";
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

  /**
   * How the game has ended here, by the rules or otherwise.
   * @returns {Ending | null}
   */
  get ending() {
    const [{ state, tree }, { forfeit }] = [this.view, this.sitting];
    if (state.over) return state;
    if (forfeit?.moves === state.moves.join(" ")) return forfeit;
    let end = 0;
    while (tree.nodes[end].children.length > 0) end = tree.nodes[end].children[0];
    return end === tree.current && tree.winner ? tree : null;
  }

  /** @returns {Kept} */
  get kept() {
    return { format: 1, record: this.#record, moves: this.view.state.moves, sitting: this.sitting };
  }

  /**
   * Changes the game, after any change that is under way, and shows the outcome.
   * @param {(ask: Ask) => unknown} steps
   * @param {boolean} isNewGame
   */
  async change(steps = () => {}, isNewGame = false) {
    const done = this.#queue.then(async () => {
      await steps(this.engine.ask);
      await this.#look();
      this.onChange(this.view, isNewGame);
    });
    this.#queue = done.catch(() => {});
    await done;
  }

  /**
   * Puts another game on the board. If that fails halfway, the old one comes back.
   * @param {(ask: Ask) => Promise<Sitting>} steps
   * @param {boolean} isNewGame
   */
  replace(steps, isNewGame = true) {
    return this.change(async (ask) => {
      this.sitting = await steps(ask).catch(async (error) => {
        if (error instanceof Refusal) await this.#restore(ask);
        throw error;
      });
      this.isLive = true;
    }, isNewGame);
  }

  /** @param {Kept} kept */
  resume({ record, moves, sitting }) {
    return this.replace(async (ask) => {
      await takeUp(ask, record, moves);
      return sitting;
    }, false);
  }

  /**
   * Plays a move, unless the game has moved on since it was chosen.
   * @param {string} move
   * @param {(ask: Ask) => unknown} then
   */
  play(move, then = () => {}) {
    const chosenIn = this.view.state;
    return this.change(async (ask) => {
      if (this.view.state.moves.join() !== chosenIn.moves.join() || this.view.state.position !== chosenIn.position) return;
      await ask(`play ${move}`);
      this.isLive = true;
      await then(ask);
    });
  }

  /**
   * Goes to the position after these moves.
   * @param {(view: View) => string[]} choose
   */
  visit(choose) {
    return this.change(async (ask) => {
      const moves = choose(this.view);
      await Promise.all([ask("goto 0"), playMoves(ask, moves)]);
      const { nodes, current } = /** @type {Tree} */ (JSON.parse(await ask("tree")));
      this.isLive = nodes[current].children.length === 0;
    });
  }

  async #look() {
    const [state, tree] = (await Promise.all(["state", "tree"].map((name) => this.engine.ask(name)))).map((text) => JSON.parse(text));
    const known = this.#view?.variant;
    /** @type {Variant} */
    const variant = known && known.name === state.variant ? known : JSON.parse(await this.engine.ask(`variants ${state.variant}`));
    this.#record = await this.engine.ask("export jsonl tree");
    this.#view = { variant, state, tree, scoreBefore: state.last?.captured?.length ? await this.#scoreBefore() : undefined };
  }

  async #scoreBefore() {
    const [, before] = await Promise.all(["undo", "state", "redo"].map((command) => this.engine.ask(command)));
    return JSON.parse(before).score;
  }

  /** @param {Ask} ask */
  async #restore(ask) {
    if (this.#view) await takeUp(ask, this.#record, this.#view.state.moves);
  }
}

/** @type {(ask: Ask, record: string, moves: string[]) => Promise<void>} */
async function takeUp(ask, record, moves) {
  await ask(`import ${record}`);
  await ask("goto 0");
  await playMoves(ask, moves);
}
