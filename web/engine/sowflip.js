// Sowflip for browsers and Node. The engine runs in a worker, and speaks the line protocol of protocol.md.

import { Connection } from "./connection.js";

export { CommandError, DisconnectedError } from "./connection.js";

/** @import { EntryPoint } from "./runtime.js" */
/** @import { ParentMessage, WorkerMessage } from "./worker.js" */

/** This is undefined in a browser. An `import` of Node's modules would make bundlers look for them. */
const getNodeModule = /** @type {NodeJS.Process["getBuiltinModule"] | undefined} */ (
  globalThis.process?.getBuiltinModule
);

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
export async function connect({ data, readFile } = {}) {
  const connection = new Connection();
  await connection.open(({ onLine }) => start({ onLine, data, readFile }));
  return { ask: connection.send, close: () => connection.close() };
}

/**
 * Starts an engine that takes and gives plain lines. The promise rejects if the module cannot be loaded.
 * @param {Options} options
 * @returns {Promise<Engine>}
 */
export function start(options) {
  return launch("run_session", options);
}

/**
 * Runs `sowflip bench`, which loads the data of every game.
 * @param {Options} options
 * @returns {Promise<void>}
 */
export async function bench(options) {
  const engine = await launch("bench", options);
  await engine.closed;
}

/**
 * @param {EntryPoint} entryPoint
 * @param {Options} options
 * @returns {Promise<Engine>}
 */
async function launch(entryPoint, options) {
  if (typeof options?.onLine !== "function") throw new TypeError("onLine must be a function");
  const dataUrl = options.data === undefined ? undefined : resolveDataUrl(options.data);
  const started = createDeferred();
  const ended = createDeferred();
  let hasStarted = false;
  let isOpen = true;

  /** @param {string} [error] */
  function close(error) {
    isOpen = false;
    void worker.terminate();
    if (error === undefined) ended.resolve();
    else if (hasStarted) ended.reject(new Error(error));
    else started.reject(new Error(error));
  }

  /** @param {string} name */
  async function supplyFile(name) {
    try {
      const bytes = await options.readFile?.(name);
      if (!(bytes instanceof Uint8Array)) throw new TypeError("readFile must give a Uint8Array");
      worker.postMessage({ bytes });
    } catch (error) {
      worker.postMessage({ error: error instanceof Error ? error.message : String(error) });
    }
  }

  const worker = createWorker((message) => {
    if (!isOpen) return;
    if (message.kind === "line") {
      options.onLine(message.line);
    } else if (message.kind === "read") {
      void supplyFile(message.name);
    } else if (message.kind === "ended") {
      close(message.error);
    } else {
      hasStarted = true;
      started.resolve();
    }
  });
  worker.postMessage({ entryPoint, dataUrl, parentReadsFiles: options.readFile !== undefined });
  await started.promise;
  return {
    send(lines) {
      if (typeof lines !== "string") throw new TypeError("lines must be a string");
      worker.postMessage(lines);
    },
    end: () => worker.postMessage(null),
    close: () => close(),
    closed: ended.promise,
  };
}

/**
 * @param {(message: WorkerMessage) => void} onMessage
 * @returns {{ postMessage(message: ParentMessage): void, terminate(): unknown }}
 */
function createWorker(onMessage) {
  if (getNodeModule) {
    const { Worker: NodeWorker } = getNodeModule("node:worker_threads");
    // The worker inherits none of the parent's flags, because some, such as --input-type, would keep it from starting.
    const worker = new NodeWorker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onMessage);
    worker.on("error", (error) => onMessage({ kind: "ended", error: String(error) }));
    return worker;
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => onMessage(event.data);
  worker.onerror = (event) => onMessage({ kind: "ended", error: event.message || "cannot load worker.js" });
  return worker;
}

/**
 * A relative name is resolved against the page's URL, or in Node against the working directory.
 * @param {string | URL} folder
 */
function resolveDataUrl(folder) {
  const isFilePath = getNodeModule && typeof folder === "string" && !folder.includes("://");
  const url = isFilePath ? getNodeModule("node:url").pathToFileURL(folder) : new URL(folder, globalThis.location?.href);
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url.href;
}

/** Stands in for `Promise.withResolvers`, which Node 20 lacks. */
function createDeferred() {
  /** @type {() => void} */
  let resolve = () => {};
  /** @type {(error: Error) => void} */
  let reject = () => {};
  /** @type {Promise<void>} */
  const promise = new Promise((resolvePromise, rejectPromise) => {
    resolve = resolvePromise;
    reject = rejectPromise;
  });
  return { promise, resolve, reject };
}
