// The engine's thread. The first message says what to run. Each later message holds lines of input, or is null to end
// the input, or brings a file that this thread has asked for.

import { DATA_FILES } from "./data.js";
import { load } from "./runtime.js";

/** @import { EntryPoint } from "./runtime.js" */

/** @typedef {{ entryPoint: EntryPoint, dataUrl?: string, parentReadsFiles: boolean }} StartMessage */
/** @typedef {{ bytes: Uint8Array } | { error: string }} FileMessage */
/** @typedef {StartMessage | FileMessage | string | null} ParentMessage */
/**
 * @typedef {{ kind: "started" } | { kind: "line", line: string } | { kind: "read", name: string }
 *   | { kind: "ended", error?: string }} WorkerMessage
 */

const MODULE_NAME = "sowflip.wasm";

/** How long a search runs before it yields to the event loop, so that input such as `stop` can arrive. */
const POLL_INTERVAL_MS = 4;

const getNodeModule = /** @type {NodeJS.Process["getBuiltinModule"] | undefined} */ (
  globalThis.process?.getBuiltinModule
);
const port = /** @type {MessagePort} */ (
  /** @type {unknown} */ (getNodeModule?.("node:worker_threads").parentPort ?? self)
);

/** @type {string[]} */
const pendingInput = [];
let hasInputEnded = false;
let lastPollTime = 0;
/** Wakes the engine if it is waiting for input. */
let wake = () => {};
/**
 * The engine waits for each file, so it asks for one at a time.
 * @type {(message: FileMessage) => void}
 */
let onFile = () => {};

/** @param {WorkerMessage} message */
function post(message) {
  port.postMessage(message);
}

/** Browsers lack `setImmediate`, and `setTimeout` can take 4 ms or more. A message on a channel has no such delay. */
function createSetImmediate() {
  const { port1, port2 } = new MessageChannel();
  /** @param {() => void} callback */
  return (callback) => {
    port1.onmessage = callback;
    port2.postMessage(null);
  };
}

/** @type {(callback: () => void) => unknown} */
const scheduleTask = globalThis.setImmediate ?? createSetImmediate();

/**
 * Yields to the event loop, and returns the input that has arrived, or null at the end of the input.
 * @param {boolean} blocking Whether to wait until there is input.
 */
async function receiveInput(blocking) {
  const mustWait = blocking && pendingInput.length === 0 && !hasInputEnded;
  /** @type {Promise<void>} */
  const resumed = new Promise((resolve) => {
    if (mustWait) wake = resolve;
    else scheduleTask(resolve);
  });
  await resumed;
  lastPollTime = performance.now();
  if (hasInputEnded && pendingInput.length === 0) return null;
  return pendingInput.splice(0).join("");
}

/** @param {URL} url */
async function readBytes(url) {
  try {
    if (getNodeModule && url.protocol === "file:") {
      return new Uint8Array(await getNodeModule("node:fs/promises").readFile(url));
    }
    // The browser must revalidate a cached copy, which could be from another release.
    const response = await fetch(url, { cache: "no-cache" });
    if (!response.ok) throw new Error(`HTTP status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new Error(`${url}: ${error instanceof Error ? error.message : error}`, { cause: error });
  }
}

/**
 * @param {string} name
 * @returns {Promise<Uint8Array>}
 */
function askParentFor(name) {
  return new Promise((resolve, reject) => {
    onFile = (message) => ("bytes" in message ? resolve(message.bytes) : reject(new Error(message.error)));
    post({ kind: "read", name });
  });
}

/** @param {StartMessage} message */
async function runEngine({ entryPoint, dataUrl, parentReadsFiles }) {
  /** @param {string} name */
  function readFile(name) {
    if (parentReadsFiles) return askParentFor(name);
    if (name === MODULE_NAME) return readBytes(new URL("./sowflip.wasm", import.meta.url));
    return readBytes(dataUrl ? new URL(name, dataUrl) : DATA_FILES[name]);
  }
  const run = await load(/** @type {BufferSource} */ (await readFile(MODULE_NAME)), {
    print: (line) => post({ kind: "line", line }),
    fetch: readFile,
    receive(blocking) {
      if (blocking || performance.now() - lastPollTime >= POLL_INTERVAL_MS) return receiveInput(blocking);
      return undefined;
    },
  });
  post({ kind: "started" });
  await run(entryPoint);
}

/** @param {MessageEvent<ParentMessage>} event */
port.onmessage = ({ data: message }) => {
  if (message === null) {
    hasInputEnded = true;
  } else if (typeof message === "string") {
    if (!hasInputEnded) pendingInput.push(message.endsWith("\n") ? message : `${message}\n`);
  } else if ("entryPoint" in message) {
    runEngine(message).then(
      () => post({ kind: "ended" }),
      (error) => post({ kind: "ended", error: error.message }),
    );
  } else {
    onFile(message);
  }
  wake();
};
