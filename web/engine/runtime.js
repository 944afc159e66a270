// Loads the WebAssembly module, and implements the imports of src/lib.rs.
//
// The module calls its imports as if they could block. When an import has to wait for a promise, Asyncify unwinds the
// module's call stack into a buffer, and the entry point returns. Once the promise has resolved, the entry point is
// called again. Asyncify then rewinds the stack and repeats the call of the import, which now returns the result.

/**
 * @typedef {object} Host
 * @property {(line: string) => void} print
 * @property {(blocking: boolean) => Promise<string | null> | undefined} receive Resolves to the input that has
 *   arrived, or to null at the end of the input. It returns undefined to let the search continue without suspending.
 * @property {(name: string) => Promise<Uint8Array>} fetch
 */

/** @typedef {"run_session" | "bench"} EntryPoint */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} run_session
 * @property {() => void} bench
 * @property {() => number} allocate_stack_buffer
 * @property {(buffer: number) => void} asyncify_start_unwind
 * @property {() => void} asyncify_stop_unwind
 * @property {(buffer: number) => void} asyncify_start_rewind
 * @property {() => void} asyncify_stop_rewind
 */

const END_OF_INPUT = -1;

/**
 * Returns a function that runs an entry point of the module to completion.
 * @param {BufferSource} code
 * @param {Host} host
 */
export async function load(code, host) {
  const encoder = new TextEncoder();
  const decoder = new TextDecoder();
  /**
   * What the suspended module is waiting for.
   * @type {Promise<number> | undefined}
   */
  let pendingCall;
  /**
   * The result of `pendingCall`. It is defined only while the stack is being rewound.
   * @type {number | undefined}
   */
  let callResult;
  /** The string that the module is about to read with `copy_string`. */
  let stagedString = new Uint8Array();

  /**
   * @param {number} address It arrives as a signed 32-bit number.
   * @param {number} length
   */
  function memoryAt(address, length) {
    return new Uint8Array(wasm.memory.buffer, address >>> 0, length);
  }

  /**
   * @param {number} address
   * @param {number} length
   */
  function readString(address, length) {
    return decoder.decode(memoryAt(address, length));
  }

  /**
   * Returns the string's length in bytes, so that the module can allocate a buffer.
   * @param {string} text
   */
  function stageString(text) {
    stagedString = encoder.encode(text);
    return stagedString.length;
  }

  /**
   * The body of an import that may suspend the module.
   * @param {() => Promise<number> | undefined} startCall If it returns no promise, the import returns 0 at once.
   */
  function suspend(startCall) {
    if (callResult !== undefined) {
      const result = callResult;
      callResult = undefined;
      wasm.asyncify_stop_rewind();
      return result;
    }
    pendingCall = startCall();
    if (pendingCall) wasm.asyncify_start_unwind(stackBuffer);
    return 0;
  }

  /** @param {boolean} blocking */
  function receiveInput(blocking) {
    return host.receive(blocking)?.then((lines) => (lines === null ? END_OF_INPUT : stageString(lines)));
  }

  /**
   * @param {string} name
   * @param {number} address
   * @param {number} size
   */
  async function fetchInto(name, address, size) {
    const file = await host.fetch(name);
    if (file.length !== size) throw new Error(`it has ${file.length} bytes, and this engine's has ${size}`);
    memoryAt(address, size).set(file);
    return 0;
  }

  // Counting from 1970 makes random seeds differ between runs.
  const timeOrigin = performance.timeOrigin;
  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const imports = {
    milliseconds: () => timeOrigin + performance.now(),
    print: (address, length) => host.print(readString(address, length)),
    fail(address, length) {
      throw new Error(readString(address, length));
    },
    receive: (blocking) => suspend(() => receiveInput(blocking !== 0)),
    fetch(nameAddress, nameLength, address, size) {
      return suspend(() => {
        const name = readString(nameAddress, nameLength);
        return fetchInto(name, address, size).catch((error) => stageString(error.message));
      });
    },
    copy_string: (address) => memoryAt(address, stagedString.length).set(stagedString),
  };
  const { instance } = await WebAssembly.instantiate(code, { host: imports });
  const wasm = /** @type {Exports} */ (instance.exports);
  const stackBuffer = wasm.allocate_stack_buffer();

  /** @param {EntryPoint} entryPoint */
  return async function run(entryPoint) {
    wasm[entryPoint]();
    while (pendingCall) {
      wasm.asyncify_stop_unwind();
      callResult = await pendingCall;
      pendingCall = undefined;
      wasm.asyncify_start_rewind(stackBuffer);
      wasm[entryPoint]();
    }
  };
}
