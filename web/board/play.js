// The Play tab: a game against the engine, or between two people.

import { explain } from "../drawing/annotate.js";
import { describeVariant } from "../drawing/describe.js";
import { byId, createElement, setChildren, setText } from "../drawing/dom.js";
import { capitalise, formatCount } from "../drawing/format.js";
import { Clocks } from "./clocks.js";
import { setPlayers } from "./commands.js";
import { STRONGEST_OPPONENT, engineStrength, renderOpponents, sideToMove, userSide } from "./opponents.js";
import { ask } from "./question.js";
import { startGame } from "./setup.js";
import { ownSide, summariseResult } from "./status.js";

/** @import { BoardView } from "./board-view.js" */
/** @import { Game } from "./game.js" */
/** @import { Searcher } from "./searcher.js" */
/** @import { GameData, Hint, Mode } from "./types.js" */

/** @param {GameData} data */
function isPersonToMove(data) {
  return !data.outcome && data.tree.play.seats[sideToMove(data)] === null;
}

/** @param {number[] | undefined} timeControl */
function describeTimeControl(timeControl) {
  if (!timeControl) return "No clock";
  const [main, increment] = timeControl;
  return `${formatCount(main / 60, "minute")} each${increment ? `, and ${formatCount(increment, "second")} a move` : ""}`;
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
    byId("play-again").onclick = () => this.#playAgain(engineStrength(game.data));
    byId("suggestion").onclick = () => this.#playAgain(game.data.tree.play.suggested);
    this.#opponentSelect.onchange = () => this.#changeOpponent();
  }

  /** @param {GameData} data */
  render(data) {
    const { state, outcome } = data;
    const { play } = data.tree;
    this.#clocks.set(state.clocks);
    this.#boardView.allowMoves(isPersonToMove(data) ? state.legal : []);
    this.#boardView.showAdvice(this.#advice(data));
    renderOpponents(this.#opponentSelect, data.variant, engineStrength(data));
    this.#renderPanel(data);
    this.#renderResult(data);
    byId("hint").toggleAttribute("disabled", !isPersonToMove(data));
    byId("take-back").toggleAttribute("disabled", !play.can_take_back);
    byId("resign").toggleAttribute("disabled", !play.live);
    byId("go-on").hidden = play.live || outcome !== null;

    if (!play.live) return;
    const strength = play.seats[sideToMove(data)];
    if (strength === null) this.#startClock(data);
    else void this.#playEngineMove(data, strength);
  }

  stop() {
    this.#clocks.set(null);
    for (const id of ["result", "after-game", "go-on"]) byId(id).hidden = true;
    byId("story").className = "";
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
      await setPlayers(send, sideToMove(data), engineStrength(data) ?? STRONGEST_OPPONENT);
      await send("goon");
      ui.tab = "play";
    });
  }

  /** @param {GameData} data */
  #renderPanel(data) {
    const clock = createElement("small", {}, describeTimeControl(this.#game.timeControl));
    setChildren(byId("terms"), createElement("b", {}, describeVariant(data.variant.name)), clock);
    const { suggested } = data.tree.play;
    const hasWon = data.outcome?.winner === data.variant.sides[userSide(data)];
    byId("suggestion").hidden = suggested === null;
    setText(byId("suggestion"), `Try ${hasWon ? "a harder" : "an easier"} opponent: ${suggested}`);
  }

  /** @param {GameData} data */
  #renderResult(data) {
    if (!data.outcome) return;
    const { text, tone } = summariseResult(data.outcome, ownSide(data, this.#game.ui));
    setText(byId("result"), text);
    byId("story").className = tone;
    for (const id of ["result", "after-game"]) byId(id).hidden = false;
  }

  /**
   * The settings are read from the game itself, so they last as long as it does.
   * @param {string | null} strength
   */
  #playAgain(strength) {
    const { data, timeControl: clock } = this.#game;
    const isBalanced = data.tree.given > 0;
    return startGame(this.#game, { variant: data.variant.name, side: userSide(data), strength, clock, isBalanced });
  }

  /** @param {GameData} data */
  #advice(data) {
    if (data.outcome) return "";
    if (!data.tree.play.live) {
      if (this.#game.isFinished) return "You are looking back at a finished game.";
      return "You are looking back, and the game waits.";
    }
    if (!isPersonToMove(data)) return "Sowflip is thinking…";
    if (engineStrength(data) === null) return "";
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

  async #resign() {
    const { data, ui } = this.#game;
    const side = userSide(data);
    const [loser, winner] = [side, 1 - side].map((index) => capitalise(data.variant.sides[index]));
    if ((await ask(`Resign as ${loser}, and let ${winner} win?`, [`${loser} resigns`])) === null) return;
    await this.#game.update(async (send) => {
      const isSameTurn = this.#game.ui === ui && userSide(this.#game.data) === side;
      if (isSameTurn && this.#game.data.tree.play.live) await send("resign");
    });
  }

  #continueGame() {
    return this.#game.update(async (send) => {
      if (!this.#game.data.outcome) await send("goon");
    });
  }

  #changeOpponent() {
    const strength = this.#opponentSelect.value || null;
    return this.#game.update((send) => setPlayers(send, userSide(this.#game.data), strength));
  }

  /**
   * The engine decides whether a player has lost on time. A refresh reports the time used, and shows that decision.
   * @param {GameData} data
   */
  #startClock(data) {
    if (!data.tree.play.timed) return;
    this.#clocks.start(sideToMove(data), this.#boardView.board.animationEnd, () => this.#game.refresh());
  }

  /**
   * The engine's clock runs only during the search.
   * @param {GameData} data
   * @param {string} strength
   */
  #playEngineMove(data, strength) {
    const { state, tree } = data;
    return this.#searcher.run(data, async (send, isCurrent) => {
      await send(`setoption ${strength}`);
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
      /** @type {Hint} */
      const hint = JSON.parse(await send("hint"));
      const { move } = hint;
      this.#boardView.board.updateOverlay({ concerned: hint.reasons.flatMap(({ places }) => places) });
      this.#boardView.showNotes(new Map([[move, { text: "★", className: "best", ariaLabel: "hint" }]]));
      this.#boardView.showAdvice(`Sowflip would play ${move}.${explain(hint)}`);
    });
  }
}
