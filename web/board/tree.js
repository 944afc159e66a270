// Lines through the tree that the engine gives.

/** @import { Tree } from "./types.js" */

/**
 * The moves from the start to a node.
 * @param {Tree} tree
 * @param {number} index
 */
export function pathTo({ nodes }, index) {
  const moves = [];
  for (let node = nodes[index]; node.parent !== null; node = nodes[node.parent]) moves.push(String(node.move));
  return moves.reverse();
}

/**
 * All moves of the line that runs through the position on the board.
 * @param {Tree} tree
 */
export function currentLine(tree) {
  let end = tree.current;
  for (let next = tree.nodes[end].redo; next !== null; next = tree.nodes[end].redo) end = next;
  return pathTo(tree, end);
}

/**
 * The node of each move of a line, as far as the tree has it.
 * @param {Tree} tree
 * @param {string[]} moves
 */
export function nodesAlong({ nodes }, moves) {
  /** @type {number[]} */
  const found = [];
  for (const move of moves) {
    const child = nodes[found.at(-1) ?? 0].children.find((index) => nodes[index].move === move);
    if (child === undefined) break;
    found.push(child);
  }
  return found;
}

/** @type {(tree: Tree, moves: string[]) => boolean} */
export const hasLine = (tree, moves) => nodesAlong(tree, moves).length === moves.length;

/** @type {(one: string[], another: string[]) => boolean} */
export const isSameLine = (one, another) => one.join() === another.join();
