// Words that describe a variant, a move or the end of a game.

import { capitalise, formatCount, formatList } from "./format.js";

/** @import { Frame, LastMove, Outcome, Variant } from "./types.js" */

/** @type {Record<string, string>} */
const GAME_NAMES = {
  othello: "Othello 8×8",
  othello4: "Othello 4×4",
  othello6: "Othello 6×6",
  othello10: "Othello 10×10",
  abapa: "Oware Abapa",
};

/** @type {Record<string, string>} */
const HOUSE_RULE_NAMES = {
  "slam=void": "a grand slam takes nothing",
  "slam=avoid": "a grand slam is forbidden",
  "slam=capture": "a grand slam captures",
  "slam=forfeit": "a grand slam forfeits the rest",
  "slam=spare": "a grand slam spares one pit",
  "cycle=own": "a repetition gives each their row",
  "cycle=none": "a repetition gives nobody the rest",
  "capture=standard": "no empty captures",
  "capture=empty": "empty captures count",
};

/**
 * A house rule in a few plain words, in lower case.
 * @param {string} rule For example "slam".
 * @param {string} value For example "spare".
 */
export function describeHouseRule(rule, value) {
  if (rule === "seeds") return `${formatCount(Number(value), "seed")} a pit`;
  return HOUSE_RULE_NAMES[`${rule}=${value}`] ?? `${rule}: ${value}`;
}

/**
 * A variant in plain words: "Oware (a grand slam spares one pit)" for "oware:slam=spare".
 * @param {string} name Its name in the protocol.
 */
export function describeVariant(name) {
  const [base, options] = name.split(":");
  const game = GAME_NAMES[base] ?? capitalise(base);
  if (!options) return game;
  const settings = options.split(",").map((option) => option.split("="));
  return `${game} (${settings.map(([rule, value]) => describeHouseRule(rule, value)).join("; ")})`;
}

/**
 * @param {Variant} variant
 * @param {Frame} frame The position after the move.
 * @param {number[] | undefined} scoreBefore
 */
export function describeMove(variant, { last, score }, scoreBefore) {
  if (!last) return "";
  const mover = capitalise(last.side);
  if (last.move === "pass") return `${mover} had no move, and passed.`;

  const actions = [`played ${last.move}`];
  if (last.captured?.length) {
    const side = variant.sides.indexOf(last.side);
    const seeds = scoreBefore ? formatCount(capturedSeeds(last, score[side] - scoreBefore[side]), "seed") : "the seeds";
    actions.push(`captured ${seeds} from ${formatList(last.captured)}`);
  }
  if (last.again) actions.push("moves again");

  const sentences = [`${mover} ${formatList(actions)}.`];
  if (last.spared) sentences.push(`That is a grand slam, so the seeds in ${formatList(last.spared)} stay.`);
  if (last.swept?.length) {
    const shares = last.swept.map(({ side, seeds }) => `${capitalise(side)} gets ${formatCount(seeds, "seed")}`);
    sentences.push(`Of what was left, ${formatList(shares)}.`);
  }
  return sentences.join(" ");
}

/**
 * The mover's gain also includes seeds that were sown into the store or collected at the end of the game.
 * @param {LastMove} last
 * @param {number} gain How much the mover's score rose.
 */
function capturedSeeds({ side, sown, swept }, gain) {
  const sownIntoStore = sown?.filter((place) => place === "store").length ?? 0;
  const collected = swept?.find((sweep) => sweep.side === side)?.seeds ?? 0;
  return gain - sownIntoStore - collected;
}

/**
 * Says who won, and why the game ended.
 * @param {Variant} variant
 * @param {Frame} frame
 * @param {Outcome} outcome
 */
export function describeOutcome(variant, { score, position }, { winner, reason }) {
  const loser = capitalise(variant.sides.find((side) => side !== winner) ?? "");
  /** @type {Record<string, string>} */
  const reasonsByRule = {
    "no-moves": describeNoMoves(variant, position),
    majority: "that is more than half of the seeds",
    repetition: "a position was repeated",
  };
  /** @type {Record<string, string>} */
  const otherReasons = {
    resign: `${loser} resigned`,
    time: `${loser} ran out of time`,
    crash: `${loser}'s engine crashed`,
    "illegal-move": `${loser} made an illegal move`,
    adjudicated: "the referee decided it",
  };
  const result = winner === "draw" || !winner ? "A draw" : `${capitalise(winner)} wins`;
  const reasonByRule = reasonsByRule[reason ?? ""];
  if (reasonByRule) return `${result}, ${Math.max(...score)}–${Math.min(...score)}: ${reasonByRule}.`;
  return `${result}: ${otherReasons[reason ?? ""] ?? "the record says so"}.`;
}

/**
 * @param {Variant} variant
 * @param {string} position
 */
function describeNoMoves({ game }, position) {
  if (game === "Othello") return position.includes("-") ? "neither side can move" : "the board is full";
  if (game === "Kalah") return "a row is empty";
  return "the player to move has no legal move";
}
