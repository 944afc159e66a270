// Sowflip for browsers and Node: an engine on a thread of its own, which speaks the lines of protocol.md.

/** @import { Start, Report } from "./worker.js" */

/** Node's modules are not imported, since bundlers would look for them. */
const node = /** @type {NodeJS.Process["getBuiltinModule"] | undefined} */ (globalThis.process?.getBuiltinModule);

/**
 * @typedef {object} Options
 * @property {(line: string) => void} onLine Is given each line of the engine's, without its ending.
 * @property {string | URL} [data] The folder of networks, books and tables; by default `data` beside this file.
 */

/**
 * @typedef {object} Engine
 * @property {(lines: string) => void} send Sends a line or several, and never waits. After the end it does nothing.
 * @property {() => void} end Ends the input, as closing stdin would: what was sent is still answered.
 * @property {() => void} close Ends the engine at once, and frees its memory.
 * @property {Promise<void>} closed Is fulfilled when the engine has ended, and rejected if it breaks down.
 */

/**
 * Starts an engine. It is rejected if the module cannot be loaded.
 * @param {Options} options
 * @returns {Promise<Engine>}
 */
export function start(options) {
  return launch("converse", options);
}

/**
 * Gives the lines of `sowflip bench`, which uses the data of every game.
 * @param {Options} options
 * @returns {Promise<void>}
 */
export async function bench(options) {
  await (
    await launch("bench", options)
  ).closed;
}

/**
 * @param {Start["entry"]} entry
 * @param {Options} options
 * @returns {Promise<Engine>}
 */
async function launch(entry, options) {
  if (typeof options?.onLine !== "function") throw new TypeError("onLine must be a function");
  const data = folder(options.data);
  const [started, ended] = [outcome(), outcome()];
  let [hasStarted, isOpen] = [false, true];

  /** @param {string} [failure] */
  const close = (failure) => {
    isOpen = false;
    void thread.terminate();
    if (failure === undefined) ended.resolve();
    else (hasStarted ? ended : started).reject(new Error(failure));
  };
  const thread = spawn((report) => {
    if (!isOpen) return;
    if (report.kind === "line") options.onLine(report.line);
    else if (report.kind === "ended") close(report.failure);
    else {
      hasStarted = true;
      started.resolve();
    }
  });
  thread.postMessage({ entry, data });
  await started.promise;
  return {
    send(lines) {
      if (typeof lines !== "string") throw new TypeError("lines must be a string");
      thread.postMessage(lines);
    },
    end: () => thread.postMessage(null),
    close: () => close(),
    closed: ended.promise,
  };
}

/**
 * @param {(report: Report) => void} hear
 * @returns {{ postMessage(message: Start | string | null): void, terminate(): unknown }}
 */
function spawn(hear) {
  if (node) {
    // Some of the parent's flags, such as --input-type, would keep the worker from starting.
    const worker = new (node("node:worker_threads").Worker)(new URL("worker.js", import.meta.url), { execArgv: [] });
    return worker.on("message", hear).on("error", (error) => hear({ kind: "ended", failure: String(error) }));
  }
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => hear(event.data);
  worker.onerror = (event) => hear({ kind: "ended", failure: event.message || "cannot load worker.js" });
  return worker;
}

/**
 * A relative name is taken from the page's address, or in Node from the current folder.
 * @param {Options["data"]} name
 */
function folder(name) {
  if (name === undefined) return new URL("data/", import.meta.url).href;
  const isPath = node && typeof name === "string" && !name.includes("://");
  const url = isPath ? node("node:url").pathToFileURL(name) : new URL(name, globalThis.location?.href);
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url.href;
}

/** A promise with its two ends. */
function outcome() {
  /** @type {() => void} */
  let resolve = () => {};
  /** @type {(error: Error) => void} */
  let reject = () => {};
  /** @type {Promise<void>} */
  const promise = new Promise((...ends) => ([resolve, reject] = ends));
  return { promise, resolve, reject };
}
