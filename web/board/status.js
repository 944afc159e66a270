// What the page says about the game: who plays, what has just happened, and how the game has ended for the user.

import { describeMove, describeOutcome } from "../drawing/describe.js";
import { capitalise } from "../drawing/format.js";
import { engineStrength, userSide } from "./opponents.js";
import { isOnMainLine } from "./tree.js";

/** @import { Outcome } from "../drawing/types.js" */
/** @import { GameData, UiState } from "./types.js" */

const ENGINE_NAME = "Sowflip";

/**
 * A finished game keeps its players, whoever sits at the board now.
 * @param {GameData} data
 */
function showsFinishedGame({ tree }) {
  return tree.winner !== null && !tree.play.live && isOnMainLine(tree);
}

/**
 * The side that the page calls "you". It is null between two people, and in other people's games.
 * @param {GameData} data
 * @param {UiState} ui
 */
export function ownSide(data, { tab, practiceSide }) {
  const { variant, tree } = data;
  if (tab === "practice" && practiceSide) return practiceSide;
  if (engineStrength(data) === null) return null;
  if (!showsFinishedGame(data)) return variant.sides[userSide(data)];
  const engine = tree.players.findIndex((name) => name?.startsWith(ENGINE_NAME));
  return engine >= 0 && tree.players[1 - engine] === null ? variant.sides[1 - engine] : null;
}

/**
 * @param {GameData} data
 * @param {UiState} ui
 */
export function playerNames(data, ui) {
  const { players, play } = data.tree;
  const own = ownSide(data, ui);
  return data.variant.sides.map((side, index) => {
    if (side === own) return "You";
    const seat = showsFinishedGame(data) ? null : play.seats[index];
    return seat ? `${ENGINE_NAME} ${seat}` : players[index];
  });
}

/**
 * The result in two words, and the class that colours it.
 * @param {Outcome} outcome
 * @param {string | null} own The user's side.
 */
export function summariseResult({ winner }, own) {
  if (!winner || winner === "draw") return { text: own ? "You drew" : "Draw", tone: "unsure" };
  if (!own) return { text: `${capitalise(winner)} won`, tone: "unsure" };
  return winner === own ? { text: "You won", tone: "good" } : { text: "You lost", tone: "bad" };
}

/**
 * A turn of Kalah can have several moves. All but the last end in the store, and so capture nothing.
 * @param {GameData} data
 */
export function describeTurn({ variant, state, tree, scoreBefore }) {
  if (!state.last) return "";
  const moves = [];
  for (let node = tree.nodes[tree.current]; node.side === state.last.side; node = tree.nodes[node.parent ?? 0]) {
    moves.unshift(node.move);
  }
  return describeMove(variant, { ...state, last: { ...state.last, move: moves.join(", then ") } }, scoreBefore);
}

/** @param {GameData} data */
export function describeOutlook({ variant, state, outcome }) {
  if (outcome) return describeOutcome(variant, state, outcome);
  const mover = capitalise(state.turn ?? "");
  return state.legal[0] === "pass" ? `${mover} has no move, and must pass.` : `${mover} to move.`;
}
