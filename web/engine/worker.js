// The engine's thread. The first message says what to run. Each later message holds lines of input, or is null to end
// the input.

import { DATA_FILES } from "./data.js";
import { load } from "./runtime.js";

/** @import { EntryPoint } from "./runtime.js" */

/** @typedef {{ entryPoint: EntryPoint, dataUrl?: string }} StartMessage */
/** @typedef {{ kind: "started" } | { kind: "line", line: string } | { kind: "ended", error?: string }} WorkerMessage */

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

/** @param {StartMessage} message */
async function runEngine({ entryPoint, dataUrl }) {
  const code = await readBytes(new URL("./sowflip.wasm", import.meta.url));
  const run = await load(code, {
    print: (line) => post({ kind: "line", line }),
    fetch: (name) => readBytes(dataUrl ? new URL(name, dataUrl) : DATA_FILES[name]),
    receive(blocking) {
      if (blocking || performance.now() - lastPollTime >= POLL_INTERVAL_MS) return receiveInput(blocking);
      return undefined;
    },
  });
  post({ kind: "started" });
  await run(entryPoint);
}

/** @param {MessageEvent<StartMessage | string | null>} event */
port.onmessage = ({ data: message }) => {
  if (message === null) {
    hasInputEnded = true;
  } else if (typeof message !== "string") {
    runEngine(message).then(
      () => post({ kind: "ended" }),
      (error) => post({ kind: "ended", error: error.message }),
    );
  } else if (!hasInputEnded) {
    pendingInput.push(message.endsWith("\n") ? message : `${message}\n`);
  }
  wake();
};
