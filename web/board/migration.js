// Format 1 of what the browser keeps, which had the levels, the clocks and a forfeit beside the record.

import { newSitting, standAfter } from "./game.js";
import { hasLine } from "./tree.js";

/** @import { Ask, Kept, Sitting, Tree } from "./types.js" */

/**
 * @typedef {object} Format1
 * @property {string} record The whole tree, as a JSON string for `import`.
 * @property {string[]} moves Those up to the position on the board.
 * @property {Pick<Sitting, "tab" | "isTurned" | "practising" | "review"> & Play1} sitting
 */

/**
 * @typedef {object} Play1
 * @property {(number | null)[]} levels
 * @property {boolean} isOwn Whether the game was begun on the page.
 * @property {{ main: number, increment: number, left: number[] } | null} clock
 * @property {Forfeit | null} forfeit
 */

/** @typedef {{ winner: string, reason: "resign" | "time", moves: string }} Forfeit */

/**
 * @param {Ask} ask Of an engine whose game may be replaced.
 * @param {Format1} old
 * @returns {Promise<Kept>}
 */
export async function fromFormat1(ask, { record, moves, sitting }) {
  const { tab, isTurned, practising, review, levels, isOwn, clock, forfeit } = sitting;
  await ask(`import ${record}`);
  /** @type {Tree} */
  const tree = JSON.parse(await ask("tree"));
  if (forfeit) await enterForfeit(ask, tree, forfeit);
  await standAfter(ask, moves);
  // The command `seat` would rename the players.
  const snapshot = {
    ...JSON.parse(await ask("snapshot")),
    levels,
    clocks: clock,
    retractable: isOwn || tree.winner === null,
  };
  return {
    format: 2,
    snapshot: JSON.stringify(snapshot),
    unreported: 0,
    sitting: newSitting({ tab, isTurned, practising, review }),
  };
}

/**
 * The record lacks the forfeit if the game was imported or reviewed. It ends the game, or else only its variation.
 * @param {Ask} ask
 * @param {Tree} tree
 * @param {Forfeit} forfeit
 */
async function enterForfeit(ask, tree, { winner, reason, moves }) {
  const line = moves.split(" ").filter(Boolean);
  if (!hasLine(tree, line)) return;
  await standAfter(ask, line);
  await ask("goon");
  const hasFirstWon = ["black", "south"].includes(winner);
  if (tree.winner === null) {
    await ask(`resign ${hasFirstWon ? "w" : "b"} ${reason === "time" ? "time" : ""}`);
  } else if (reason === "time") {
    await ask("clock 1");
    await ask("elapse 1");
  } else {
    await ask(hasFirstWon ? "seat 1 person" : "seat person 1");
    await ask("resign");
  }
}
