// The games of the open files. A separate engine parses, holds and searches them. It is brought up to date with the
// files before each request, so it does not matter which tab opened or closed them, or whether the engine is a new one.

import { playMoves } from "./commands.js";
import { CommandError } from "./connection.js";
import { Engine } from "./engine.js";
import { listFiles } from "./file-store.js";
import { TaskQueue } from "./queue.js";

/** @import { GameFile } from "./file-store.js" */
/** @import { GameData, Send, State, Statistics, Tree } from "./types.js" */

/**
 * The reply to `collect`.
 * @typedef {{ added: number, damaged: number, errors: string[], notes: string[], could_be?: string[] }} Collected
 */

/**
 * A collected game. Its `record` is a JSON string for `import`.
 * @typedef {{ record: string, state: State, tree: Tree }} Recalled
 */

/**
 * A file in the engine, which numbers the games of all files in one sequence.
 * @typedef {{ file: GameFile, gamesBefore: number, reply: Collected }} LoadedFile
 */

/** A chunk of this size fits on one line of the protocol, after encoding in base64. */
const CHUNK_BYTES = 600_000;

/** @type {Collected} */
const NO_GAMES = { added: 0, damaged: 0, errors: [], notes: [] };

/** @param {Pick<GameFile, "holds">} file */
export function holdsNames({ holds }) {
  return holds === "jou" || holds === "trn";
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/**
 * Adds a file to an engine's collection.
 * @param {Send} send
 * @param {Pick<GameFile, "bytes" | "holds" | "variant">} file
 * @returns {Promise<Collected>}
 */
export async function collect(send, file) {
  const { bytes, holds, variant } = file;
  await send(`newgame ${variant}`);
  let reply = "";
  for (let start = 0; start < bytes.byteLength; start += CHUNK_BYTES) {
    const end = start + CHUNK_BYTES;
    const chunk = await toBase64(new Blob([bytes.slice(start, end)]));
    const suffix = end < bytes.byteLength ? "more" : holdsNames(file) ? holds : "";
    reply = await send(`collect base64 ${chunk} ${suffix}`);
  }
  return reply ? JSON.parse(reply) : NO_GAMES;
}

/**
 * @param {Send} send
 * @param {number} number The first game is 1.
 * @returns {Promise<Recalled>}
 */
export async function recall(send, number) {
  const commands = [`recall ${number}`, "export jsonl tree", "state", "tree"];
  const [, record, state, tree] = await Promise.all(commands.map((command) => send(command)));
  return { record, state: JSON.parse(state), tree: JSON.parse(tree) };
}

export class GameDatabase {
  /** @type {LoadedFile[]} */
  #loaded = [];
  #queue = new TaskQueue();
  #engine = new Engine((send) => {
    this.#loaded = [];
    return send("setoption hash 1");
  });

  /**
   * What the engine made of a file.
   * @param {GameFile} file
   */
  getReport(file) {
    return this.#request(async () => this.#find(file).reply);
  }

  /**
   * @param {GameFile} file
   * @param {number[]} numbers The file's first game is 1.
   */
  getGames(file, numbers) {
    return this.#request((send) => {
      const { gamesBefore } = this.#find(file);
      return Promise.all(numbers.map((number) => recall(send, gamesBefore + number)));
    });
  }

  /**
   * Finds the games that reached the position on the board.
   * @param {GameData} data
   * @param {{ player: string, side: string, maxListed: number }} query An empty player or side stands for any.
   * @param {() => boolean} isCurrent If it returns false when the request's turn comes, the result is null.
   */
  explore({ variant, tree, state }, { player, side, maxListed }, isCurrent) {
    return this.#request(async (send) => {
      if (!isCurrent()) return null;
      await send(`newgame ${variant.name}`);
      await send(`setposition ${tree.start}`);
      await playMoves(send, state.moves);
      const filter = player && `${side && `side ${side}`} player ${JSON.stringify(player)}`;
      /** @type {Statistics} */
      const { games, moves, list = [] } = JSON.parse(await send(`explore list ${maxListed} ${filter}`));
      const total = this.#countGames();
      return { games, total, moves, list: list.map((summary) => ({ ...summary, ...this.#locate(summary.game) })) };
    });
  }

  /**
   * @template T
   * @param {(send: Send) => Promise<T>} task
   */
  #request(task) {
    return this.#queue.run(async () => {
      await this.#loadFiles();
      return task(this.#engine.send);
    });
  }

  async #loadFiles() {
    const { send } = this.#engine;
    // This command may start a new engine, which resets #loaded.
    await send("name");
    // WTHOR's names go first, because its games refer to them.
    const files = (await listFiles()).sort((a, b) => Number(holdsNames(b)) - Number(holdsNames(a)));
    // The engine can only add to its collection, or empty it.
    if (this.#loaded.some(({ file }, index) => file.id !== files[index]?.id)) {
      await send("collect clear");
      this.#loaded = [];
    }
    for (const file of files.slice(this.#loaded.length)) {
      const reply = await collect(send, file).catch((error) => {
        if (!(error instanceof CommandError)) throw error;
        return { ...NO_GAMES, errors: [error.message] };
      });
      this.#loaded.push({ file, gamesBefore: this.#countGames(), reply });
    }
  }

  #countGames() {
    return this.#loaded.reduce((sum, { reply }) => sum + reply.added, 0);
  }

  /** @param {GameFile} wanted */
  #find(wanted) {
    const found = this.#loaded.find(({ file }) => file.id === wanted.id);
    if (!found) throw new Error(`the file ${wanted.name} has been closed`);
    return found;
  }

  /** @param {number} game A number in the engine's sequence. */
  #locate(game) {
    const { file, gamesBefore } = this.#loaded.findLast((loaded) => loaded.gamesBefore < game) ?? this.#loaded[0];
    return { file, number: game - gamesBefore };
  }
}
