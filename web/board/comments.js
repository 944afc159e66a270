// The field for a move's comment. What is typed goes into the game at once, and is kept as a draft until it is there.

import { byId } from "../drawing/dom.js";
import { Loss } from "./engine.js";
import { standAfter } from "./game.js";
import { currentLine, hasLine, isSameLine } from "./tree.js";

/** @import { Table } from "./game.js" */
/** @import { Draft, Sitting, View } from "./types.js" */

const MOST_ROWS = 4;

export class CommentField {
  #table;
  #field = /** @type {HTMLTextAreaElement} */ (byId("comment"));
  /**
   * The game and the move whose comment is in the field.
   * @type {{ sitting: Sitting, moves: string[] } | null}
   */
  #shown = null;
  /** @type {Draft | null} */
  #sent = null;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#field.oninput = () => {
      if (!this.#shown) return;
      const { sitting, moves } = this.#shown;
      sitting.draft = { moves, text: this.#field.value };
      this.#fit();
      void this.#enter(sitting, sitting.draft);
    };
  }

  /** @param {View} view */
  show({ state, tree }) {
    const { sitting } = this.#table;
    const { draft } = sitting;
    const isSameMove = this.#shown?.sitting === sitting && isSameLine(this.#shown.moves, state.moves);
    this.#shown = { sitting, moves: state.moves };
    // The engine trims a comment, which would take away the space or the line that has just been typed.
    if (!isSameMove || document.activeElement !== this.#field) {
      this.#field.value =
        draft && isSameLine(draft.moves, state.moves) ? draft.text : (tree.nodes[tree.current].comment ?? "");
      this.#fit();
    }
    if (draft && draft !== this.#sent) void this.#enter(sitting, draft);
  }

  #fit() {
    this.#field.rows = Math.min(MOST_ROWS, this.#field.value.split("\n").length);
  }

  /**
   * The board may have gone to another move since the text was typed.
   * @param {Sitting} sitting
   * @param {Draft} draft
   */
  async #enter(sitting, draft) {
    this.#sent = draft;
    try {
      await this.#table.amend(async (ask) => {
        const { state, tree } = this.#table.view;
        if (this.#table.sitting !== sitting || !hasLine(tree, draft.moves)) return;
        await standAfter(ask, draft.moves);
        await ask(`comment ${JSON.stringify(draft.text)}`);
        await standAfter(ask, currentLine(tree));
        await ask(`goto ${state.moves.length}`);
      });
    } catch (error) {
      if (error instanceof Loss) this.#sent = null;
      throw error;
    }
    if (sitting.draft === draft) sitting.draft = null;
    this.#table.onAmend();
  }
}
