// Finds out what files hold, before any of them joins the open files. It uses an engine of its own, so that neither
// the game on the board nor the statistics are disturbed.

import { describeVariant } from "../drawing/describe.js";
import { DisconnectedError } from "./connection.js";
import { collect, holdsNames, recall } from "./database.js";
import { Engine } from "./engine.js";
import { createFile, findFile } from "./file-store.js";
import { errorMessage, toSentence } from "./notice.js";
import { ask } from "./question.js";

/** @import { Collected, GameDatabase, Recalled } from "./database.js" */
/** @import { GameFile } from "./file-store.js" */

/**
 * @typedef {object} Reading
 * @property {GameFile} file
 * @property {Collected} report
 * @property {Recalled | null} first Its first game. A file of names has none.
 */

/** Pasted text is read as a file with this name. */
export const PASTED_NAME = "Pasted text";
const MAX_FILE_MIB = 256;

/**
 * What a sentence calls a file.
 * @param {{ name: string }} file
 */
export function subjectOf({ name }) {
  return name === PASTED_NAME ? "the text" : name;
}

/**
 * @param {{ name: string }} file
 * @param {unknown} error A lost engine is not the file's fault, so that error is thrown again.
 */
export function describeFailure(file, error) {
  if (error instanceof DisconnectedError) throw error;
  return `Cannot open ${subjectOf(file)}. ${toSentence(errorMessage(error))}`;
}

/** @param {File} source */
async function readBytes(source) {
  if (source.size > MAX_FILE_MIB * 2 ** 20) throw new Error(`it has more than ${MAX_FILE_MIB} MiB`);
  const bytes = await source.arrayBuffer().catch(() => {
    throw new Error("the browser cannot read it; if it is a folder, open the files in it");
  });
  if (bytes.byteLength === 0) throw new Error("it is empty");
  return bytes;
}

/**
 * WTHOR's two files of names look alike inside, so only the extension tells them apart.
 * @param {string} name
 * @returns {GameFile["holds"]}
 */
function guessContent(name) {
  if (/\.jou$/i.test(name)) return "jou";
  return /\.trn$/i.test(name) ? "trn" : "game";
}

/**
 * @param {string} subject
 * @param {string[]} variants
 */
async function askForVariant(subject, variants) {
  const labels = variants.map((name) => describeVariant(name) + (name === "abapa" ? " (tournament rules)" : ""));
  const index = await ask(`Which rules does ${subject} follow?`, labels);
  return index === null ? null : variants[index];
}

export class GameFileReader {
  #engine = new Engine((send) => send("setoption hash 1"));
  #database;
  #variant;

  /**
   * @param {GameDatabase} database
   * @param {string} variant For games that do not name theirs. An answer of the user's replaces it.
   */
  constructor(database, variant) {
    this.#database = database;
    this.#variant = variant;
  }

  /**
   * @param {File} source
   * @returns {Promise<Reading | null>} Null if the user cancels.
   */
  async read(source) {
    const { name } = source;
    const bytes = await readBytes(source);
    const open = await findFile(bytes);
    if (open) return this.#readOpenFile(open);

    const { send } = this.#engine;
    const file = createFile({ name, bytes, holds: guessContent(name), count: 0, variant: this.#variant });
    let report = await this.#collectAlone(file);
    if (report.could_be) {
      const variant = await askForVariant(subjectOf(source), report.could_be);
      if (variant === null) return null;
      file.variant = this.#variant = variant;
      report = await this.#collectAlone(file);
    }
    if (holdsNames(file)) return { file, report, first: null };
    const [first, last] = await Promise.all([recall(send, 1), recall(send, report.added)]);
    if ([first, last].every(({ state }) => state.moves.length === 0)) file.holds = "position";
    file.count = report.added;
    return { file, report, first };
  }

  close() {
    this.#engine.close();
  }

  /** @param {GameFile} file */
  async #readOpenFile(file) {
    const [first = null] = await this.#database.getGames(file, holdsNames(file) ? [] : [1]);
    return { file, report: await this.#database.getReport(file), first };
  }

  /** @param {GameFile} file */
  async #collectAlone(file) {
    await this.#engine.send("collect clear");
    return collect(this.#engine.send, file);
  }
}
