// How a move's value is written, so that a proof never looks like a guess.

import { signed } from "../drawing/describe.js";

/** @import { Note } from "../drawing/types.js" */
/** @import { Valued } from "./types.js" */

/** @param {Valued} valued */
export function written({ score, proof, result }) {
  if (proof === "exact") return signed(score, 0);
  if (result) return result;
  return proof ? (proof === "at-least" ? "≥" : "≤") + signed(score, 0) : signed(score, Math.abs(score) < 9.95 ? 1 : 0);
}

/** @param {Valued} valued */
export const isProven = ({ proof, result }) => proof !== null || result !== null;

/**
 * @param {Valued[]} moves Best first.
 * @param {boolean} marksBest
 * @returns {Map<string, Note>}
 */
export function valueNotes(moves, marksBest = true) {
  const note = (/** @type {Valued} */ valued) => {
    const marks = [isProven(valued) && "proven", marksBest && valued.score === moves[0].score && "best"].filter(
      Boolean,
    );
    return { text: written(valued), style: marks.join(" "), spoken: [written(valued), ...marks].join(", ") };
  };
  return new Map(moves.map((valued) => [valued.move, note(valued)]));
}
