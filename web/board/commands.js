// Commands that several modules send.

/** @import { Send } from "./types.js" */

/**
 * @param {Send} send
 * @param {string[]} moves
 */
export async function playMoves(send, moves) {
  if (moves.length > 0) await send(`playmoves ${moves.join(" ")}`);
}

/**
 * Goes to the position that these moves reach from the start of the game.
 * @param {Send} send
 * @param {string[]} moves
 */
export async function goToLine(send, moves) {
  await Promise.all([send("goto 0"), playMoves(send, moves)]);
}

/**
 * @param {Send} send
 * @param {number} userSide 0 or 1.
 * @param {string | null} strength The opponent's, such as "level 3", or null for another person.
 */
export function setPlayers(send, userSide, strength) {
  const opponent = strength ?? "person";
  return send(userSide === 0 ? `seat person ${opponent}` : `seat ${opponent} person`);
}

/**
 * Runs a task that replaces the engine's game, and then puts that game back.
 * @template T
 * @param {Send} send
 * @param {() => Promise<T>} task
 */
export async function withGameRestored(send, task) {
  const snapshot = await send("snapshot");
  try {
    return await task();
  } finally {
    await send(`restore ${snapshot}`);
  }
}
