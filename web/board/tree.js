// Helpers for the game tree. A node is an index into `tree.nodes`, and a line is a list of moves from the start.

/** @import { Tree } from "./types.js" */

/**
 * The line that leads to a node.
 * @param {Tree} tree
 * @param {number} index
 */
export function pathTo({ nodes }, index) {
  const moves = [];
  let node = nodes[index];
  while (node.parent !== null) {
    moves.push(String(node.move));
    node = nodes[node.parent];
  }
  return moves.reverse();
}

/**
 * The line that passes through the position on the board, and continues as far as the user can step forward.
 * @param {Tree} tree
 */
export function currentLine(tree) {
  let node = tree.current;
  while (true) {
    const { redo } = tree.nodes[node];
    if (redo === null) return pathTo(tree, node);
    node = redo;
  }
}

/**
 * The node of each move of a line, up to the first move that is not in the tree.
 * @param {Tree} tree
 * @param {string[]} moves
 */
export function nodesAlong({ nodes }, moves) {
  const found = [];
  let parent = 0;
  for (const move of moves) {
    const child = nodes[parent].children.find((index) => nodes[index].move === move);
    if (child === undefined) break;
    found.push(child);
    parent = child;
  }
  return found;
}

/**
 * @param {Tree} tree
 * @param {string[]} moves
 */
export function hasLine(tree, moves) {
  return nodesAlong(tree, moves).length === moves.length;
}

/**
 * Whether the position on the board belongs to the game itself, and not to a variation.
 * @param {Tree} tree
 */
export function isOnMainLine(tree) {
  const moves = pathTo(tree, tree.current);
  return isSameLine(pathTo(tree, tree.end).slice(0, moves.length), moves);
}

/**
 * @param {string[]} a
 * @param {string[]} b
 */
export function isSameLine(a, b) {
  return a.join() === b.join();
}

/**
 * The line that a review covers.
 * @param {{ move: string }[]} reviewedMoves
 */
export function lineOf(reviewedMoves) {
  return reviewedMoves.map(({ move }) => move);
}
