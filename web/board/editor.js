// Setting up a position. The page only writes it down; whether it is possible is for the engine to say.

import { byId, fill, make, say } from "../drawing/dom.js";
import { drawPlayers } from "../drawing/players.js";
import { capitalised } from "../drawing/describe.js";
import { newSitting } from "./game.js";

/** @import { Stage } from "./board-view.js" */
/** @import { Table } from "./game.js" */
/** @import { Editing, Mode, Variant, View } from "./types.js" */

/**
 * A game's notation for positions, as protocol.md gives it.
 * @typedef {object} Notation
 * @property {string} movers Each side's letter.
 * @property {Record<string, string>} brushes Their labels.
 * @property {(position: string) => string[]} cells
 * @property {(cells: string[], mover: string) => string} write
 * @property {(variant: Variant, place: string) => number} index
 * @property {(cell: string, brush: string) => string} paint
 * @property {string} empty
 */

/** @type {Notation} */
const SQUARES = {
  movers: "XO",
  brushes: { X: "Black", O: "White", "-": "Empty" },
  cells: (position) => [...position.slice(0, -2)],
  write: (cells, mover) => `${cells.join("")} ${mover}`,
  index: ({ size }, place) => (Number(place.slice(1)) - 1) * Number(size) + "abcdefghij".indexOf(place[0]),
  paint: (cell, brush) => (cell === brush ? "-" : brush),
  empty: "-",
};

/** @type {Notation} */
const PITS = {
  movers: "SN",
  brushes: { "+1": "Add a seed", "-1": "Remove one" },
  cells: (position) => position.split("-").slice(0, -1),
  write: (cells, mover) => [...cells, mover].join("-"),
  index: (_, place) => "ABCDEFabcdef".indexOf(place),
  paint: (cell, brush) => String(Math.max(0, Number(cell) + Number(brush))),
  empty: "0",
};

/** @implements {Mode} */
export class Editor {
  #table;
  #stage;
  #form = /** @type {HTMLFormElement} */ (byId("editor"));
  /**
   * The work that the form was made for.
   * @type {Editing | null}
   */
  #shown = null;

  /**
   * @param {Table} table
   * @param {Stage} stage
   */
  constructor(table, stage) {
    this.#table = table;
    this.#stage = stage;
    byId("edit").onclick = () => table.change(() => (table.sitting.editing = this.#begin(table.view)));
    byId("cancel-edit").onclick = () => table.change(() => (table.sitting.editing = null));
    byId("clear-board").onclick = () => this.#replaceCells(this.#work.cells.map(() => this.#notation.empty));
    byId("reset-board").onclick = () => this.#replaceCells(this.#notation.cells(table.view.variant.start));
    this.#form.oninput = ({ target }) => target instanceof HTMLInputElement && this.#takeInput(target);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      void this.#finish();
    };
  }

  /** The work is kept with the game, and waits in Analyse while another tab is used. */
  get isOpen() {
    const { editing, tab } = this.#table.sitting;
    return editing !== null && tab === "analyse";
  }

  get #work() {
    const { editing } = this.#table.sitting;
    if (!editing) throw new Error("no position is being set up");
    return editing;
  }

  get #notation() {
    return this.#table.view.variant.size ? SQUARES : PITS;
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  /**
   * @param {View} view
   * @returns {Editing}
   */
  #begin({ state: { position } }) {
    const { brushes, cells } = this.#notation;
    return { cells: cells(position), mover: position.slice(-1), brush: Object.keys(brushes)[0], text: position };
  }

  show() {
    if (this.#shown !== this.#work) this.#makeForm();
    this.#draw();
  }

  /** @param {string} place */
  pick(place) {
    const [{ cells, brush }, index] = [this.#work, this.#notation.index(this.#table.view.variant, place)];
    cells[index] = this.#notation.paint(cells[index], brush);
    this.#update();
  }

  #makeForm() {
    const [{ variant }, { brushes, movers }, work] = [this.#table.view, this.#notation, this.#work];
    /** @type {(name: "brush" | "mover", value: string, text: string) => Element} */
    const choice = (name, value, text) =>
      make("label", {}, make("input", { type: "radio", name, value, checked: work[name] === value }), text);
    fill(byId("brushes"), ...Object.entries(brushes).map(([brush, text]) => choice("brush", brush, text)));
    fill(byId("movers"), ...variant.sides.map((side, index) => choice("mover", movers[index], capitalised(side))));
    const store = (/** @type {string} */ side, /** @type {number} */ index) => {
      const input = make("input", {
        type: "number",
        name: side,
        min: 0,
        max: variant.top_score,
        value: work.cells.at(index - 2),
      });
      return make("label", {}, `${capitalised(side)}'s store`, input);
    };
    fill(byId("stores"), ...(variant.size ? [] : variant.sides.map(store)));
    this.#shown = work;
  }

  /** @param {string[]} cells */
  #replaceCells(cells) {
    this.#work.cells = cells;
    this.#makeForm();
    this.#update();
  }

  /** @param {HTMLInputElement} input */
  #takeInput({ name, value }) {
    const [{ variant }, work] = [this.#table.view, this.#work];
    if (name === "position") {
      work.text = value;
      this.#table.onAmend();
    } else if (name === "brush") {
      work.brush = value;
      this.#table.onAmend();
    } else if (name === "mover") {
      work.mover = value;
      this.#update();
    } else {
      const seeds = Math.max(0, Math.min(variant.top_score, Math.trunc(Number(value))));
      work.cells[work.cells.length - 2 + variant.sides.indexOf(name)] = String(seeds);
      this.#update();
    }
  }

  /** Writes the position down again, shows it and keeps it. */
  #update() {
    this.#work.text = this.#notation.write(this.#work.cells, this.#work.mover);
    this.#draw();
    this.#table.onAmend();
  }

  #draw() {
    const [{ variant }, { movers, write }, { cells, mover, text }] = [this.#table.view, this.#notation, this.#work];
    const score = variant.size
      ? [...movers].map((disc) => cells.filter((cell) => cell === disc).length)
      : cells.slice(-2).map(Number);
    const frame = { position: write(cells, mover), score, turn: variant.sides[movers.indexOf(mover)], last: null };
    this.#field("position").value = text;
    this.#stage.board.show(frame);
    this.#stage.offer(
      [...byId("board").querySelectorAll("[data-place]")].map((place) => String(place.getAttribute("data-place"))),
    );
    drawPlayers(byId("players"), variant, frame, [null, null]);
    const seeds = cells.reduce((sum, cell) => sum + Number(cell), 0);
    say(byId("happened"), "");
    say(byId("outlook"), "Set up a position.");
    say(byId("advice"), variant.size ? "" : `${seeds} of the ${variant.top_score} seeds are placed.`);
  }

  #finish() {
    const [{ sitting }, { text }] = [this.#table, this.#work];
    return this.#table.replace(async (ask) => {
      await ask(`setposition ${text}`);
      // Back returns to the game before, and not to the editor.
      sitting.editing = null;
      this.#table.onAmend();
      return newSitting({ tab: "analyse", isTurned: sitting.isTurned });
    });
  }
}
