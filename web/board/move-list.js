// The list of moves, with variations and comments, and the buttons that edit it.

import { formatLoss, markSymbol } from "../drawing/annotate.js";
import { byId, createButton, createElement, scrollToItem, setChildren } from "../drawing/dom.js";
import { lineOf, nodesAlong, pathTo } from "./tree.js";

/** @import { ReviewedMove } from "../drawing/types.js" */
/** @import { Game } from "./game.js" */
/** @import { GameData, Tree } from "./types.js" */

/** Variations that are nested deeper than this are not indented any further. */
const MAX_INDENT = 4;

export class MoveList {
  #game;
  /** What the list was last built from. Stepping through a game changes none of it, so the elements can stay. */
  #contentKey = "";
  /**
   * The review of each node on the reviewed line.
   * @type {Map<number, ReviewedMove>}
   */
  #reviewByNode = new Map();

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    byId("promote").onclick = () =>
      game.update(
        (send) => send("promote"),
        () => game.isFinished,
      );
    byId("delete").onclick = () =>
      game.update(
        (send) => send("delete"),
        () => true,
      );
    const list = byId("moves");
    new ResizeObserver(() => scrollToItem(list, list.querySelector("[aria-current=true]"))).observe(list);
  }

  /** @param {GameData} data */
  render({ tree }) {
    const list = byId("moves");
    const hadFocus = list.contains(document.activeElement);
    const review = this.#game.ui.review?.moves ?? [];
    const nodeContents = tree.nodes.map(({ move, comment, children }) => [move, comment, children]);
    const contentKey = JSON.stringify([nodeContents, tree.end, review]);
    if (contentKey !== this.#contentKey) {
      this.#reviewByNode = new Map(nodesAlong(tree, lineOf(review)).map((node, index) => [node, review[index]]));
      setChildren(list, this.#createLines(tree));
      this.#contentKey = contentKey;
    }

    // Tab stops only at the current move and at the start of each variation. The arrow keys reach the other moves.
    for (const button of list.querySelectorAll("button")) {
      const isCurrent = button.dataset.node === String(tree.current);
      button.setAttribute("aria-current", String(isCurrent));
      button.tabIndex = isCurrent || button.classList.contains("variation-start") ? 0 : -1;
      if (isCurrent) scrollToItem(list, button);
      if (isCurrent && hadFocus) button.focus({ preventScroll: true });
    }
    const isAtStart = tree.nodes[tree.current].parent === null;
    const isInVariation = list.querySelector(".variation [aria-current=true]") !== null;
    byId("delete").toggleAttribute("disabled", isAtStart);
    byId("promote").toggleAttribute("disabled", !isInVariation);
  }

  /**
   * Creates the element of the main line, with the variations nested inside it.
   * @param {Tree} tree
   */
  #createLines(tree) {
    const mainLine = createElement("div", { class: "line" }, ...this.#createMove(tree, 0));
    // The loop appends to this queue as it goes. Recursion could overflow the stack, as variations nest to any depth.
    const queue = [{ container: mainLine, firstNode: 0, depth: 0 }];
    for (const { container, firstNode, depth } of queue) {
      /** @type {number | undefined} */
      let node = firstNode;
      while (node !== undefined) {
        /** @type {number[]} */
        const children = tree.nodes[node].children;
        // Every move that follows the end of the main line is a variation.
        /** @type {number | undefined} */
        const next = node === tree.end ? undefined : children[0];
        if (next !== undefined) container.append(...this.#createMove(tree, next));
        for (const alternative of children.filter((child) => child !== next)) {
          const className = `line variation ${depth < MAX_INDENT ? "indented" : ""}`;
          const variation = createElement("div", { class: className }, ...this.#createMove(tree, alternative, true));
          container.append(variation);
          queue.push({ container: variation, firstNode: alternative, depth: depth + 1 });
        }
        node = next;
      }
    }
    return mainLine;
  }

  /**
   * Creates a node's button, followed by its comment if it has one.
   * @param {Tree} tree
   * @param {number} node
   * @param {boolean} startsVariation
   */
  #createMove(tree, node, startsVariation = false) {
    const { ply, side, move, comment } = tree.nodes[node];
    const reviewed = this.#reviewByNode.get(node);
    const className = [side, reviewed?.mark, startsVariation && "variation-start"].filter(Boolean).join(" ");
    const onClick = () => this.#game.navigate(() => pathTo(tree, node));
    const button = createButton({ class: className, "data-node": node }, onClick);
    if (move) {
      const loss = reviewed?.mark && createElement("small", {}, `−${formatLoss(reviewed)}`);
      setChildren(button, createElement("small", {}, ply), move + markSymbol(reviewed), loss);
      button.setAttribute("aria-label", [`${ply}. ${side} ${move}`, reviewed?.mark].filter(Boolean).join(", "));
    } else {
      button.textContent = "Start";
    }
    return comment ? [button, createElement("bdi", { class: "comment" }, comment)] : [button];
  }
}
