// Who plays which side, and the lists from which the user chooses an opponent. The engine supplies their entries.

import { createElement, setChildren } from "../drawing/dom.js";
import { capitalise } from "../drawing/format.js";

/** @import { GameData, Variant } from "./types.js" */

/** A child can beat this opponent. */
export const FIRST_OPPONENT = "rating 200";
export const STRONGEST_OPPONENT = "level 10";

/**
 * Returns 0 or 1. At the end of the game it is 0.
 * @param {GameData} data
 */
export function sideToMove({ variant, state }) {
  return Math.max(0, variant.sides.indexOf(state.turn ?? ""));
}

/**
 * Returns null if two people are playing.
 * @param {GameData} data
 */
export function engineStrength({ tree }) {
  return tree.play.seats.find((seat) => seat !== null) ?? null;
}

/**
 * If two people are playing, the user is taken to be the one to move.
 * @param {GameData} data
 */
export function userSide(data) {
  if (engineStrength(data) === null) return sideToMove(data);
  return Math.max(0, data.tree.play.seats.indexOf(null));
}

/**
 * Fills a list with a variant's opponents. The `chosen` one is added if the variant does not offer it.
 * @param {HTMLSelectElement} select
 * @param {Variant} variant
 * @param {string | null} chosen
 */
export function renderOpponents(select, { opponents }, chosen) {
  const entries = opponents.map(({ name, label }) => [name, `${capitalise(name)}, ${label}`]);
  if (chosen && !opponents.some(({ name }) => name === chosen)) entries.unshift([chosen, capitalise(chosen)]);
  entries.push(["", "Another person"]);
  // Replacing the entries would close a list that the user has open.
  const isUpToDate = entries.map(([, text]) => text).join("") === select.textContent;
  if (!isUpToDate) setChildren(select, ...entries.map(([value, text]) => createElement("option", { value }, text)));
  select.value = chosen ?? "";
}
