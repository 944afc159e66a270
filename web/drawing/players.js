// The two players above the board: who they are, their score, and whose turn it is.

import { fill, make } from "./dom.js";
import { capitalised, counted } from "./describe.js";

/** @import { Frame, Variant } from "./types.js" */

/**
 * @param {Element} holder
 * @param {Variant} variant
 * @param {Frame} frame
 * @param {(string | null)[]} names
 * @param {Element[]} clocks
 */
export function drawPlayers(holder, variant, { score, turn }, names, clocks = []) {
  const player = (/** @type {string} */ side, /** @type {number} */ index) => {
    const facts = [names[index] && capitalised(side), turn === side && "to move"].filter(Boolean).join(", ");
    return make(
      "div",
      { class: `player ${turn === side ? "moving" : ""}` },
      make(
        "b",
        { class: `score ${side}`, role: "img", "aria-label": counted(score[index], variant.counter) },
        score[index],
      ),
      make(
        "span",
        { class: "who" },
        make("bdi", { title: names[index] }, names[index] || capitalised(side)),
        make("small", {}, facts),
      ),
      clocks[index],
    );
  };
  fill(holder, ...variant.sides.map(player));
}
