// Live values on every legal move, and the best lines.

import { button, byId, fill, make, say } from "../drawing/dom.js";
import { capitalised } from "../drawing/describe.js";
import { isProven, valueNotes, written } from "./scores.js";

/** @import { Stage } from "./board-view.js" */
/** @import { Table } from "./game.js" */
/** @import { Thinker } from "./searcher.js" */
/** @import { Analysis, Mode, Valued, View } from "./types.js" */

const LINES_SHOWN = 3;

/** @implements {Mode} */
export class Analyser {
  #table;
  #thinker;
  #stage;
  #switch = /** @type {HTMLInputElement} */ (byId("live"));
  /** @type {Valued[]} */
  #lines = [];
  /** The rows stay while their texts change, so that the focus does too. */
  #rows = Array.from({ length: LINES_SHOWN }, (_, index) =>
    button({}, () => this.#lines[index] && this.pick(this.#lines[index].move)),
  );

  /**
   * @param {Table} table
   * @param {Thinker} thinker
   * @param {Stage} stage
   */
  constructor(table, thinker, stage) {
    this.#table = table;
    this.#thinker = thinker;
    this.#stage = stage;
    fill(byId("lines"), ...this.#rows);
    this.#switch.onchange = () => table.change();
    // A tab that nobody sees should not heat the machine.
    document.addEventListener(
      "visibilitychange",
      () => table.isReady && table.sitting.tab === "analyse" && !byId("steps").inert && table.change(),
    );
  }

  /** @param {View} view */
  show(view) {
    const isWanted = this.#switch.checked && !view.state.over && !document.hidden;
    this.#stage.offer(view.state.legal);
    this.#draw(view, null);
    byId("play-from-here").toggleAttribute("disabled", view.state.over);
    say(byId("depth"), isWanted ? "thinking…" : "");
    if (isWanted)
      void this.#thinker.think(view, (ask) => ask("analyze live", (text) => this.#draw(view, JSON.parse(text))));
  }

  /** @param {string} move */
  pick(move) {
    return this.#table.play(move);
  }

  /**
   * @param {View} view
   * @param {Analysis | null} analysis
   */
  #draw({ variant, state }, analysis) {
    this.#lines = analysis?.moves ?? [];
    this.#stage.board.remark({ notes: valueNotes(this.#lines) });
    this.#rows.forEach((row, index) => {
      const line = this.#lines[index];
      row.setAttribute("aria-disabled", String(!line));
      row.setAttribute(
        "aria-label",
        line ? `${written(line)}${isProven(line) ? ", proven" : ""}: ${line.pv.join(" ")}` : "No line",
      );
      fill(
        row,
        line && make("b", { class: isProven(line) && "proven" }, written(line)),
        line && make("span", {}, line.pv.join(" ")),
      );
    });
    if (!analysis) return;
    const reach = this.#lines.every(isProven) ? "proven" : `depth ${analysis.depth}`;
    say(byId("depth"), `for ${capitalised(state.turn ?? "")}, in ${variant.counter}s · ${reach}`);
  }
}
