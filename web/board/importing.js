// Imports games from pasted text, from files, from links, and from the command line of `sowflip gui`. The engine does
// all the parsing.

import { byId } from "../drawing/dom.js";
import { formatCount } from "../drawing/format.js";
import { goToLine } from "./commands.js";
import { isGameLink, parseGameLink } from "./game-link.js";
import { createUiState } from "./game.js";
import { hideNotice, showError, showMessage } from "./notice.js";
import { hasServer } from "./transport.js";

/** @import { GameDatabase } from "./database.js" */
/** @import { Game } from "./game.js" */
/** @import { Tab } from "./types.js" */

/** A longer text is treated as a file, which is sent in chunks. */
const MAX_TEXT_LENGTH = 100_000;
/** Matches a text that is nothing but a URL, and captures its fragment. */
const URL_WITH_FRAGMENT = /^\s*https?:\S*?#(\S+)\s*$/;

/**
 * @param {Game} game
 * @param {string} record The text of a game, as a JSON string.
 * @param {{ variant?: string | null, moves?: string[], tab?: Tab }} options `moves` leads to the position to show.
 */
export async function importGame(game, record, { variant, moves, tab = "analyse" } = {}) {
  await game.replace(async (send) => {
    if (variant) await send(`newgame ${variant}`);
    await send(`import ${record}`);
    if (moves) await goToLine(send, moves);
    return createUiState({ tab });
  });
  const warnings = game.data.tree.notes;
  if (warnings.length > 0) showError(warnings.join("; "));
}

export class Importer {
  #game;
  #database;
  #dialog = /** @type {HTMLDialogElement} */ (byId("open"));

  /**
   * @param {Game} game
   * @param {GameDatabase} database
   */
  constructor(game, database) {
    this.#game = game;
    this.#database = database;
    byId("show-open").onclick = () => this.#dialog.showModal();

    const fileInput = /** @type {HTMLInputElement} */ (byId("files"));
    byId("choose-files").onclick = () => fileInput.click();
    byId("add-games").onclick = () => fileInput.click();
    fileInput.onchange = async () => {
      try {
        await this.#importFiles([...(fileInput.files ?? [])]);
      } finally {
        // Otherwise choosing the same file again would raise no event.
        fileInput.value = "";
      }
    };

    const textField = /** @type {HTMLTextAreaElement} */ (byId("pasted"));
    byId("open-form").onsubmit = async (event) => {
      event.preventDefault();
      await this.#importText(textField.value);
      textField.value = "";
    };

    document.addEventListener("paste", (event) => {
      const isInField = event.target instanceof Element && event.target.closest("input, textarea");
      if (!isInField) void this.#importTransfer(event.clipboardData);
    });
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      void this.#importTransfer(event.dataTransfer);
    });
  }

  /** Imports what the page's URL refers to, and returns whether that opened a game. */
  async importFromUrl() {
    const params = new URLSearchParams(location.hash.slice(1));
    // `#file` stands for the file that was named on the command line of `sowflip gui`.
    if (params.has("file") && hasServer) {
      const [name, content] = await Promise.all([fetch("file-name"), fetch("file")]);
      if (!content.ok) return false;
      await this.#importFiles([new File([await content.blob()], await name.text())]);
    } else if (isGameLink(params)) {
      await this.#importLink(params);
    }
    // Opening a game stores its key in the history entry.
    return history.state !== null;
  }

  /** @param {URLSearchParams} params */
  #importLink(params) {
    const { record, variant, moves } = parseGameLink(params);
    return importGame(this.#game, JSON.stringify(record), { variant, moves });
  }

  /** @param {DataTransfer | null} transfer */
  async #importTransfer(transfer) {
    if (!transfer) return;
    const text = transfer.getData("text/plain");
    if (transfer.files.length > 0) await this.#importFiles([...transfer.files]);
    else if (text.trim()) await this.#importText(text);
  }

  /** @param {string} text */
  async #importText(text) {
    const params = new URLSearchParams(URL_WITH_FRAGMENT.exec(text)?.[1]);
    if (isGameLink(params)) await this.#importLink(params);
    else if (text.length > MAX_TEXT_LENGTH) await this.#importFiles([new File([text], "the text")]);
    else await importGame(this.#game, JSON.stringify(text));
    this.#dialog.close();
  }

  /**
   * A single game is opened for analysis. Several games are listed in the Openings tab.
   * @param {File[]} files
   */
  async #importFiles(files) {
    const game = this.#game;
    const countBefore = this.#database.gameCount;
    showMessage(`Reading ${formatCount(files.length, "file")}…`);
    const errors = await this.#database.addFiles(files, game.isReady ? game.data.variant.name : "othello");
    const added = this.#database.gameCount - countBefore;
    if (added > 0) this.#dialog.close();
    hideNotice();

    if (added > 1 && game.isReady && game.ui.tab === "openings") {
      await game.refresh();
    } else if (added > 0) {
      const firstRecord = await this.#database.getRecord(countBefore + 1);
      await importGame(game, firstRecord, added > 1 ? { tab: "openings", moves: [] } : {});
    }
    if (errors.length > 0) showError(errors.join("; "));
    else if (added > 1) showMessage(`${formatCount(added, "game")} read.`);
  }
}
