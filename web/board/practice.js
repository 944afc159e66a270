// The Practice tab: the user plays an endgame, the engine judges each move, and a bad move can be tried again.

import { byId, setText } from "../drawing/dom.js";
import { capitalise } from "../drawing/format.js";
import { createUiState } from "./game.js";
import { scoreNotes } from "./scores.js";
import { currentLine, pathTo } from "./tree.js";

/** @import { BoardView } from "./board-view.js" */
/** @import { Game } from "./game.js" */
/** @import { Searcher } from "./searcher.js" */
/** @import { Analysis, GameData, Judgement, Mode, Send, Variant } from "./types.js" */

const GOALS = { win: "can win", draw: "can draw", loss: "is lost; lose by as little as you can" };

/**
 * Judges a move. Without a move, the reply gives the move of a perfect defence.
 * @param {Send} send
 * @param {string} move
 * @returns {Promise<Judgement>}
 */
async function judge(send, move = "") {
  return JSON.parse(await send(`judge ${move}`));
}

/** @implements {Mode} */
export class PracticeMode {
  #game;
  #searcher;
  #boardView;
  /** The feedback on the user's last move. It stays visible after the engine's reply. */
  #feedback = { moveKey: "", text: "" };
  /** This is false while a move waits to be judged or to be tried again. */
  #canMove = false;

  /**
   * @param {Game} game
   * @param {Searcher} searcher
   * @param {BoardView} boardView
   */
  constructor(game, searcher, boardView) {
    this.#game = game;
    this.#searcher = searcher;
    this.#boardView = boardView;
    byId("new-endgame").onclick = () => this.#findEndgame("");
    byId("this-endgame").onclick = () => this.#findEndgame("game");
    byId("retry").onclick = () => {
      const { moves } = game.data.state;
      return game.navigate(() => moves.slice(0, -1));
    };
    byId("reveal").onclick = () => searcher.run(game.data, (send) => this.#revealScores(send));
  }

  /** @param {GameData} data */
  render(data) {
    const { state, variant, tree } = data;
    const { practiceSide } = this.#game.ui;
    const isEmptyGame = tree.nodes.length === 1 && tree.start === variant.start;
    setText(byId("left-unit"), variant.size ? "Empty squares" : "Seeds in play");
    byId("this-endgame").toggleAttribute("disabled", practiceSide !== null || isEmptyGame);
    byId("retry").hidden = true;
    byId("reveal").hidden = true;
    this.#canMove = false;
    if (!practiceSide) return;

    if (state.last?.side === practiceSide) {
      const earlierMoves = state.moves.slice(0, -1);
      void this.#searcher.run(data, (send, isCurrent) => this.#judgeUserMove(data, send, isCurrent), earlierMoves);
    } else {
      void this.#searcher.run(data, (send, isCurrent) => this.#nextTurn(data, send, isCurrent));
    }
  }

  /** @param {string} move */
  async onSelect(move) {
    if (this.#canMove) await this.#game.makeMove(move);
  }

  /** @param {"" | "game"} source With "game" the endgame comes from the current line. Otherwise it is a new one. */
  #findEndgame(source) {
    const { data } = this.#game;
    const endgameSize = /** @type {HTMLSelectElement} */ (byId("left")).value;
    this.#boardView.showAdvice("Looking for an endgame…");
    /** @param {Send} send */
    const findAndStart = async (send) => {
      const position = await send(`practice ${endgameSize} ${source}`).finally(() => this.#boardView.showAdvice(""));
      await this.#startEndgame(data.variant, position);
    };
    return this.#searcher.run(data, findAndStart, currentLine(data.tree));
  }

  /**
   * @param {Variant} variant
   * @param {string} position
   */
  #startEndgame(variant, position) {
    return this.#game.replace(async (send) => {
      await send(`setposition ${position}`);
      const { turn } = JSON.parse(await send("state"));
      const isRotated = variant.size === null && turn !== variant.sides[0];
      return createUiState({ tab: "practice", practiceSide: turn, isRotated });
    });
  }

  /** @param {Send} send */
  async #revealScores(send) {
    /** @type {Analysis} */
    const { moves } = JSON.parse(await send("solve all"));
    const isBestProven = moves[0].result === "win" || moves.every(({ result }) => result !== null);
    this.#boardView.showNotes(scoreNotes(moves, isBestProven));
  }

  /**
   * Identifies the user's last move by the start position and the line that leads to the move.
   * @param {GameData} data
   */
  #lastUserMoveKey({ tree }) {
    let node = tree.current;
    while (node !== 0 && tree.nodes[node].side !== this.#game.ui.practiceSide) node = tree.nodes[node].parent ?? 0;
    return [tree.start, ...pathTo(tree, node)].join(" ");
  }

  /**
   * @param {GameData} data
   * @param {Send} send This engine is at the position before the user's move.
   * @param {() => boolean} isCurrent
   */
  async #judgeUserMove(data, send, isCurrent) {
    const { move, retry, text } = await judge(send, data.state.last?.move);
    this.#feedback = { moveKey: this.#lastUserMoveKey(data), text };
    this.#boardView.showAdvice(text);
    byId("retry").hidden = !retry;
    if (retry) return;
    await send(`play ${move}`);
    await this.#nextTurn(data, send, isCurrent);
  }

  /**
   * Lets the user move, or plays the engine's reply.
   * @param {GameData} data
   * @param {Send} send
   * @param {() => boolean} isCurrent
   */
  async #nextTurn(data, send, isCurrent) {
    const { state, tree, outcome } = data;
    const { practiceSide } = this.#game.ui;
    const feedback = this.#feedback.moveKey === this.#lastUserMoveKey(data) ? this.#feedback.text : "";
    this.#boardView.showAdvice(feedback);
    if (outcome) return;
    if (state.turn === practiceSide) {
      this.#canMove = true;
      this.#boardView.allowMoves(state.legal);
      byId("reveal").hidden = false;
      const { result } = await judge(send);
      const goal = result ? GOALS[result] : "is to move";
      this.#boardView.showAdvice(`${feedback} ${capitalise(practiceSide ?? "")} ${goal}.`.trim());
    } else if (tree.play.live) {
      const { move } = await judge(send);
      await this.#boardView.waitBeforeReply();
      if (isCurrent()) await this.#game.makeMove(move, isCurrent);
    }
  }
}
