// Generated from web/engine/sowflip.js by `npm run types`.
/**
 * @typedef {object} Options
 * @property {(line: string) => void} onLine Is called with each line of output, without its newline.
 * @property {string | URL} [data] The folder of networks, books and tablebases. The default is `data` beside this file.
 * @property {(name: string) => Promise<Uint8Array>} [readFile] Supplies `sowflip.wasm` and the files of `data`, for a
 *   caller that downloads or stores them in its own way.
 */
/**
 * @typedef {object} Engine
 * @property {(lines: string) => void} send Sends one or more lines without waiting. It does nothing after the end.
 * @property {() => void} end Ends the input, as closing stdin would. Commands already sent are still answered.
 * @property {() => void} close Ends the engine at once, and frees its memory.
 * @property {Promise<void>} closed Resolves when the engine has ended, and rejects if the engine crashes.
 */
/**
 * @typedef {object} Client
 * @property {(command: string, onInfo?: (text: string) => void) => Promise<string>} ask Sends one command, and resolves
 *   to the text of its reply. If the command fails, it rejects with a `CommandError`. `onInfo` gets each `info` line.
 * @property {() => void} close Ends the engine at once. Unanswered commands reject with a `DisconnectedError`.
 */
/**
 * Starts an engine that answers each command with a promise.
 * @param {Pick<Options, "data" | "readFile">} [options]
 * @returns {Promise<Client>}
 */
export function connect({ data, readFile }?: Pick<Options, "data" | "readFile">): Promise<Client>;
/**
 * Starts an engine that takes and gives plain lines. The promise rejects if the module cannot be loaded.
 * @param {Options} options
 * @returns {Promise<Engine>}
 */
export function start(options: Options): Promise<Engine>;
/**
 * Runs `sowflip bench`, which loads the data of every game.
 * @param {Options} options
 * @returns {Promise<void>}
 */
export function bench(options: Options): Promise<void>;
export type Options = {
  /**
   * Is called with each line of output, without its newline.
   */
  onLine: (line: string) => void;
  /**
   * The folder of networks, books and tablebases. The default is `data` beside this file.
   */
  data?: string | URL | undefined;
  /**
   * Supplies `sowflip.wasm` and the files of `data`, for a
   * caller that downloads or stores them in its own way.
   */
  readFile?: ((name: string) => Promise<Uint8Array>) | undefined;
};
export type Engine = {
  /**
   * Sends one or more lines without waiting. It does nothing after the end.
   */
  send: (lines: string) => void;
  /**
   * Ends the input, as closing stdin would. Commands already sent are still answered.
   */
  end: () => void;
  /**
   * Ends the engine at once, and frees its memory.
   */
  close: () => void;
  /**
   * Resolves when the engine has ended, and rejects if the engine crashes.
   */
  closed: Promise<void>;
};
export type Client = {
  /**
   * Sends one command, and resolves
   * to the text of its reply. If the command fails, it rejects with a `CommandError`. `onInfo` gets each `info` line.
   */
  ask: (command: string, onInfo?: (text: string) => void) => Promise<string>;
  /**
   * Ends the engine at once. Unanswered commands reject with a `DisconnectedError`.
   */
  close: () => void;
};
export { CommandError, DisconnectedError } from "./connection.js";
