// Formats the scores of moves, so that a proven score can be told from an estimate.

import { formatPercent, formatSigned } from "../drawing/format.js";

/** @import { Note } from "../drawing/types.js" */
/** @import { Prediction, ScoredMove } from "./types.js" */

/** A trap is a move that people play at least this often, and that loses a sixteenth of all discs or seeds. */
const TRAP_PROBABILITY = 0.1;
const TRAP_LOSS_SHARE = 1 / 16;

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

/**
 * The moves that are both tempting and bad, likeliest first.
 * @param {Prediction} prediction
 * @param {ScoredMove[]} scored The best comes first.
 * @param {number} topScore
 */
export function findTraps(prediction, scored, topScore) {
  return prediction.moves.flatMap(({ move, probability }) => {
    const loss = scored[0]?.score - (scored.find((line) => line.move === move)?.score ?? Infinity);
    return probability >= TRAP_PROBABILITY && loss >= topScore * TRAP_LOSS_SHARE ? [{ move, probability, loss }] : [];
  });
}

/**
 * Notes that show how likely a person is to play each move, and mark the best move and the traps.
 * @param {Prediction} prediction
 * @param {string | undefined} best
 * @param {{ move: string }[]} traps
 */
export function likelihoodNotes(prediction, best, traps) {
  /** @type {Map<string, Note>} */
  const notes = new Map();
  for (const { move, probability } of prediction.moves) {
    const text = formatPercent(probability);
    const note = { text, className: "", ariaLabel: `${text} likely` };
    if (move === best) Object.assign(note, { className: "best", ariaLabel: `${note.ariaLabel}, best` });
    if (traps.some((trap) => trap.move === move)) {
      Object.assign(note, { className: "played blunder", ariaLabel: `${note.ariaLabel}, a trap` });
    }
    notes.set(move, note);
  }
  return notes;
}
