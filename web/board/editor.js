// The position editor. It keeps the board and the position's text in step. The engine checks whether the position is
// valid.

import { byId, createElement, setChildren, setText } from "../drawing/dom.js";
import { capitalise, formatCount } from "../drawing/format.js";
import { renderPlayers } from "../drawing/players.js";
import { createUiState } from "./game.js";

/** @import { BoardView } from "./board-view.js" */
/** @import { Game } from "./game.js" */
/** @import { EditorState, Mode, Variant } from "./types.js" */

/**
 * A game's notation for positions, as protocol.md defines it. A cell is the text of one square, pit or store.
 * @typedef {object} Notation
 * @property {string} sideLetters
 * @property {string} emptyCell
 * @property {Record<string, string>} brushLabels
 * @property {(position: string) => string[]} parseCells
 * @property {(text: string, variant: Variant) => Pick<EditorState, "cells" | "mover"> | string} readTyped Gives the
 *   position that the user has typed, or says what is wrong with the text.
 * @property {(cells: string[], mover: string) => string} formatPosition
 * @property {(variant: Variant, place: string) => number} cellIndex
 * @property {(cell: string, brush: string) => string} applyBrush
 * @property {(cells: string[]) => number[]} score
 */

/** @type {Notation} */
const OTHELLO_NOTATION = {
  sideLetters: "XO",
  emptyCell: "-",
  brushLabels: { X: "Black", O: "White", "-": "Empty" },
  parseCells: (position) => [...position.slice(0, -2)],
  readTyped(text, { size }) {
    const squares = Number(size) ** 2;
    // Other programs have other signs, and may put values after a semicolon.
    const signs = text.split(";")[0].replace(/\s/g, "").toUpperCase();
    const cells = [...signs.replace(/[B*]/g, "X").replaceAll("W", "O").replaceAll(".", "-")];
    const stray = cells.find((cell) => !"XO-".includes(cell));
    if (stray) return `“${stray}” is no disc. Write X for Black, O for White and - for an empty square.`;
    if (cells.length !== squares + 1) {
      return `The text needs ${squares} squares and then the side to move, but has ${formatCount(cells.length, "sign")}.`;
    }
    const mover = cells.pop() ?? "";
    return mover === "-" ? "The text must end in the side to move, X or O." : { cells, mover };
  },
  formatPosition: (cells, mover) => `${cells.join("")} ${mover}`,
  cellIndex({ size }, place) {
    const column = "abcdefghij".indexOf(place[0]);
    const row = Number(place.slice(1)) - 1;
    return row * Number(size) + column;
  },
  applyBrush: (cell, brush) => (cell === brush ? "-" : brush),
  score: (cells) => ["X", "O"].map((disc) => cells.filter((cell) => cell === disc).length),
};

/** The two stores follow the twelve pits. */
const FIRST_STORE_CELL = 12;

/** @type {Notation} */
const PITS_NOTATION = {
  sideLetters: "SN",
  emptyCell: "0",
  brushLabels: { "+1": "Add a seed", "-1": "Remove one" },
  parseCells: (position) => position.split("-").slice(0, -1),
  readTyped(text, { top_score: seeds }) {
    const cells = text.toUpperCase().match(/[^\s,–-]+/g) ?? [];
    const mover = cells.pop();
    if (mover !== "S" && mover !== "N") return "The text must end in the side to move, S or N.";
    const stray = cells.find((cell) => !/^\d+$/.test(cell) || Number(cell) > seeds);
    if (stray) return `“${stray}” is not a number of seeds from 0 to ${seeds}.`;
    if (cells.length !== FIRST_STORE_CELL + 2) {
      return `The text needs 12 pits and 2 stores, but has ${formatCount(cells.length, "number")}.`;
    }
    return { cells, mover };
  },
  formatPosition: (cells, mover) => [...cells, mover].join("-"),
  cellIndex: (_, place) => "ABCDEFabcdef".indexOf(place),
  applyBrush: (cell, brush) => String(Math.max(0, Number(cell) + Number(brush))),
  score: (cells) => cells.slice(FIRST_STORE_CELL).map(Number),
};

/** @implements {Mode} */
export class EditorMode {
  #game;
  #boardView;
  #form = /** @type {HTMLFormElement} */ (byId("editor"));
  #textField = /** @type {HTMLInputElement} */ (this.#form.elements.namedItem("position"));
  /**
   * The state that the form was last built for.
   * @type {EditorState | null}
   */
  #formState = null;

