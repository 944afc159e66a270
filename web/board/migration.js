// Converts a saved game from format 1 to format 2. Format 1 stored the levels, the clocks and a forfeit beside the
// record. In format 2 they are part of the engine's snapshot.

import { goToLine } from "./commands.js";
import { createUiState } from "./game.js";
import { hasLine } from "./tree.js";

/** @import { Review, SavedGame, Send, Tab, Tree } from "./types.js" */

/**
 * @typedef {object} Format1Game
 * @property {string} record The whole tree, as a JSON string for `import`.
 * @property {string[]} moves The moves up to the position on the board.
 * @property {Format1State} sitting
 */

/**
 * @typedef {object} Format1State
 * @property {Tab} tab
 * @property {boolean} isTurned
 * @property {string | null} practising
 * @property {Review | null} review
 * @property {(number | null)[]} levels
 * @property {boolean} isOwn Whether the game was started on the page, and not imported.
 * @property {{ main: number, increment: number, left: number[] } | null} clock
 * @property {Forfeit | null} forfeit
 */

/** @typedef {{ winner: string, reason: "resign" | "time", moves: string }} Forfeit */

/**
 * @param {Send} send The game of this engine is replaced.
 * @param {Format1Game} old
 * @returns {Promise<SavedGame>}
 */
export async function migrateFormat1(send, { record, moves, sitting }) {
  const { tab, isTurned, practising, review, levels, isOwn, clock, forfeit } = sitting;
  await send(`import ${record}`);
  /** @type {Tree} */
  const tree = JSON.parse(await send("tree"));
  if (forfeit) await replayForfeit(send, tree, forfeit);
  await goToLine(send, moves);
  // The levels go straight into the snapshot, because the command `seat` would also rename the players.
  const snapshot = {
    ...JSON.parse(await send("snapshot")),
    levels,
    clocks: clock,
    retractable: isOwn || tree.winner === null,
  };
  const ui = createUiState({ tab, isRotated: isTurned, practiceSide: practising, review });
  return { format: 2, snapshot: JSON.stringify(snapshot), unreportedSeconds: 0, ui };
}

/**
 * Format 1 left a forfeit out of the record if the game was imported or reviewed. If the game has no result, the
 * forfeit becomes its result. Otherwise the forfeit ends only its own variation.
 * @param {Send} send
 * @param {Tree} tree
 * @param {Forfeit} forfeit
 */
async function replayForfeit(send, tree, { winner, reason, moves }) {
  const line = moves.split(" ").filter(Boolean);
  if (!hasLine(tree, line)) return;
  await goToLine(send, line);
  await send("goon");
  const hasFirstPlayerWon = ["black", "south"].includes(winner);
  if (tree.winner === null) {
    await send(`resign ${hasFirstPlayerWon ? "w" : "b"} ${reason === "time" ? "time" : ""}`);
  } else if (reason === "time") {
    // The mover gets one second, and uses it up.
    await send("clock 1");
    await send("elapse 1");
  } else {
    // `resign` without a side resigns for the person who plays the engine, so the loser is seated as that person.
    await send(hasFirstPlayerWon ? "seat 1 person" : "seat person 1");
    await send("resign");
  }
}
