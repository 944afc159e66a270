// Cargo's runner for tests that are built for WebAssembly. They have no output, so a failure is a stack trace.

import { readFile } from "node:fs/promises";

Error.stackTraceLimit = 30;
const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
process.exitCode = /** @type {(count: number, words: number) => number} */ (instance.exports.main)(0, 0);