  /**
   * @param {Game} game
   * @param {BoardView} boardView
   */
  constructor(game, boardView) {
    this.#game = game;
    this.#boardView = boardView;
    byId("edit").onclick = () => this.#open();
    byId("cancel-edit").onclick = () => game.updateUi({ editor: null });
    byId("clear-board").onclick = () => this.#replaceCells(this.#state.cells.map(() => this.#notation.emptyCell));
    byId("reset-board").onclick = () => this.#replaceCells(this.#notation.parseCells(game.data.variant.start));
    this.#form.oninput = ({ target }) => {
      if (target instanceof HTMLInputElement) this.#onInput(target);
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      void this.#submit();
    };
  }

  /** The editor is shown in the Analyse tab only, but keeps its state while another tab is selected. */
  get isOpen() {
    const { editor, tab } = this.#game.ui;
    return editor !== null && tab === "analyse";
  }

  get #state() {
    const { editor } = this.#game.ui;
    if (!editor) throw new Error("no position is being set up");
    return editor;
  }

  get #notation() {
    return this.#game.data.variant.size ? OTHELLO_NOTATION : PITS_NOTATION;
  }

  render() {
    if (this.#formState !== this.#state) this.#buildForm();
    this.#renderPosition();
  }

  /** @param {string} place */
  onSelect(place) {
    const { cells, brush } = this.#state;
    const index = this.#notation.cellIndex(this.#game.data.variant, place);
    cells[index] = this.#notation.applyBrush(cells[index], brush);
    this.#onPositionChanged();
  }

  #open() {
    return this.#game.update(() => {
      const { position } = this.#game.data.state;
      this.#game.ui.editor = {
        cells: this.#notation.parseCells(position),
        mover: position.slice(-1),
        brush: Object.keys(this.#notation.brushLabels)[0],
        text: position,
      };
    });
  }

  #buildForm() {
    const { variant } = this.#game.data;
    const { brushLabels, sideLetters } = this.#notation;
    const brushes = Object.entries(brushLabels).map(([brush, label]) => this.#createRadio("brush", brush, label));
    const movers = variant.sides.map((side, index) => this.#createRadio("mover", sideLetters[index], capitalise(side)));
    const stores = variant.size ? [] : variant.sides.map((side) => this.#createStoreField(side));
    setChildren(byId("brushes"), ...brushes);
    setChildren(byId("movers"), ...movers);
    setChildren(byId("stores"), ...stores);
    this.#formState = this.#state;
  }

  /**
   * @param {"brush" | "mover"} name
   * @param {string} value
   * @param {string} label
   */
  #createRadio(name, value, label) {
    const input = createElement("input", { type: "radio", name, value, checked: this.#state[name] === value });
    return createElement("label", {}, input, label);
  }

  /** @param {string} side */
  #createStoreField(side) {
    const value = this.#state.cells[this.#storeCell(side)];
    const max = this.#game.data.variant.top_score;
    const input = createElement("input", { type: "number", name: side, min: 0, max, value });
    return createElement("label", {}, `${capitalise(side)}'s store`, input);
  }

  /** @param {string} side */
  #storeCell(side) {
    return FIRST_STORE_CELL + this.#game.data.variant.sides.indexOf(side);
  }

  /** @param {string[]} cells */
  #replaceCells(cells) {
    this.#state.cells = cells;
    this.#buildForm();
    this.#onPositionChanged();
  }

  /** @param {HTMLInputElement} input */
  #onInput({ name, value }) {
    if (name === "position") {
      this.#onTextTyped(value);
    } else if (name === "brush") {
      this.#state.brush = value;
      this.#game.onQuietUpdate();
    } else if (name === "mover") {
      this.#state.mover = value;
      this.#onPositionChanged();
    } else {
      // The other inputs are the stores, which are named after their sides.
      const seeds = Math.max(0, Math.min(this.#game.data.variant.top_score, Math.trunc(Number(value))));
      this.#state.cells[this.#storeCell(name)] = String(seeds);
      this.#onPositionChanged();
    }
  }

  /**
   * While the text is no position, the board keeps the last one.
   * @param {string} text
   */
  #onTextTyped(text) {
    const typed = this.#notation.readTyped(text, this.#game.data.variant);
    Object.assign(this.#state, { text }, typeof typed === "string" ? {} : typed);
    this.#buildForm();
    this.#renderPosition();
    this.#game.onQuietUpdate();
  }

  #onPositionChanged() {
    this.#state.text = this.#notation.formatPosition(this.#state.cells, this.#state.mover);
    this.#renderPosition();
    this.#game.onQuietUpdate();
  }

  #renderPosition() {
    const { variant } = this.#game.data;
    const { cells, mover, text } = this.#state;
    const notation = this.#notation;
    const frame = {
      position: notation.formatPosition(cells, mover),
      score: notation.score(cells),
      turn: variant.sides[notation.sideLetters.indexOf(mover)],
      last: null,
    };
    const typed = notation.readTyped(text, variant);
    const problem = typeof typed === "string" ? typed : "";
    // Writing the same text again would move the caret.
    if (this.#textField.value !== text) this.#textField.value = text;
    this.#textField.setAttribute("aria-invalid", String(problem !== ""));
    setText(byId("position-problem"), problem);
    this.#boardView.board.render(frame);
    this.#boardView.allowMoves(this.#boardView.board.placeNames);
    renderPlayers(byId("players"), variant, frame, [null, null]);
    setText(byId("happened"), "");
    setText(byId("outlook"), "Set up a position.");
    if (!variant.size) {
      const seeds = cells.reduce((sum, cell) => sum + Number(cell), 0);
      this.#boardView.showAdvice(`${seeds} of the ${variant.top_score} seeds are placed.`);
    }
  }

  #submit() {
    const oldUi = this.#game.ui;
    const typed = this.#notation.readTyped(this.#state.text, this.#game.data.variant);
    // The problem is shown below the field.
    if (typeof typed === "string") return this.#textField.focus();
    return this.#game.replace(async (send) => {
      await send(`setposition ${this.#notation.formatPosition(typed.cells, typed.mover)}`);
      // The old game is saved with the editor closed, so that Back returns to that game and not to the editor.
      oldUi.editor = null;
      this.#game.onQuietUpdate();
      return createUiState({ tab: "analyse", isRotated: oldUi.isRotated });
    });
  }
}
