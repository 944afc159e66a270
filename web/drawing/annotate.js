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
 * Whether it is proven that the move loses a game that was not lost, or draws one that was won.
 * @param {ReviewedMove} reviewed
 */
export function changesResult({ move, best, value, best_value, result, best_result, exact }) {
  if (move === best) return false;
  if (result === "loss") return best_result !== "loss";
  return exact && Math.sign(value) < Math.sign(best_value);
}

/**
 * What a move that is not the best does, as the rest of a sentence. The result matters more than the margin.
 * @param {ReviewedMove} reviewed
 */
export function describeCost(reviewed) {
  const { value, best_value, best_result, mark } = reviewed;
  if (changesResult(reviewed)) return value < 0 ? "loses the game" : "turns a win into a draw";
  if (best_result === "win") return "gives away a proven win";
  const losesLead = mark && best_value > 0 && value < 0;
  return `gives away ${formatLoss(reviewed)}${losesLead ? " and the lead" : ""}`;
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
  const sentences = [annotatePlayed(played, explained === played), annotateNext(next)];
  const concerned = explained?.reasons?.flatMap(({ places }) => places) ?? [];
  return { text: sentences.filter(Boolean).join("\n"), overlay: { notes: nextMoveNotes(next), concerned } };
}

/**
 * Says how good the move that was just played is.
 * @param {ReviewedMove | undefined} reviewed
 * @param {boolean} givesReasons
 */
function annotatePlayed(reviewed, givesReasons) {
  if (!reviewed || reviewed.move === "pass") return "";
  const { move, best, mark } = reviewed;
  if (reviewed.given) return `${move} was part of the set opening.`;
  const value = formatPlayedValue(reviewed) + (reviewed.exact ? ", proven" : "");
  if (!hasBetterMove(reviewed)) return `${move} was best (${value}).`;
  const marked = mark && !changesResult(reviewed) ? `is a ${mark} that ` : "";
  const why = givesReasons ? explain(reviewed) : "";
  return `${move} (${value}) ${marked}${describeCost(reviewed)}.${why} Better was ${best} (${formatBestValue(reviewed)}).`;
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
  const cost = changesResult(reviewed) ? `, which ${describeCost(reviewed)}` : "";
  const better = `Better is ${best} (${formatBestValue(reviewed)})${continuation}.`;
  return `Next comes ${played}${cost}.${explain(reviewed)} ${better}`;
}

/**
 * Notes that show the next move and its better alternative on the board, if there is one.
 * @param {ReviewedMove | undefined} reviewed
 * @returns {Map<string, Note>}
 */
function nextMoveNotes(reviewed) {
  if (!reviewed || !hasBetterMove(reviewed)) return new Map();
  const { move, best, mark, exact, result, best_result } = reviewed;
  /** @type {(text: string, classes: string, isProven: boolean, meaning: string) => Note} */
  const note = (text, classes, isProven, meaning) => ({
    text,
    className: isProven ? `${classes} proven` : classes,
    ariaLabel: `${meaning}, ${text}${isProven ? ", proven" : ""}`,
  });
  return new Map([
    [move, note(formatPlayedValue(reviewed), `played next ${mark ?? ""}`, exact || result !== null, "played next")],
    [best, note(formatBestValue(reviewed), "best", exact || best_result !== null, "better")],
  ]);
}
