// The list of moves, with variations and comments, and the buttons that edit it.

import { button, byId, fill, make, reveal } from "../drawing/dom.js";
import { lossOf, suffix } from "../drawing/describe.js";
import { isFinished } from "./game.js";
import { nodesAlong, pathTo } from "./tree.js";

/** @import { Judged } from "../drawing/types.js" */
/** @import { Table } from "./game.js" */
/** @import { Tree, View } from "./types.js" */

/** Variations within variations are set in this far, and no further. */
const DEEPEST_INDENT = 4;

/**
 * The review's judgement of each node that lies on its line.
 * @param {Tree} tree
 * @param {Judged[]} review
 */
function judgedNodes(tree, review) {
  return new Map(
    nodesAlong(
      tree,
      review.map(({ move }) => move),
    ).map((node, index) => [node, review[index]]),
  );
}

export class MoveList {
  #table;
  /** What the list was made from. Stepping through a game changes none of it. */
  #source = "";

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    byId("promote").onclick = () =>
      table.change(
        (ask) => ask("promote"),
        () => isFinished(table.view),
      );
    byId("delete").onclick = () =>
      table.change(
        (ask) => ask("delete"),
        () => true,
      );
  }

  /** @param {View} view */
  show({ tree }) {
    const [list, review, here] = [byId("moves"), this.#table.sitting.review?.moves ?? [], tree.nodes[tree.current]];
    const hadFocus = list.contains(document.activeElement);
    const source = JSON.stringify([
      tree.nodes.map(({ move, comment, children }) => [move, comment, children]),
      tree.end,
      review,
    ]);
    if (source !== this.#source) this.#draw(tree, judgedNodes(tree, review));
    this.#source = source;

    // The list is one stop for Tab, and the arrow keys move within it.
    for (const entry of list.querySelectorAll("button")) {
      const isCurrent = entry.dataset.node === String(tree.current);
      entry.setAttribute("aria-current", String(isCurrent));
      entry.tabIndex = isCurrent || entry.classList.contains("fork") ? 0 : -1;
      if (isCurrent) reveal(list, entry);
      if (isCurrent && hadFocus) entry.focus({ preventScroll: true });
    }
    byId("delete").toggleAttribute("disabled", here.parent === null);
    byId("promote").toggleAttribute("disabled", !list.querySelector(".variation [aria-current=true]"));
  }

  /**
   * @param {Tree} tree
   * @param {Map<number, Judged>} judged
   */
  #draw(tree, judged) {
    const { nodes } = tree;
    const entry = (/** @type {number} */ index, isFork = false) => {
      const [{ ply, side, move, comment }, verdict] = [nodes[index], judged.get(index)];
      const label = move ? [`${ply}. ${side} ${move}`, verdict?.mark].filter(Boolean).join(", ") : null;
      const attributes = {
        class: `${side ?? ""} ${verdict?.mark ?? ""} ${isFork ? "fork" : ""}`,
        "data-node": index,
        "aria-label": label,
      };
      const loss = verdict?.mark && make("small", {}, `−${lossOf(verdict)}`);
      const text = move ? [make("small", {}, ply), move + suffix(verdict), loss] : ["Start"];
      const made = button(attributes, () => this.#table.visit(() => pathTo(tree, index)), ...text);
      return comment ? [made, make("bdi", { class: "comment" }, comment)] : [made];
    };
    // A work list in place of recursion, since variations may be nested to any depth.
    const main = make("div", { class: "line" }, ...entry(0));
    const waiting = [{ holder: main, from: 0, depth: 0 }];
    for (const { holder, from, depth } of waiting) {
      /** @type {number | undefined} */
      let at = from;
      while (at !== undefined) {
        // The main line stops at its end, and all that goes on from there is a variation.
        /** @type {number | undefined} */
        const next = at === tree.end ? undefined : nodes[at].children[0];
        if (next !== undefined) holder.append(...entry(next));
        for (const other of nodes[at].children.filter((child) => child !== next)) {
          const variation = make(
            "div",
            { class: `line variation ${depth < DEEPEST_INDENT ? "indented" : ""}` },
            ...entry(other, true),
          );
          holder.append(variation);
          waiting.push({ holder: variation, from: other, depth: depth + 1 });
        }
        at = next;
      }
    }
    fill(byId("moves"), main);
  }
}
