// The games of the files that the user has opened. A third engine reads and keeps them.

import { Engine } from "./engine.js";
import { playMoves } from "./game.js";

/** @import { Ask, Statistics, View } from "./types.js" */

/** So many bytes, in base64, fit on a line of the protocol. */
const PIECE = 600_000;
const LARGEST_FILE = 256 * 2 ** 20;

/** @typedef {{ added: number, games: number, damaged: number, errors: string[] }} Collected */

/** WTHOR keeps the names of its players and tournaments in files of their own. */
const namesIn = (/** @type {File} */ file) => /\.(jou|trn)$/i.exec(file.name)?.[1].toLowerCase();

/**
 * @param {Blob} bytes
 * @returns {Promise<string>}
 */
function base64(bytes) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(bytes);
  });
}

/**
 * @param {Ask} ask
 * @param {File} file
 * @returns {Promise<Collected | null>}
 */
async function collect(ask, file) {
  if (file.size === 0) throw new Error("it is empty");
  if (file.size > LARGEST_FILE) throw new Error(`it has more than ${LARGEST_FILE / 2 ** 20} MiB`);
  let reply = "";
  for (let start = 0; start < file.size; start += PIECE) {
    const ending = start + PIECE < file.size ? "more" : (namesIn(file) ?? "");
    reply = await ask(`collect base64 ${await base64(file.slice(start, start + PIECE))} ${ending}`);
  }
  return reply ? JSON.parse(reply) : null;
}

export class Library {
  games = 0;
  /** @type {File[]} */
  files = [];
  /** Several commands make one request, and must not mix with another's. */
  #queue = Promise.resolve();
  #engine = new Engine(async (ask) => {
    await ask("setoption hash 1");
    for (const file of this.files) await collect(ask, file);
  });

  /**
   * @template T
   * @param {(ask: Ask) => Promise<T>} request
   */
  #inTurn(request) {
    const done = this.#queue.then(() => request(this.#engine.ask));
    this.#queue = done.then(
      () => {},
      () => {},
    );
    return done;
  }

  /**
   * @param {File[]} files
   * @param {string} variant For games that do not say theirs.
   * @returns {Promise<string[]>} What could not be read.
   */
  add(files, variant) {
    return this.#inTurn(async (ask) => {
      const problems = [];
      await ask(`newgame ${variant}`);
      for (const file of [...files.filter(namesIn), ...files.filter((each) => !namesIn(each))]) {
        try {
          const collected = await collect(ask, file);
          this.files.push(file);
          this.games = collected?.games ?? this.games;
          if (collected?.damaged)
            problems.push(`${file.name}: ${collected.damaged} left out as damaged; the first: ${collected.errors[0]}`);
        } catch (error) {
          problems.push(`${file.name}: ${error instanceof Error ? error.message : error}`);
        }
      }
      return problems;
    });
  }

  clear() {
    [this.files, this.games] = [[], 0];
    return this.#inTurn(async () => this.#engine.close());
  }

  /**
   * @param {View} view
   * @param {string} player
   * @param {number} listed
   * @param {() => boolean} isWanted
   * @returns {Promise<Statistics | null>}
   */
  explore({ variant, tree, state }, player, listed, isWanted) {
    return this.#inTurn(async (ask) => {
      if (!isWanted()) return null;
      await ask(`newgame ${variant.name}`);
      await ask(`setposition ${tree.start}`);
      await playMoves(ask, state.moves);
      return JSON.parse(await ask(`explore list ${listed}${player && ` player ${JSON.stringify(player)}`}`));
    });
  }

  /**
   * A game as `import` takes it.
   * @param {number} number
   */
  record(number) {
    return this.#inTurn(async (ask) => {
      await ask(`recall ${number}`);
      return ask("export jsonl tree");
    });
  }
}
