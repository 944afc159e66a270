// The rules of each game, as short lessons. An example gives only a position and a move. The engine plays the move, so
// the picture follows the house rules.

/** @import { Variant } from "./types.js" */

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} text
 * @property {{ position: string, move?: string }} [example]
 */

/**
 * @typedef {object} Course
 * @property {string} aim
 * @property {string} exampleVariant The variant in which the examples are played.
 * @property {Lesson[]} lessons
 */

const GRAND_SLAM = "A grand slam is a move that would capture all of your opponent’s seeds.";
const REPETITION = "If a position comes up again, the game ends,";
const LONE_SEED = "If your last seed lands in an empty pit of yours with nothing opposite,";

/** @type {Record<string, string>} */
const HOUSE_RULE_TEXTS = {
  "slam=void": `${GRAND_SLAM} You may play it, but it takes nothing.`,
  "slam=avoid": `${GRAND_SLAM} You may play it only if you have no other move, and then it captures.`,
  "slam=capture": `${GRAND_SLAM} It captures as usual, and leaves your opponent without a move.`,
  "slam=forfeit": `${GRAND_SLAM} It captures, but unless that wins, your opponent gets all that is left.`,
  "slam=spare": `${GRAND_SLAM} It captures all but the last pit of the run, counting back.`,
  "cycle=own": `${REPETITION} and each side takes the seeds in its own row.`,
  "cycle=none": `${REPETITION} and the seeds on the board count for nobody.`,
  "capture=standard": `${LONE_SEED} it stays there.`,
  "capture=empty": `${LONE_SEED} it still goes to your store.`,
};

/**
 * It is empty for a rule whose name says it all.
 * @param {string} rule
 * @param {string} value
 */
export function explainHouseRule(rule, value) {
  return HOUSE_RULE_TEXTS[`${rule}=${value}`] ?? "";
}

/**
 * @param {Variant} variant
 * @param {string} rule
 */
function chosenValue({ options }, rule) {
  return options.find(({ name }) => name === rule)?.value ?? "";
}

/**
 * The two kinds of Oware differ only in this.
 * @param {Variant} variant
 */
function explainNoMove({ name }) {
  return name.startsWith("abapa")
    ? "If you cannot move, the game ends, and each side takes the seeds in its own row, as in tournaments."
    : "If you cannot move, the game ends, and your opponent takes all the seeds that are left.";
}

/**
 * What tells a game from its neighbour in the list, if its name does not.
 * @param {Variant} variant
 */
export function describeGame(variant) {
  return variant.game === "Oware" ? explainNoMove(variant) : "";
}

/** @returns {Course} */
function teachOthello() {
  return {
    aim: "End the game with more discs than your opponent. Black starts.",
    exampleVariant: "othello4",
    lessons: [
      {
        title: "Trap and flip",
        text: "Put a disc so that a line of your opponent’s discs lies between it and another of yours. They all flip.",
        example: { position: "----XOO--XO----- X", move: "d2" },
      },
      {
        title: "Every direction counts",
        text: "Lines run across, down and diagonally. One move flips every line that it traps.",
        example: { position: "X-X-OO---OOX---O X", move: "a3" },
      },
      {
        title: "Passing",
        text: "Every move must flip a disc. If you have no such move, you pass. You may not pass otherwise.",
        example: { position: "OXX-OX--O------- X" },
      },
      {
        title: "The end",
        text: "When neither side can move, the discs are counted.",
        example: { position: "XXXXXXOOXXO-XOOO X", move: "d3" },
      },
    ],
  };
}

/**
 * @param {Variant} variant
 * @returns {Course}
 */
function teachOware(variant) {
  return {
    aim: "Capture 25 of the 48 seeds to win. Each side owns one row of pits, and South starts.",
    exampleVariant: variant.name,
    lessons: [
      {
        title: "Sowing",
        text: "Lift the seeds from one of your pits, and drop one into each pit that follows, counter-clockwise. Skip the pit that you emptied.",
        example: { position: variant.start, move: "D" },
      },
      {
        title: "Capturing",
        text: "If your last seed makes 2 or 3 in your opponent’s row, you capture them. You also capture the unbroken run of 2s and 3s just before it in that row.",
        example: { position: "1-2-0-3-0-4-4-1-2-1-3-2-13-12-S", move: "F" },
      },
      {
        title: "The grand slam",
        text: explainHouseRule("slam", chosenValue(variant, "slam")),
        example: { position: "2-1-0-3-0-2-1-2-0-0-0-0-17-20-S", move: "F" },
      },
      {
        title: "Feeding",
        text: "If your opponent has no seeds, you must give some. Here only E reaches the other row.",
        example: { position: "1-0-2-0-3-0-0-0-0-0-0-0-21-21-S", move: "E" },
      },
      {
        title: "No move",
        text: `${explainNoMove(variant)} Here North has no move that feeds South.`,
        example: { position: "0-0-0-0-0-1-0-2-1-0-0-0-23-21-S", move: "F" },
      },
      { title: "Going in circles", text: explainHouseRule("cycle", chosenValue(variant, "cycle")) },
    ],
  };
}

/**
 * @param {Variant} variant
 * @returns {Course}
 */
function teachKalah(variant) {
  const capture = chosenValue(variant, "capture");
  return {
    aim: `Get most of the ${variant.top_score} seeds into your store. Each side owns one row of pits and the store at its end. South starts.`,
    // The examples have 48 seeds, however many the game has.
    exampleVariant: `kalah:capture=${capture}`,
    lessons: [
      {
        title: "Sowing",
        text: "Lift the seeds from one of your pits, and drop one into each pit that follows, counter-clockwise. Sow into your own store, but skip your opponent’s.",
        example: { position: "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", move: "E" },
      },
      {
        title: "Another turn",
        text: "If your last seed lands in your store, you move again.",
        example: { position: "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S", move: "C" },
      },
      {
        title: "Capturing",
        text: "If your last seed lands in an empty pit of yours, it goes to your store with the seeds opposite.",
        example: { position: "1-2-0-0-3-1-2-3-5-1-0-2-14-14-S", move: "B" },
      },
      {
        title: "Nothing opposite",
        text: explainHouseRule("capture", capture),
        example: { position: "1-0-0-2-3-1-2-3-5-2-0-1-14-14-S", move: "A" },
      },
      {
        title: "The end",
        text: "When either row is empty, each side stores the seeds in its own row, and the stores are counted.",
        example: { position: "0-0-0-0-0-2-1-0-2-0-1-0-24-18-S", move: "F" },
      },
    ],
  };
}

/** @type {Record<string, (variant: Variant) => Course>} */
const TEACHERS = { Othello: teachOthello, Oware: teachOware, Kalah: teachKalah };

/**
 * A game without lessons gets the engine's summary of its rules.
 * @param {Variant} variant
 * @returns {Course}
 */
export function getCourse(variant) {
  return TEACHERS[variant.game]?.(variant) ?? { aim: variant.rules, exampleVariant: variant.name, lessons: [] };
}
