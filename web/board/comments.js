// The field for a move's comment. Every keystroke is sent to the engine. Until the engine has the text, it is saved
// as a draft, so that a reload loses nothing.

import { byId } from "../drawing/dom.js";
import { goToLine } from "./commands.js";
import { DisconnectedError } from "./connection.js";
import { currentLine, hasLine, isSameLine } from "./tree.js";

/** @import { Game } from "./game.js" */
/** @import { CommentDraft, GameData, UiState } from "./types.js" */

const MAX_ROWS = 4;

export class CommentField {
  #game;
  #field = /** @type {HTMLTextAreaElement} */ (byId("comment"));
  /**
   * The game and the move whose comment is in the field.
   * @type {{ ui: UiState, moves: string[] } | null}
   */
  #target = null;
  /** @type {CommentDraft | null} */
  #sentDraft = null;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#field.oninput = () => {
      if (!this.#target) return;
      const { ui, moves } = this.#target;
      ui.commentDraft = { moves, text: this.#field.value };
      this.#resize();
      void this.#sendDraft(ui, ui.commentDraft);
    };
  }

  /** @param {GameData} data */
  render({ state, tree }) {
    const { ui } = this.#game;
    const draft = ui.commentDraft;
    const isSameMove = this.#target?.ui === ui && isSameLine(this.#target.moves, state.moves);
    this.#target = { ui, moves: state.moves };
    // The engine trims comments. Copying its text into the field would remove a space that was just typed.
    const isBeingEdited = isSameMove && document.activeElement === this.#field;
    if (!isBeingEdited) {
      const isDraftForThisMove = draft && isSameLine(draft.moves, state.moves);
      this.#field.value = isDraftForThisMove ? draft.text : (tree.nodes[tree.current].comment ?? "");
      this.#resize();
    }
    // A reload or a disconnection can leave a draft unsent.
    if (draft && draft !== this.#sentDraft) void this.#sendDraft(ui, draft);
  }

  #resize() {
    this.#field.rows = Math.min(MAX_ROWS, this.#field.value.split("\n").length);
  }

  /**
   * @param {UiState} ui
   * @param {CommentDraft} draft
   */
  async #sendDraft(ui, draft) {
    this.#sentDraft = draft;
    try {
      await this.#game.updateQuietly(async (send) => {
        const { state, tree } = this.#game.data;
        if (this.#game.ui !== ui || !hasLine(tree, draft.moves)) return;
        // The board may be at another move by now, so the engine goes to the draft's move and then returns.
        await goToLine(send, draft.moves);
        await send(`comment ${JSON.stringify(draft.text)}`);
        // Replaying the whole line restores the moves that stepping forward follows.
        await goToLine(send, currentLine(tree));
        await send(`goto ${state.moves.length}`);
      });
    } catch (error) {
      if (error instanceof DisconnectedError) this.#sentDraft = null;
      throw error;
    }
    if (ui.commentDraft === draft) ui.commentDraft = null;
    this.#game.onQuietUpdate();
  }
}
