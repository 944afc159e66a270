// Draws the two players above the board: their names, their scores, and whose turn it is.

import { createElement, setChildren } from "./dom.js";
import { capitalise, formatCount } from "./format.js";

/** @import { Frame, Variant } from "./types.js" */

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
        createElement("bdi", { title: name }, name || capitalise(side)),
        createElement("small", {}, subtitle),
      ),
      clocks[index],
    );
  });
  setChildren(container, ...players);
}
