// Setting up a position. The page only writes it down; whether it is possible is for the engine to say.

import { byId, fill, make, say } from "../drawing/dom.js";
import { drawPlayers } from "../drawing/players.js";
import { capitalised } from "../drawing/words.js";
import { newSitting } from "./table.js";

/** @import { Stage } from "./stage.js" */
/** @import { Table } from "./table.js" */
/** @import { Mode, Variant, View } from "./types.js" */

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
  isOpen = false;
  #table;
  #stage;
  #form = /** @type {HTMLFormElement} */ (byId("editor"));
  /** @type {string[]} */
  #cells = [];

  /**
   * @param {Table} table
   * @param {Stage} stage
   */
  constructor(table, stage) {
    this.#table = table;
    this.#stage = stage;
    byId("edit").onclick = () => table.change(() => this.#open(table.view));
    byId("cancel-edit").onclick = () => table.change(() => (this.isOpen = false));
    byId("clear-board").onclick = () => this.#draw(this.#cells.fill(this.#notation.empty));
    byId("reset-board").onclick = () => this.#draw(this.#notation.cells(table.view.variant.start));
    this.#form.onchange = (event) => event.target !== this.#field("position") && this.#draw();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      void this.#finish();
    };
  }

  get #notation() {
    return this.#table.view.variant.size ? SQUARES : PITS;
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  /** @param {View} view */
  #open({ variant, state }) {
    const { brushes, movers, cells } = this.#notation;
    /** @type {(name: string, value: string, text: string, checked: boolean) => Element} */
    const choice = (name, value, text, checked) => make("label", {}, make("input", { type: "radio", name, value, checked }), text);
    fill(byId("brushes"), ...Object.entries(brushes).map(([brush, text], index) => choice("brush", brush, text, index === 0)));
    fill(byId("movers"), ...variant.sides.map((side, index) => choice("mover", movers[index], capitalised(side), state.position.endsWith(movers[index]))));
    this.#cells = cells(state.position);
    const store = (/** @type {string} */ side, /** @type {number} */ index) => {
      const input = make("input", { type: "number", name: side, min: 0, max: variant.top_score, value: this.#cells.at(index - 2) });
      return make("label", {}, `${capitalised(side)}'s store`, input);
    };
    fill(byId("stores"), ...(variant.size ? [] : variant.sides.map(store)));
    this.isOpen = true;
  }

  show() {
    this.#draw();
  }

  /** @param {string} place */
  pick(place) {
    const index = this.#notation.index(this.#table.view.variant, place);
    this.#cells[index] = this.#notation.paint(this.#cells[index], this.#field("brush").value);
    this.#draw();
  }

  /** @param {string[]} [cells] */
  #draw(cells) {
    const [{ variant }, { movers, write }, mover] = [this.#table.view, this.#notation, this.#field("mover").value];
    this.#cells = cells ?? this.#cells;
    for (const [index, side] of (variant.size ? [] : variant.sides).entries()) {
      const at = this.#cells.length - 2 + index;
      if (cells) this.#field(side).value = cells[at];
      this.#cells[at] = String(Math.max(0, Math.min(variant.top_score, Math.trunc(Number(this.#field(side).value)))));
    }
    const score = variant.size ? [...movers].map((disc) => this.#cells.filter((cell) => cell === disc).length) : this.#cells.slice(-2).map(Number);
    const frame = { position: write(this.#cells, mover), score, turn: variant.sides[movers.indexOf(mover)], last: null };
    this.#field("position").value = frame.position;
    this.#stage.board.show(frame);
    this.#stage.offer([...byId("board").querySelectorAll("[data-place]")].map((place) => String(place.getAttribute("data-place"))));
    drawPlayers(byId("players"), variant, frame, [null, null]);
    const seeds = this.#cells.reduce((sum, cell) => sum + Number(cell), 0);
    say(byId("happened"), "");
    say(byId("outlook"), "Set up a position.");
    say(byId("advice"), variant.size ? "" : `${seeds} of the ${variant.top_score} seeds are placed.`);
  }

  #finish() {
    const { isTurned } = this.#table.sitting;
    return this.#table.replace(async (ask) => {
      await ask(`setposition ${this.#field("position").value}`);
      this.isOpen = false;
      return newSitting({ tab: "analyse", isTurned });
    });
  }
}
