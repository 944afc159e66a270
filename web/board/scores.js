// Formats the scores of moves, so that a proven score can be told from an estimate.

import { formatSigned } from "../drawing/format.js";

/** @import { Note } from "../drawing/types.js" */
/** @import { ScoredMove } from "./types.js" */

/** @param {ScoredMove} scored */
export function formatScore({ score, proof, result }) {
  if (proof === "exact") return formatSigned(score, 0);
  if (result) return result;
  if (proof === "at-least") return `≥${formatSigned(score, 0)}`;
  if (proof === "at-most") return `≤${formatSigned(score, 0)}`;
  // A square has room for two digits, so an estimate that rounds to 10 or more loses its decimal.
  return formatSigned(score, Math.abs(score) < 9.95 ? 1 : 0);
}

/** @param {ScoredMove} scored */
export function isProven({ proof, result }) {
  return proof !== null || result !== null;
}

/**
 * Notes that show each move's score on the board.
 * @param {ScoredMove[]} moves The best comes first.
 * @param {boolean} highlightsBest
 */
export function scoreNotes(moves, highlightsBest = true) {
  /** @type {Map<string, Note>} */
  const notes = new Map();
  for (const scored of moves) {
    const text = formatScore(scored);
    const tags = [];
    if (isProven(scored)) tags.push("proven");
    if (highlightsBest && scored.score === moves[0].score) tags.push("best");
    notes.set(scored.move, { text, className: tags.join(" "), ariaLabel: [text, ...tags].join(", ") });
  }
  return notes;
}
