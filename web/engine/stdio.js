// Runs the engine on Node's stdin and stdout: `node stdio.js [bench]`. It is also the shortest example of the module.

import { createInterface } from "node:readline";

import { bench, start } from "./sowflip.js";

/** @param {string} line */
const onLine = (line) => process.stdout.write(`${line}\n`);

if (process.argv[2] === "bench") {
  await bench({ onLine });
} else {
  const engine = await start({ onLine });
  createInterface({ input: process.stdin }).on("line", engine.send).on("close", engine.end);
  await engine.closed;
  process.stdin.destroy();
}
