// The engine's thread. Its first message says what to run, and each later one is lines of input, or null at its end.

import { load } from "./runtime.js";

/** @typedef {{ entry: "converse" | "bench", data: string }} Start */
/** @typedef {{ kind: "started" } | { kind: "line", line: string } | { kind: "ended", failure?: string }} Report */

/** Milliseconds of search between two looks for input. */
const SLICE = 4;

const node = /** @type {NodeJS.Process["getBuiltinModule"] | undefined} */ (globalThis.process?.getBuiltinModule);
const port = /** @type {MessagePort} */ (/** @type {unknown} */ (node?.("node:worker_threads").parentPort ?? self));

/** @type {string[]} */
const input = [];
let hasEnded = false;
let wake = () => {};
let lastLook = 0;

/** @param {Report} report */
const tell = (report) => port.postMessage(report);

/**
 * Calls back once the event loop has had a turn. A timer would take 4 ms or more.
 * @type {(then: () => void) => unknown}
 */
const afterTurn =
  globalThis.setImmediate ??
  (() => {
    const { port1, port2 } = new MessageChannel();
    return (/** @type {() => void} */ then) => {
      port1.onmessage = then;
      port2.postMessage(null);
    };
  })();

/** @param {boolean} waits */
async function listen(waits) {
  const isIdle = waits && input.length === 0 && !hasEnded;
  await /** @type {Promise<void>} */ (new Promise((resume) => (isIdle ? (wake = resume) : afterTurn(resume))));
  lastLook = performance.now();
  return hasEnded && input.length === 0 ? null : input.splice(0).join("");
}

/** @param {URL} url */
async function read(url) {
  try {
    if (node && url.protocol === "file:") return new Uint8Array(await node("node:fs/promises").readFile(url));
    // A cached copy is used only if the host confirms it, so that no file is left from another release.
    const response = await fetch(url, { cache: "no-cache" });
    if (!response.ok) throw new Error(`HTTP status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new Error(`${url}: ${error instanceof Error ? error.message : error}`, { cause: error });
  }
}

/** @param {Start} start */
async function work({ entry, data }) {
  const run = await load(await read(new URL("sowflip.wasm", import.meta.url)), {
    print: (line) => tell({ kind: "line", line }),
    receive: (waits) => (waits || performance.now() - lastLook >= SLICE ? listen(waits) : undefined),
    fetch: (name) => read(new URL(name, data)),
  });
  tell({ kind: "started" });
  await run(entry);
}

port.onmessage = (/** @type {MessageEvent<Start | string | null>} */ { data: message }) => {
  if (message === null) {
    hasEnded = true;
  } else if (typeof message !== "string") {
    work(message).then(
      () => tell({ kind: "ended" }),
      (error) => tell({ kind: "ended", failure: error.message }),
    );
  } else if (!hasEnded) {
    input.push(message.endsWith("\n") ? message : `${message}\n`);
  }
  wake();
};
