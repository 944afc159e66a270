// Turns the moves of a review into sentences, symbols and notes on the board.

import { formatSigned } from "./format.js";

/** @import { Note, Reason, ReviewedMove } from "./types.js" */

/** A smaller loss would be shown as 0.0. */
export const MIN_SHOWN_LOSS = 0.05;
const MAX_SHOWN_LINE = 7;
/** A longer line is no help in following a reason. */
const MAX_REASON_LINE = 10;
const MARK_SYMBOLS = { mistake: "?", blunder: "??" };

/** @param {ReviewedMove} reviewed */
export function formatLoss({ loss, exact }) {
  return loss.toFixed(exact ? 0 : 1);
}

/** @param {ReviewedMove | undefined} reviewed */
export function markSymbol(reviewed) {
  return reviewed?.mark ? MARK_SYMBOLS[reviewed.mark] : "";
}

/** @param {ReviewedMove} reviewed */
function formatPlayedValue({ value, result, exact }) {
  return result ?? formatSigned(value, exact ? 0 : 1);
}

/** @param {ReviewedMove} reviewed */
function formatBestValue({ best_value, best_result, exact }) {
  return best_result ?? formatSigned(best_value, exact ? 0 : 1);
}

/** @param {ReviewedMove} reviewed */
function hasBetterMove({ move, best, loss, mark }) {
  return best !== move && (loss >= MIN_SHOWN_LOSS || mark !== null);
}

/**
 * The reasons for or against a move as a sentence after a space, with the line that shows them if that is not plain.
 * @param {{ move: string, reasons?: Reason[] }} explained
 */
export function explain({ move, reasons = [] }) {
  if (reasons.length === 0) return "";
  const lines = reasons.map(({ line }) => line).sort((a, b) => b.length - a.length);
  const longest = lines.find((line) => line[0] === move && line.length > 2 && line.length <= MAX_REASON_LINE);
  return ` It ${reasons.map(({ text }) => text).join(", and ")}${longest ? ` (${longest.join(" ")})` : ""}.`;
}

/**
 * What to say and to mark between two moves. Only one of them is explained, so that the marks go with the words: the
 * next one if it has reasons, and otherwise the one that was just played.
 * @param {ReviewedMove | undefined} played
 * @param {ReviewedMove | undefined} next
 */
export function annotatePosition(played, next) {
  const explained = next?.reasons?.length ? next : played;
  const why = explained ? explain(explained) : "";
  const sentences = [annotatePlayed(played) + (explained === played ? why : ""), annotateNext(next)];
  const concerned = explained?.reasons?.flatMap(({ places }) => places) ?? [];
  return { text: sentences.filter(Boolean).join("\n"), overlay: { notes: nextMoveNotes(next), concerned } };
}

/**
 * Says how good the move that was just played is.
 * @param {ReviewedMove | undefined} reviewed
 */
function annotatePlayed(reviewed) {
  if (!reviewed || reviewed.move === "pass") return "";
  const { move, best, mark } = reviewed;
  if (reviewed.given) return `${move} was given.`;
  const value = formatPlayedValue(reviewed) + (reviewed.exact ? ", proven" : "");
  if (!hasBetterMove(reviewed)) return `${move} was best (${value}).`;
  const marked = mark ? `is a ${mark}, and ` : "";
  return `${move} (${value}) ${marked}loses ${formatLoss(reviewed)} against ${best}.`;
}

/**
 * Names the better alternative to the next move, if there is one.
 * @param {ReviewedMove | undefined} reviewed
 */
function annotateNext(reviewed) {
  if (!reviewed || !hasBetterMove(reviewed)) return "";
  const { move, best, line } = reviewed;
  const played = `${move}${markSymbol(reviewed)} (${formatPlayedValue(reviewed)})`;
  const continuation = line.length > 1 ? `, and then ${line.slice(1, MAX_SHOWN_LINE).join(" ")}` : "";
  return `Next comes ${played}.${explain(reviewed)} Better is ${best} (${formatBestValue(reviewed)})${continuation}.`;
}

/**
 * Notes that show the next move and its better alternative on the board, if there is one.
 * @param {ReviewedMove | undefined} reviewed
 * @returns {Map<string, Note>}
 */
function nextMoveNotes(reviewed) {
  if (!reviewed || !hasBetterMove(reviewed)) return new Map();
  const played = formatPlayedValue(reviewed);
  const best = formatBestValue(reviewed);
  return new Map([
    [reviewed.move, { text: played, className: `played ${reviewed.mark ?? ""}`, ariaLabel: `played next, ${played}` }],
    [reviewed.best, { text: best, className: "best", ariaLabel: `better, ${best}` }],
  ]);
}
