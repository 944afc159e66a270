// Cargo's runner for tests that are built for WebAssembly. They cannot print, so a failure shows as a stack trace.

import { readFile } from "node:fs/promises";

Error.stackTraceLimit = 30;
const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
process.exitCode = /** @type {(argc: number, argv: number) => number} */ (instance.exports.main)(0, 0);
