// What every tab shows: the board, the players, the status text, and the buttons that step through the game.

import { Board } from "../drawing/board.js";
import { describeVariant } from "../drawing/describe.js";
import { byId, createElement, setText, sleep } from "../drawing/dom.js";
import { renderPlayers } from "../drawing/players.js";
import { describeOutlook, describeTurn, playerNames } from "./status.js";
import { currentLine, isSameLine, nodesAlong } from "./tree.js";

/** @import { Note } from "../drawing/types.js" */
/** @import { Game } from "./game.js" */
/** @import { GameData, Tree } from "./types.js" */

/** The pause between the animation of the user's move and the engine's reply, so that both are easy to follow. */
const REPLY_DELAY_MS = 250;
const REFUSAL_DURATION_MS = 5000;

/** @type {Record<string, (ply: number, tree: Tree) => number>} */
const TARGET_PLY_BY_BUTTON = {
  first: () => 0,
  previous: (ply) => Math.max(0, ply - 1),
  next: (ply) => ply + 1,
  last: endButtonTarget,
};

/**
 * Moves that were taken back continue past the end of the main line. The first press of End stops before those
 * moves, and a second press goes through them.
 * @param {number} ply
 * @param {Tree} tree
 */
function endButtonTarget(ply, tree) {
  const endPly = tree.nodes[tree.end].ply;
  const isEndAhead = ply < endPly && nodesAlong(tree, currentLine(tree)).includes(tree.end);
  return isEndAhead ? endPly : Infinity;
}

export class BoardView {
  board = new Board(byId("board"), byId("key"));
  clockElements = [0, 1].map(() => createElement("span", { class: "clock", role: "timer", hidden: true }));
  #game;
  /**
   * The moves that led to the position on the board.
   * @type {string[]}
   */
  #shownMoves = [];
  #refusalTimer = 0;
  /** Whether the user may choose a move now. */
  isAwaitingMove = false;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    for (const [id, targetPly] of Object.entries(TARGET_PLY_BY_BUTTON)) {
      byId(id).onclick = () =>
        game.navigate(({ tree, state }) => currentLine(tree).slice(0, targetPly(state.moves.length, tree)));
    }
    byId("turn").onclick = () =>
      game.update(() => {
        game.ui.isRotated = !game.ui.isRotated;
      });
  }

  /** @param {GameData} data */
  render(data) {
    const { variant, state, outcome } = data;
    const isNextMove = state.moves.length > 0 && isSameLine(state.moves.slice(0, -1), this.#shownMoves);
    this.#shownMoves = state.moves;
    this.board.setVariant(variant, this.#game.ui.isRotated);
    this.board.render(state, isNextMove);
    // After a resignation or a loss on time, the state still names a side to move.
    const frame = outcome ? { ...state, turn: null } : state;
    renderPlayers(byId("players"), variant, frame, playerNames(data, this.#game.ui), this.clockElements);

    setText(byId("happened"), describeTurn(data));
    setText(byId("outlook"), describeOutlook(data));
    byId("outlook").classList.toggle("over", outcome !== null);
    setText(byId("opening"), state.opening ?? "");
    setText(byId("variant"), describeVariant(variant.name));
    this.showRefusal("");
    this.allowMoves([]);
  }

  /**
   * Marks these moves as legal, and lets the user choose among them.
   * @param {string[]} legal
   */
  allowMoves(legal) {
    this.isAwaitingMove = legal.length > 0;
    this.board.updateOverlay({ legal });
    byId("pass").hidden = !legal.includes("pass");
  }

  /** @param {Map<string, Note>} notes */
  showNotes(notes) {
    this.board.updateOverlay({ notes });
  }

  /**
   * Sets the mode's own line of text, below the status.
   * @param {string} text
   */
  showAdvice(text) {
    setText(byId("advice"), text);
  }

  /**
   * Says why a move cannot be played. For a while this takes the place of the status.
   * @param {string} text
   */
  showRefusal(text) {
    clearTimeout(this.#refusalTimer);
    setText(byId("refusal"), text);
    if (text) this.#refusalTimer = window.setTimeout(() => this.showRefusal(""), REFUSAL_DURATION_MS);
  }

  async waitBeforeReply() {
    await this.board.animationEnd;
    await sleep(REPLY_DELAY_MS);
  }
}
