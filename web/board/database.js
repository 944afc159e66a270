// The games of the files that the user has opened. A separate engine parses, holds and searches them.

import { playMoves } from "./commands.js";
import { Engine } from "./engine.js";
import { errorMessage } from "./notice.js";
import { TaskQueue } from "./queue.js";

/** @import { GameData, Send, Statistics } from "./types.js" */

/** @typedef {{ added: number, games: number, damaged: number, errors: string[] }} CollectReply */

/** A chunk of this size fits on one line of the protocol, after encoding in base64. */
const CHUNK_BYTES = 600_000;
const MAX_FILE_MIB = 256;

/**
 * WTHOR has separate files for the names of players (.jou) and tournaments (.trn). Returns "jou", "trn" or undefined.
 * @param {File} file
 */
function nameListType(file) {
  return /\.(jou|trn)$/i.exec(file.name)?.[1].toLowerCase();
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
 * @param {Send} send
 * @param {File} file
 * @returns {Promise<CollectReply | null>}
 */
async function uploadFile(send, file) {
  if (file.size === 0) throw new Error("it is empty");
  if (file.size > MAX_FILE_MIB * 2 ** 20) throw new Error(`it has more than ${MAX_FILE_MIB} MiB`);
  let reply = "";
  for (let start = 0; start < file.size; start += CHUNK_BYTES) {
    const end = start + CHUNK_BYTES;
    const chunk = await toBase64(file.slice(start, end));
    const suffix = end < file.size ? "more" : (nameListType(file) ?? "");
    reply = await send(`collect base64 ${chunk} ${suffix}`);
  }
  return reply ? JSON.parse(reply) : null;
}

export class GameDatabase {
  gameCount = 0;
  /**
   * The files are remembered so that a new engine can load them after a disconnection.
   * @type {File[]}
   */
  #files = [];
  #queue = new TaskQueue();
  #engine = new Engine(async (send) => {
    await send("setoption hash 1");
    for (const file of this.#files) await uploadFile(send, file);
  });

  /**
   * @param {File[]} files
   * @param {string} defaultVariant For games that do not name their variant.
   * @returns {Promise<string[]>} A message for each file that could not be read in full.
   */
  addFiles(files, defaultVariant) {
    return this.#queue.run(async () => {
      const { send } = this.#engine;
      await send(`newgame ${defaultVariant}`);
      // Lists of names go first, because the games refer to them.
      const nameLists = files.filter((file) => nameListType(file));
      const gameFiles = files.filter((file) => !nameListType(file));
      const errors = [];
      for (const file of [...nameLists, ...gameFiles]) {
        try {
          const reply = await uploadFile(send, file);
          this.#files.push(file);
          if (!reply) continue;
          this.gameCount = reply.games;
          if (reply.damaged)
            errors.push(`${file.name}: ${reply.damaged} left out as damaged; the first: ${reply.errors[0]}`);
        } catch (error) {
          errors.push(`${file.name}: ${errorMessage(error)}`);
        }
      }
      return errors;
    });
  }

  clear() {
    this.#files = [];
    this.gameCount = 0;
    return this.#queue.run(async () => this.#engine.close());
  }

  /**
   * Finds the games that reached the position on the board.
   * @param {GameData} data
   * @param {string} player If it is not empty, only this player's games count.
   * @param {number} maxListed
   * @param {() => boolean} isCurrent If it returns false when the request's turn comes, the result is null.
   * @returns {Promise<Statistics | null>}
   */
  explore({ variant, tree, state }, player, maxListed, isCurrent) {
    return this.#queue.run(async () => {
      if (!isCurrent()) return null;
      const { send } = this.#engine;
      await send(`newgame ${variant.name}`);
      await send(`setposition ${tree.start}`);
      await playMoves(send, state.moves);
      const filter = player ? ` player ${JSON.stringify(player)}` : "";
      return JSON.parse(await send(`explore list ${maxListed}${filter}`));
    });
  }

  /**
   * Returns a game as a JSON string for `import`.
   * @param {number} gameNumber The first game is 1.
   */
  getRecord(gameNumber) {
    return this.#queue.run(async () => {
      await this.#engine.send(`recall ${gameNumber}`);
      return this.#engine.send("export jsonl tree");
    });
  }
}
