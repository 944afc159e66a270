// The Practice tab: an exercise of a drill, be it a puzzle, a line of a repertoire or an endgame.
//
// A move is shown at once and judged afterwards. Then the board moves to the exercise's new line: forward through the
// reply, or back if the move was refused. Each stage is stored with the game, so a reload goes on where it was.

import { byId, setText, sleep } from "../drawing/dom.js";
import { capitalise } from "../drawing/format.js";
import { goToLine } from "./commands.js";
import { DrillList } from "./drill-list.js";
import { ENDGAMES, createDrill, readDrill } from "./drill-store.js";
import { Driller, createExercise } from "./driller.js";
import { hideFeedback, hintNotes, showFeedback, showFeedbackDetail, verdictNotes } from "./feedback.js";
import { hideNotice } from "./notice.js";
import { scoreNotes } from "./scores.js";
import { summariseResult } from "./status.js";
import { isSameLine } from "./tree.js";

/** @import { BoardView } from "./board-view.js" */
/** @import { GameDatabase } from "./database.js" */
/** @import { Game } from "./game.js" */
/** @import { Searcher } from "./searcher.js" */
/** @import { Analysis, DrillAnswer, Exercise, GameData, Judgement, Mode, SavedDrill, Send } from "./types.js" */

const GOALS = { win: "can win", draw: "can draw", loss: "is lost; lose by as little as you can" };
/** The engine's limit on the empty squares or the seeds of an endgame. */
const MAX_LEFT = 24;
/** How much longer than an accepted move a refused one stays on the board. */
const REFUSAL_DELAY_MS = 500;

/** @implements {Mode} */
export class PracticeMode {
  #game;
  #searcher;
  #boardView;
  #driller;
  #list;
  #sizeSelect = /** @type {HTMLSelectElement} */ (byId("left"));
  /** This is true only while the position on the board waits for the user's move. */
  #canMove = false;

  /**
   * @param {Game} game
   * @param {Searcher} searcher
   * @param {BoardView} boardView
   * @param {GameDatabase} database
   */
  constructor(game, searcher, boardView, database) {
    this.#game = game;
    this.#searcher = searcher;
    this.#boardView = boardView;
    this.#driller = new Driller(game, searcher);
    this.#list = new DrillList(game, searcher, this.#driller, database);
    byId("new-endgame").onclick = () => this.#beginEndgame();
    byId("this-endgame").onclick = () => this.#practiseThisPosition();
    byId("reveal").onclick = () => this.#reveal();
    byId("skip").onclick = () => this.#goOn("drill skip");
    byId("next-exercise").onclick = () => this.#goOn("drill next");
    byId("resume-exercise").onclick = () => this.#updateExercise((exercise, send) => this.#return(exercise, send));
  }

  /** @param {GameData} data */
  render(data) {
    this.#renderPanel(data);
    this.#canMove = false;
    const current = this.#current();
    if (!current) return;
    const { exercise, drill, side } = current;
    const { tried, verdict, comment, isMoving } = exercise;
    const isAtLine = isSameLine(data.state.moves, exercise.line);
    const card = {
      side,
      drill,
      verdict,
      title: exercise.isEndgame ? "Your turn" : `Find ${capitalise(side)}’s move`,
      buttons: [],
    };

    if (tried) {
      showFeedback({ ...card, title: "Checking your move…" });
      showFeedbackDetail();
      void this.#judge(data, drill, tried);
    } else if (isMoving) {
      showFeedback(card);
      showFeedbackDetail(comment);
      void this.#moveTowardsLine(data, exercise);
    } else if (isAtLine && exercise.isFinished) {
      const isRoundOver = drill.total > 0 && drill.left === 0;
      setText(byId("next-exercise"), isRoundOver ? "Another round" : "Next");
      showFeedback({ ...card, buttons: ["next-exercise"] });
      showFeedbackDetail(
        comment,
        exercise.isEndgame && data.outcome !== null && `${summariseResult(data.outcome, side).text}.`,
        isRoundOver && "You have done them all.",
      );
      if (document.activeElement?.closest("#board")) byId("next-exercise").focus({ preventScroll: true });
    } else if (isAtLine || (exercise.isEndgame && data.state.turn === side && !data.outcome)) {
      // In an endgame the user may step back, and try any other move.
      setText(byId("reveal"), exercise.isEndgame ? "Show the values" : "Show the move");
      showFeedback({ ...card, verdict: isAtLine ? verdict : null, buttons: ["reveal", "skip"] });
      this.#ask(data, exercise, side);
    } else {
      showFeedback({ ...card, verdict: null, title: "You are looking around", buttons: ["resume-exercise"] });
      showFeedbackDetail("The exercise waits at another position.");
    }
    if (verdict && (isAtLine || isMoving)) this.#boardView.showNotes(verdictNotes(verdict));
  }

  stop() {
    hideFeedback();
  }

  /** @param {string} move */
  async onSelect(move) {
    if (!this.#canMove) return;
    this.#canMove = false;
    hideNotice();
    const { moves } = this.#game.data.state;
    await this.#updateExercise(async (exercise, send) => {
      if (!isSameLine(this.#game.data.state.moves, moves)) return;
      await send(`makemove ${move}`);
      const tried = JSON.parse(await send("state")).moves;
      Object.assign(exercise, { tried, verdict: null, isFinished: false });
    });
  }

  /** The exercise on the board, unless there is none or its drill has been removed. */
  #current() {
    const { ui, data } = this.#game;
    const side = ui.practiceSide;
    if (!side) return null;
    // Earlier versions had only endgames, and stored nothing but the side.
    const { moves, last } = data.state;
    ui.exercise ??= createExercise({ drillId: ENDGAMES, line: moves, tried: last?.side === side ? moves : null });
    const drill = readDrill(ui.exercise.drillId);
    return drill && { exercise: ui.exercise, drill, side };
  }

