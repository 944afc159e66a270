// Draws the two players above the board: their names, their scores, and whose turn it is.

import { createElement, setChildren } from "./dom.js";
import { capitalise, formatCount } from "./format.js";

/** @import { Frame, Variant } from "./types.js" */

/** A longer name is set in smaller letters. */
const MAX_SHORT_NAME = 20;
/** Two names differ early enough if they share fewer letters than this. */
const MIN_SHARED_LETTERS = 10;
/** A name is split at the start of a word, if one is this near to the first difference. */
const MAX_LETTERS_BACK = 6;

/**
 * Two builds of an engine may differ only late in their names. Such a name is split just before the difference, so that
 * each part is cut short on its own, and the difference is always seen.
 * @param {string} name
 * @param {string} otherName
 */
function splitAtDifference(name, otherName) {
  const [letters, otherLetters] = [[...name], [...otherName]];
  const shared = letters.findIndex((letter, index) => letter !== otherLetters[index]);
  if (shared < MIN_SHARED_LETTERS) return [name];
  const wordStart = 1 + letters.slice(0, shared).findLastIndex((letter) => /[^\p{L}\p{N}]/u.test(letter));
  const split = Math.max(wordStart, shared - MAX_LETTERS_BACK);
  const parts = [letters.slice(0, split), letters.slice(split)];
  return parts.map((part) => createElement("span", {}, part.join("")));
}

/**
 * @param {Element} container
 * @param {Variant} variant
 * @param {Frame} frame
 * @param {(string | null)[]} names
 * @param {Element[]} clocks
 */
export function renderPlayers(container, variant, { score, turn }, names, clocks = []) {
  const players = variant.sides.map((side, index) => {
    const name = names[index];
    const shownName = name || capitalise(side);
    const nameParts = splitAtDifference(shownName, names[1 - index] ?? "");
    const isToMove = turn === side;
    const scoreLabel = formatCount(score[index], variant.counter);
    // A player without a name is called by the side, so the subtitle need not repeat it.
    const subtitle = [name && capitalise(side), isToMove && "to move"].filter(Boolean).join(", ");
    return createElement(
      "div",
      { class: `player ${isToMove ? "to-move" : ""}` },
      createElement("b", { class: `score ${side}`, role: "img", "aria-label": scoreLabel }, score[index]),
      createElement(
        "span",
        { class: "name" },
        createElement("bdi", { title: name, class: shownName.length > MAX_SHORT_NAME && "long" }, ...nameParts),
        createElement("small", {}, subtitle),
      ),
      clocks[index],
    );
  });
  setChildren(container, ...players);
}
