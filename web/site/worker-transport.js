// Runs an engine in a Worker. Whatever goes wrong, the engine ends with a reason that a player can read, and the page
// starts a new one when it needs it.

import { start } from "../engine/sowflip.js";
import { readFile } from "./downloads.js";

/** @import { OpenTransport } from "../board/connection.js" */

const CANNOT_START = "the engine could not start. Check your connection, and that your browser is up to date";
const HAS_CRASHED = "the engine has stopped unexpectedly. Your game is safe";

let onStarted = () => {};
/**
 * Resolves once the first engine runs.
 * @type {Promise<void>}
 */
export const engineStarted = new Promise((resolve) => {
  onStarted = resolve;
});

/** @type {OpenTransport} */
export async function startWorker({ onLine }) {
  /** @type {Error | undefined} */
  let failedDownload;
  let close = () => {};

  /** @param {string} name */
  async function readFileOrClose(name) {
    try {
      return await readFile(name);
    } catch (error) {
      failedDownload = /** @type {Error} */ (error);
      // Otherwise the command would fail in words that are meant for a programmer.
      close();
      throw error;
    }
  }

  /**
   * @param {string} reason
   * @param {unknown} [cause]
   * @returns {never}
   */
  function fail(reason, cause) {
    console.warn(failedDownload?.cause ?? cause);
    throw failedDownload ?? new Error(reason, { cause });
  }

  const engine = await start({ onLine, readFile: readFileOrClose }).catch((error) => fail(CANNOT_START, error));
  close = engine.close;
  onStarted();
  const closed = engine.closed.then(
    () => failedDownload && fail(failedDownload.message),
    (error) => fail(HAS_CRASHED, error),
  );
  return { ...engine, closed };
}
