// The Play tab: a game against the engine, or between two people.

import { byId } from "../drawing/dom.js";
import { Clocks } from "./clocks.js";
import { setPlayers } from "./commands.js";

/** @import { BoardView } from "./board-view.js" */
/** @import { Game } from "./game.js" */
/** @import { Searcher } from "./searcher.js" */
/** @import { Analysis, GameData, Mode } from "./types.js" */

const MAX_LEVEL = 10;

/**
 * Returns 0 or 1. At the end of the game it is 0.
 * @param {GameData} data
 */
function sideToMove({ variant, state }) {
  return Math.max(0, variant.sides.indexOf(state.turn ?? ""));
}

/**
 * Returns null if two people are playing.
 * @param {GameData} data
 */
function engineLevel({ tree }) {
  return tree.play.levels.find((level) => level !== null) ?? null;
}

/**
 * If two people are playing, the user is taken to be the one to move.
 * @param {GameData} data
 */
function userSide(data) {
  if (engineLevel(data) === null) return sideToMove(data);
  return Math.max(0, data.tree.play.levels.indexOf(null));
}

/** @param {GameData} data */
function isPersonToMove(data) {
  return !data.outcome && data.tree.play.levels[sideToMove(data)] === null;
}

/** @implements {Mode} */
export class PlayMode {
  #game;
  #searcher;
  #boardView;
  #clocks;
  #opponentSelect = /** @type {HTMLSelectElement} */ (byId("opponent"));

  /**
   * @param {Game} game
   * @param {Searcher} searcher
   * @param {BoardView} boardView
   */
  constructor(game, searcher, boardView) {
    this.#game = game;
    this.#searcher = searcher;
    this.#boardView = boardView;
    this.#clocks = new Clocks(boardView.clockElements, game.stopwatch);
    byId("hint").onclick = () => this.#showHint();
    byId("take-back").onclick = () => this.#takeBack();
    byId("resign").onclick = () => this.#resign();
    byId("go-on").onclick = () => this.#continueGame();
    this.#opponentSelect.onchange = () => this.#changeOpponent();
  }

  /** @param {GameData} data */
  render(data) {
    const { state, outcome } = data;
    const { play } = data.tree;
    this.#clocks.set(state.clocks);
    this.#boardView.allowMoves(isPersonToMove(data) ? state.legal : []);
    this.#boardView.showAdvice(this.#advice(data));
    this.#opponentSelect.value = String(engineLevel(data) ?? "");
    byId("hint").toggleAttribute("disabled", !isPersonToMove(data));
    byId("take-back").toggleAttribute("disabled", !play.can_take_back);
    byId("resign").toggleAttribute("disabled", !play.live);
    byId("go-on").hidden = play.live || outcome !== null;
    byId("after-game").hidden = outcome === null;

    if (!play.live) return;
    const moverLevel = play.levels[sideToMove(data)];
    if (moverLevel === null) this.#startClock(data);
    else void this.#playEngineMove(data, moverLevel);
  }

  stop() {
    this.#clocks.set(null);
  }

  /** @param {string} move */
  async onSelect(move) {
    if (isPersonToMove(this.#game.data)) await this.#game.makeMove(move);
  }

  /** The user takes the side that is to move, and plays without clocks. */
  playFromHere() {
    return this.#game.update(async (send) => {
      const { ui, data } = this.#game;
      await send("clock off");
      await setPlayers(send, sideToMove(data), engineLevel(data) ?? MAX_LEVEL);
      await send("goon");
      ui.tab = "play";
    });
  }

  /** @param {GameData} data */
  #advice(data) {
    if (data.outcome) return "";
    if (!data.tree.play.live) {
      if (this.#game.isFinished) return "You are looking back at a finished game.";
      return "You are looking back, and the game waits.";
    }
    if (!isPersonToMove(data)) return "Sowflip is thinking…";
    if (engineLevel(data) === null) return "";
    if (data.state.moves.length < 2) return `Your move: choose a marked ${data.variant.size ? "square" : "pit"}.`;
    return "Your move.";
  }

  // The next three methods test again whether their action is possible, because the game can change between the
  // click and the update.

  #takeBack() {
    return this.#game.update(
      async (send) => {
        if (this.#game.data.tree.play.can_take_back) await send("takeback");
      },
      () => this.#game.isFinished,
    );
  }

  #resign() {
    return this.#game.update(async (send) => {
      if (this.#game.data.tree.play.live) await send("resign");
    });
  }

  #continueGame() {
    return this.#game.update(async (send) => {
      if (!this.#game.data.outcome) await send("goon");
    });
  }

  #changeOpponent() {
    const level = Number(this.#opponentSelect.value) || null;
    return this.#game.update((send) => setPlayers(send, userSide(this.#game.data), level));
  }

  /**
   * The engine decides whether a player has lost on time. A refresh reports the time used, and shows that decision.
   * @param {GameData} data
   */
  #startClock(data) {
    if (data.tree.play.timed) this.#clocks.start(sideToMove(data), () => this.#game.refresh());
  }

  /**
   * The engine's clock runs only during the search, and not during animations.
   * @param {GameData} data
   * @param {number} level
   */
  #playEngineMove(data, level) {
    const { state, tree } = data;
    return this.#searcher.run(data, async (send, isCurrent) => {
      await send(`setoption level ${level}`);
      if (state.clocks) {
        // `clock` sets the increment. Its main time does not matter, because `time_left` replaces it.
        await send(`clock 1 ${tree.play.increment}`);
        await send(`time_left ${state.turn} ${state.clocks[sideToMove(data)]} 0`);
      }
      this.#startClock(data);
      const move = await send("reg_genmove");
      this.#clocks.stop();
      await this.#boardView.waitBeforeReply();
      if (isCurrent()) await this.#game.makeMove(move, isCurrent);
    });
  }

  #showHint() {
    this.#boardView.showAdvice("Sowflip is looking for a move…");
    return this.#searcher.run(this.#game.data, async (send) => {
      /** @type {Analysis} */
      const analysis = JSON.parse(await send("analyze 1"));
      const { move } = analysis.moves[0];
      this.#boardView.showNotes(new Map([[move, { text: "★", className: "best", ariaLabel: "hint" }]]));
      this.#boardView.showAdvice(`Sowflip would play ${move}.`);
    });
  }
}
