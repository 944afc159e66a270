// The Analyse tab: a live score on every legal move, the best lines, and what people would play.

import { byId, createButton, createElement, setChildren, setText } from "../drawing/dom.js";
import { capitalise, formatPercent } from "../drawing/format.js";
import { findTraps, formatScore, isProven, likelihoodNotes, scoreNotes } from "./scores.js";

/** @import { BoardView } from "./board-view.js" */
/** @import { Game } from "./game.js" */
/** @import { Searcher } from "./searcher.js" */
/** @import { Analysis, GameData, Mode, Prediction, ScoredMove } from "./types.js" */

const LINES_SHOWN = 3;

/**
 * @param {HTMLElement} row
 * @param {ScoredMove | undefined} line
 */
function renderRow(row, line) {
  row.setAttribute("aria-disabled", String(!line));
  if (!line) {
    row.setAttribute("aria-label", "No line");
    row.replaceChildren();
    return;
  }
  const score = formatScore(line);
  const pv = line.pv.join(" ");
  row.setAttribute("aria-label", `${score}${isProven(line) ? ", proven" : ""}: ${pv}`);
  setChildren(row, createElement("b", { class: isProven(line) && "proven" }, score), createElement("span", {}, pv));
}

/** @implements {Mode} */
export class AnalysisMode {
  #game;
  #searcher;
  #boardView;
  #liveSwitch = /** @type {HTMLInputElement} */ (byId("live"));
  #peopleSwitch = /** @type {HTMLInputElement} */ (byId("people"));
  /** @type {Prediction | null} */
  #prediction = null;
  /** @type {ScoredMove[]} */
  #lines = [];
  /** The same elements are reused for every update, so that they keep the keyboard focus. */
  #rows = Array.from({ length: LINES_SHOWN }, (_, index) => createButton({}, () => this.#playLine(index)));

  /**
   * @param {Game} game
   * @param {Searcher} searcher
   * @param {BoardView} boardView
   */
  constructor(game, searcher, boardView) {
    this.#game = game;
    this.#searcher = searcher;
    this.#boardView = boardView;
    setChildren(byId("lines"), ...this.#rows);
    this.#liveSwitch.onchange = () => game.refresh();
    this.#peopleSwitch.onchange = () => game.refresh();
    // The search stops while the page is hidden, and starts again when the page is visible.
    document.addEventListener("visibilitychange", () => {
      if (game.isReady && game.ui.tab === "analyse" && !game.ui.editor) void game.refresh();
    });
  }

  /** @param {GameData} data */
  render(data) {
    const shouldSearch = this.#liveSwitch.checked && !data.state.over && !document.hidden;
    this.#boardView.allowMoves(data.state.legal);
    this.#prediction = null;
    this.#renderLines([]);
    setText(byId("chance"), "");
    byId("play-from-here").toggleAttribute("disabled", data.state.over);
    setText(byId("depth"), shouldSearch ? "thinking…" : "");
    const shouldPredict = this.#peopleSwitch.checked && !data.state.over;
    if (!shouldSearch && !shouldPredict) return;
    void this.#searcher.run(data, async (send) => {
      if (shouldPredict) this.#renderPrediction(data, JSON.parse(await send("predict")));
      if (shouldSearch) await send("analyze live", (info) => this.#renderAnalysis(data, JSON.parse(info)));
    });
  }

  stop() {
    setText(byId("depth"), "");
  }

  /** @param {string} move */
  onSelect(move) {
    return this.#game.exploreMove(move);
  }

  /** @param {number} index */
  async #playLine(index) {
    const line = this.#lines[index];
    if (line) await this.onSelect(line.move);
  }

  /**
   * @param {GameData} data
   * @param {Analysis} analysis
   */
  #renderAnalysis({ variant, state }, { moves, depth }) {
    this.#renderLines(moves);
    const progress = moves.every(isProven) ? "proven" : `depth ${depth}`;
    setText(byId("depth"), `for ${capitalise(state.turn ?? "")}, in ${variant.counter}s · ${progress}`);
  }

  /**
   * @param {GameData} data
   * @param {Prediction} prediction
   */
  #renderPrediction({ state }, prediction) {
    this.#prediction = prediction;
    setText(byId("chance"), `${capitalise(state.turn ?? "")} wins ${formatPercent(prediction.win_chance)}`);
    this.#renderLines([]);
  }

  /** @param {ScoredMove[]} lines */
  #renderLines(lines) {
    this.#lines = lines;
    this.#rows.forEach((row, index) => renderRow(row, lines[index]));
    if (!this.#prediction) return this.#boardView.showNotes(scoreNotes(lines));
    const traps = findTraps(this.#prediction, lines, this.#game.data.variant.top_score);
    this.#boardView.showNotes(likelihoodNotes(this.#prediction, lines[0]?.move, traps));
    const warnings = traps.map(
      ({ move, probability, loss }) =>
        `${move} is a trap: ${formatPercent(probability)} play it, and it gives away ${loss.toFixed(0)}.`,
    );
    this.#boardView.showAdvice(warnings.join(" "));
  }
}
