// Moves, endings and values in plain words.

/** @import { Ending, Frame, Judged, Note, Variant } from "./types.js" */

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const listed = (/** @type {string[]} */ words) => new Intl.ListFormat("en-GB").format(words);

/** @type {(value: number, decimals: number) => string} */
export function signed(value, decimals) {
  const digits = Math.abs(value).toFixed(decimals);
  return (Number(digits) === 0 ? "" : value < 0 ? "−" : "+") + digits;
}

/**
 * What the last move did.
 * @param {Variant} variant
 * @param {Frame} frame
 * @param {number[] | undefined} scoreBefore
 */
export function tellMove(variant, { last, score }, scoreBefore) {
  if (!last) return "";
  const [mover, side] = [capitalised(last.side), variant.sides.indexOf(last.side)];
  if (last.move === "pass") return `${mover} had no move, and passed.`;
  const swept = last.swept ?? [];
  const deeds = [`played ${last.move}`];
  if (last.captured?.length) {
    const uncaptured =
      (swept.find((sweep) => sweep.side === last.side)?.seeds ?? 0) +
      (last.sown ?? []).filter((place) => place === "store").length;
    const seeds = scoreBefore ? counted(score[side] - scoreBefore[side] - uncaptured, "seed") : "the seeds";
    deeds.push(`captured ${seeds} from ${listed(last.captured)}`);
  }
  if (last.again) deeds.push("moves again");
  return [
    `${mover} ${listed(deeds)}.`,
    last.spared && `That is a grand slam, so the seeds in ${listed(last.spared)} stay.`,
    swept.length > 0 &&
      `Of what was left, ${listed(swept.map((sweep) => `${capitalised(sweep.side)} gets ${counted(sweep.seeds, "seed")}`))}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * Who won, and why the game ended.
 * @param {Variant} variant
 * @param {Frame} frame
 * @param {Ending} ending
 */
export function tellEnding(variant, { score, position }, { winner, reason }) {
  const loser = capitalised(variant.sides.find((side) => side !== winner) ?? "");
  const stuck = {
    Othello: position.includes("-") ? "neither side can move" : "the board is full",
    Kalah: "a row is empty",
  };
  /** @type {Record<string, string>} */
  const onBoard = {
    "no-moves": stuck[/** @type {keyof stuck} */ (variant.game)] ?? "the player to move has no legal move",
    majority: "that is more than half of the seeds",
    repetition: "a position was repeated",
  };
  /** @type {Record<string, string>} */
  const offBoard = {
    resign: `${loser} resigned`,
    time: `${loser} ran out of time`,
    crash: `${loser}'s engine crashed`,
    "illegal-move": `${loser} made an illegal move`,
    adjudicated: "the referee decided it",
  };
  const verdict = winner === "draw" || !winner ? "A draw" : `${capitalised(winner)} wins`;
  const why = onBoard[reason ?? ""];
  if (why) return `${verdict}, ${Math.max(...score)}–${Math.min(...score)}: ${why}.`;
  return `${verdict}: ${offBoard[reason ?? ""] ?? "the record says so"}.`;
}

/** @type {(value: number, result: string | null, isExact: boolean) => string} */
const worth = (value, result, isExact) => result ?? signed(value, isExact ? 0 : 1);

/** @param {Judged} judged */
export const lossOf = ({ loss, exact }) => loss.toFixed(exact ? 0 : 1);

/** @param {Judged | undefined} judged */
export const suffix = (judged) => (judged?.mark ? { mistake: "?", blunder: "??" }[judged.mark] : "");

/** A loss that would be written as 0.0 is not worth a word. */
const hasBetter = (/** @type {Judged} */ judged) =>
  judged.best !== judged.move && (judged.loss >= 0.05 || judged.mark !== null);

/**
 * The verdict on the move that was just played.
 * @param {Judged | undefined} judged
 */
export function tellPlayed(judged) {
  if (!judged || judged.move === "pass") return "";
  if (judged.given) return `${judged.move} was given.`;
  const value = `${worth(judged.value, judged.result, judged.exact)}${judged.exact ? ", proven" : ""}`;
  if (!hasBetter(judged)) return `${judged.move} was best (${value}).`;
  return `${judged.move} (${value}) ${judged.mark ? `is a ${judged.mark}, and ` : ""}loses ${lossOf(judged)} against ${judged.best}.`;
}

/**
 * The choice that the mover is about to get wrong.
 * @param {Judged | undefined} judged
 */
export function tellChoice(judged) {
  if (!judged || !hasBetter(judged)) return "";
  const played = `${judged.move}${suffix(judged)} (${worth(judged.value, judged.result, judged.exact)})`;
  const line = judged.line.length > 1 ? `, and then ${judged.line.slice(1, 7).join(" ")}` : "";
  return `Next comes ${played}. Better is ${judged.best} (${worth(judged.best_value, judged.best_result, judged.exact)})${line}.`;
}

/**
 * The same choice, for the board on which it is made.
 * @param {Judged | undefined} judged
 * @returns {Map<string, Note>}
 */
export function choiceNotes(judged) {
  if (!judged || !hasBetter(judged)) return new Map();
  const [played, best] = [
    worth(judged.value, judged.result, judged.exact),
    worth(judged.best_value, judged.best_result, judged.exact),
  ];
  return new Map([
    [judged.move, { text: played, style: `played ${judged.mark ?? ""}`, spoken: `played next, ${played}` }],
    [judged.best, { text: best, style: "best", spoken: `better, ${best}` }],
  ]);
}
