// What every tab shows: the board, the players, what has just happened, and the buttons that step through the game.

import { Board } from "../drawing/board.js";
import { byId, make, say } from "../drawing/dom.js";
import { drawPlayers } from "../drawing/players.js";
import { capitalised, tellEnding, tellMove } from "../drawing/describe.js";
import { currentLine, nodesAlong } from "./tree.js";

/** @import { Table } from "./game.js" */
/** @import { Tree, View } from "./types.js" */

/**
 * The way forward stops first where the game ends or waits, though moves that were taken back go on from there.
 * @param {number} ply
 * @param {Tree} tree
 */
function lastPly(ply, tree) {
  const endsAt = tree.nodes[tree.end].ply;
  return ply < endsAt && nodesAlong(tree, currentLine(tree)).includes(tree.end) ? endsAt : Infinity;
}

export class Stage {
  board = new Board(byId("board"));
  clocks = [0, 1].map(() => make("span", { class: "clock", role: "timer", hidden: true }));
  #table;
  /** The moves that led to the position which is shown. */
  #shown = "";

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    /** @type {Record<string, (ply: number, tree: Tree) => number>} */
    const steps = { first: () => 0, previous: (ply) => Math.max(0, ply - 1), next: (ply) => ply + 1, last: lastPly };
    for (const [id, where] of Object.entries(steps)) {
      byId(id).onclick = () =>
        table.visit(({ tree, state }) => currentLine(tree).slice(0, where(state.moves.length, tree)));
    }
    byId("turn").onclick = () => table.change(() => (table.sitting.isTurned = !table.sitting.isTurned));

    /** @type {Record<string, string>} */
    const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };
    document.addEventListener("keydown", (event) => {
      const isTaken =
        event.target instanceof Element && event.target.closest("input, textarea, select, dialog, [role=tab]");
      if (!keys[event.key] || isTaken || event.altKey || event.ctrlKey || event.metaKey || byId("steps").inert) return;
      event.preventDefault();
      byId(keys[event.key]).click();
    });
  }

  /** @param {View} view */
  show({ variant, state, tree, ending, scoreBefore }) {
    const { sitting } = this.#table;
    const isNext = state.moves.length > 0 && state.moves.slice(0, -1).join() === this.#shown;
    this.#shown = state.moves.join();
    this.board.setUp(variant, sitting.isTurned);
    this.board.show(state, isNext);
    drawPlayers(byId("players"), variant, ending ? { ...state, turn: null } : state, tree.players, this.clocks);

    const mustPass = state.legal[0] === "pass";
    const outlook = `${capitalised(state.turn ?? "")} ${mustPass ? "has no move, and must pass" : "to move"}.`;
    say(byId("happened"), tellMove(variant, state, scoreBefore));
    say(byId("outlook"), ending ? tellEnding(variant, state, ending) : outlook);
    byId("story").classList.toggle("over", ending !== null);
    say(byId("opening"), state.opening ?? "");
    say(byId("variant"), variant.name);
    this.offer([]);
  }

  /**
   * Lets the user choose among these moves.
   * @param {string[]} legal
   */
  offer(legal) {
    this.board.remark({ legal });
    byId("pass").hidden = !legal.includes("pass");
  }
}
