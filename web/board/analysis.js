// The Analyse tab: a live score on every legal move, and the best lines.

import { byId, createButton, createElement, setChildren, setText } from "../drawing/dom.js";
import { capitalise } from "../drawing/format.js";
import { formatScore, isProven, scoreNotes } from "./scores.js";

/** @import { BoardView } from "./board-view.js" */
/** @import { Game } from "./game.js" */
/** @import { Searcher } from "./searcher.js" */
/** @import { Analysis, GameData, Mode, ScoredMove } from "./types.js" */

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
    // The search stops while the page is hidden, and starts again when the page is visible.
    document.addEventListener("visibilitychange", () => {
      if (game.isReady && game.ui.tab === "analyse" && !game.ui.editor) void game.refresh();
    });
  }

  /** @param {GameData} data */
  render(data) {
    const shouldSearch = this.#liveSwitch.checked && !data.state.over && !document.hidden;
    this.#boardView.allowMoves(data.state.legal);
    this.#renderLines([]);
    byId("play-from-here").toggleAttribute("disabled", data.state.over);
    setText(byId("depth"), shouldSearch ? "thinking…" : "");
    if (!shouldSearch) return;
    void this.#searcher.run(data, async (send) => {
      await send("analyze live", (info) => this.#renderAnalysis(data, JSON.parse(info)));
    });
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

  /** @param {ScoredMove[]} lines */
  #renderLines(lines) {
    this.#lines = lines;
    this.#boardView.showNotes(scoreNotes(lines));
    this.#rows.forEach((row, index) => renderRow(row, lines[index]));
  }
}