  /** @param {GameData} data */
  #renderPanel(data) {
    const { variant, state } = data;
    const unit = variant.size ? "empty squares" : "seeds in play";
    const isTooLong = variant.top_score - state.score[0] - state.score[1] > MAX_LEFT;
    const needsAdvice = (isTooLong || state.over) && !this.#game.ui.practiceSide;
    setText(byId("left-unit"), capitalise(unit));
    byId("this-endgame").toggleAttribute("disabled", isTooLong || state.over);
    setText(
      byId("endgame-advice"),
      needsAdvice ? `To practise your own, go to a position with 1 to ${MAX_LEFT} ${unit}.` : "",
    );
    this.#list.render(data);
  }

  /**
   * Changes the exercise, unless another game has taken its place in the meantime.
   * @param {(exercise: Exercise, send: Send) => unknown} change
   */
  #updateExercise(change) {
    const { exercise } = this.#game.ui;
    return this.#game.update((send) => exercise && this.#game.ui.exercise === exercise && change(exercise, send));
  }

  /**
   * @param {GameData} data
   * @param {Exercise} exercise
   * @param {string} side
   */
  #ask(data, { isEndgame, verdict, comment }, side) {
    this.#canMove = true;
    this.#boardView.allowMoves(data.state.legal);
    if (!isEndgame) {
      showFeedbackDetail(comment, verdict && (verdict.retry ? "Try another move." : "Find the next move."));
      return;
    }
    const advice = Boolean(verdict?.retry) && "Try another move.";
    showFeedbackDetail(advice);
    void this.#searcher.run(data, async (send) => {
      /** @type {Judgement} */
      const { result } = JSON.parse(await send("judge"));
      showFeedbackDetail(`${capitalise(side)} ${result ? GOALS[result] : "is to move"}.`, advice);
    });
  }

  /**
   * @param {GameData} data
   * @param {SavedDrill} drill
   * @param {string[]} tried The line that ends with the user's move.
   */
  #judge(data, drill, tried) {
    const before = tried.slice(0, -1);
    /** @param {Send} send */
    const task = async (send) => {
      /** @type {DrillAnswer} */
      const answer = JSON.parse(await this.#driller.step(send, drill, `drill play ${tried.at(-1)}`));
      const { move, grade, retry, text, comment, reply, finished } = answer;
      const line = retry ? before : [...tried, ...reply];
      const outcome = { verdict: { move, grade, retry, text }, comment, line, isFinished: finished };
      await this.#updateExercise((exercise) => Object.assign(exercise, outcome, { tried: null, isMoving: true }));
    };
    return this.#searcher.run(data, task, before);
  }

  /**
   * Plays the next move of the reply, or takes back a move that was refused.
   * @param {GameData} data
   * @param {Exercise} exercise
   */
  #moveTowardsLine(data, { line, verdict }) {
    const { moves } = data.state;
    const next = isSameLine(line.slice(0, moves.length), moves) && !data.outcome ? line[moves.length] : undefined;
    return this.#searcher.run(data, async (_, isCurrent) => {
      if (!isSameLine(moves, line)) await this.#boardView.waitBeforeReply();
      if (verdict?.retry) await sleep(REFUSAL_DELAY_MS);
      if (!isCurrent()) return;
      await this.#updateExercise(async (exercise, send) => {
        if (!isCurrent()) return;
        await (next ? send(`makemove ${next}`) : this.#return(exercise, send));
        exercise.isMoving = next !== undefined && moves.length + 1 < line.length;
      });
    });
  }

  /**
   * @param {Exercise} exercise
   * @param {Send} send
   */
  async #return({ line }, send) {
    await goToLine(send, line);
    await send("goon");
  }

  #reveal() {
    const current = this.#current();
    if (!current) return;
    return this.#searcher.run(this.#game.data, async (send) => {
      const hint = JSON.parse(await this.#driller.step(send, current.drill, "drill hint"));
      if (!current.exercise.isEndgame) {
        this.#boardView.showNotes(hintNotes(hint.moves));
        showFeedback({ ...current, verdict: null, title: `Play ${hint.moves.join(" or ")}`, buttons: ["skip"] });
        showFeedbackDetail("This position will come back.");
        return;
      }
      /** @type {Analysis} */
      const { moves } = JSON.parse(await send("solve all"));
      const isBestProven = moves[0].result === "win" || moves.every(({ result }) => result !== null);
      this.#boardView.showNotes(scoreNotes(moves, isBestProven));
    });
  }

  /** @param {string} command It begins the next exercise of a drill with games. */
  #goOn(command) {
    const drill = this.#current()?.drill;
    return drill?.games ? this.#driller.begin(drill, command) : this.#beginEndgame();
  }

  async #beginEndgame() {
    // The smallest board has fewer squares than some of the sizes.
    const left = Math.min(Number(this.#sizeSelect.value), (this.#game.data.variant.top_score * 3) / 4);
    this.#boardView.showAdvice("Looking for an endgame…");
    try {
      await this.#driller.begin(createDrill({ id: ENDGAMES }), `practice ${left}`);
    } finally {
      if (this.#game.ui.tab === "practice") this.#boardView.showAdvice("");
    }
  }

  #practiseThisPosition() {
    const { position } = this.#game.data.state;
    // A game without moves has no other position to offer.
    return this.#driller.begin(createDrill({ id: ENDGAMES }), "practice game", position);
  }
}
