// The other side of src/lib.rs. The module calls its host as if that could block. To wait for a promise, Asyncify
// unwinds the module's calls into its memory; afterwards it winds them up again, and the host's call is repeated.

/**
 * @typedef {object} Host
 * @property {(line: string) => void} print
 * @property {(waits: boolean) => Promise<string | null> | undefined} receive The lines that have come, or null after
 *   the last. It gives no promise if the search is to go straight on.
 * @property {(name: string) => Promise<Uint8Array>} fetch
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} converse
 * @property {() => void} bench
 * @property {() => number} room_for_calls
 * @property {(room: number) => void} asyncify_start_unwind
 * @property {() => void} asyncify_stop_unwind
 * @property {(room: number) => void} asyncify_start_rewind
 * @property {() => void} asyncify_stop_rewind
 */

/**
 * Gives a function that runs one of the module's entries to its end.
 * @param {BufferSource} code
 * @param {Host} host
 */
export async function load(code, host) {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  /** @type {Promise<number> | undefined} */
  let awaited;
  /** @type {number | undefined} */
  let answer;
  let offered = new Uint8Array();

  /** @type {(address: number, length: number) => Uint8Array} Addresses come as signed numbers. */
  const bytes = (address, length) => new Uint8Array(wasm.memory.buffer, address >>> 0, length);
  /** @type {(address: number, length: number) => string} */
  const text = (address, length) => decoder.decode(bytes(address, length));
  /** @param {string} words */
  const offer = (words) => (offered = encoder.encode(words)).length;

  /** @param {() => Promise<number> | undefined} begin */
  function suspend(begin) {
    const result = answer ?? 0;
    if (answer !== undefined) {
      answer = undefined;
      wasm.asyncify_stop_rewind();
    } else if ((awaited = begin())) {
      wasm.asyncify_start_unwind(room);
    }
    return result;
  }

  /** @type {(name: string, address: number, size: number) => Promise<number>} */
  async function fill(name, address, size) {
    const file = await host.fetch(name);
    if (file.length !== size) throw new Error(`it has ${file.length} bytes, and this engine's has ${size}`);
    bytes(address, size).set(file);
    return 0;
  }

  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const imports = {
    milliseconds: () => origin + performance.now(),
    print: (address, length) => host.print(text(address, length)),
    fail(address, length) {
      throw new Error(text(address, length));
    },
    receive: (waits) => suspend(() => host.receive(waits !== 0)?.then((lines) => (lines === null ? -1 : offer(lines)))),
    fetch: (name, length, address, size) =>
      suspend(() => fill(text(name, length), address, size).catch((error) => offer(error.message))),
    take: (address) => bytes(address, offered.length).set(offered),
  };
  // Counting from 1970 makes random seeds differ between runs.
  const origin = performance.timeOrigin;
  const { instance } = await WebAssembly.instantiate(code, { host: imports });
  const wasm = /** @type {Exports} */ (instance.exports);
  const room = wasm.room_for_calls();

  return async (/** @type {"converse" | "bench"} */ entry) => {
    for (wasm[entry](); awaited; wasm[entry]()) {
      wasm.asyncify_stop_unwind();
      answer = await awaited;
      awaited = undefined;
      wasm.asyncify_start_rewind(room);
    }
  };
}
