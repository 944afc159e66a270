// Imports games from pasted text, from files, from links, and from the command line of `sowflip gui`. The engine does
// all the parsing.

import { byId } from "../drawing/dom.js";
import { formatCount } from "../drawing/format.js";
import { goToLine } from "./commands.js";
import { GameFileReader, PASTED_NAME, describeFailure, subjectOf } from "./file-reader.js";
import { isGameLink, readGameLink } from "./game-link.js";
import { createUiState } from "./game.js";
import { hideNotice, showError, showMessage, showWarning, toSentence } from "./notice.js";
import { TaskQueue } from "./queue.js";
import { hasServer } from "./transport.js";

/** @import { GameDatabase, Recalled } from "./database.js" */
/** @import { FileList } from "./file-list.js" */
/** @import { Reading } from "./file-reader.js" */
/** @import { GameFile } from "./file-store.js" */
/** @import { Game } from "./game.js" */

/** So many bytes are read too quickly for a message about it. */
const QUICK_BYTES = 100_000;
/** A notice has room for this many problems. */
const MAX_PROBLEMS = 3;
/** Matches a text that is nothing but a URL, and captures its fragment. */
const URL_WITH_FRAGMENT = /^\s*https?:\S*?#(\S+)\s*$/;

/**
 * @param {Game} game
 * @param {string} record The text of a game, as a JSON string.
 * @param {{ moves?: string[] }} options `moves` leads to the position to show.
 */
export async function importGame(game, record, { moves } = {}) {
  await game.replace(async (send) => {
    await send(`import ${record}`);
    if (moves) await goToLine(send, moves);
    return createUiState({ tab: "analyse" });
  });
  const warnings = game.data.tree.notes;
  if (warnings.length > 0) showWarning(listProblems(warnings));
}

/** @param {string[]} problems */
function listProblems(problems) {
  const sentences = problems.slice(0, MAX_PROBLEMS).map(toSentence);
  if (problems.length > MAX_PROBLEMS) sentences.push(`And ${problems.length - MAX_PROBLEMS} more.`);
  return sentences.join("\n");
}

/** @param {GameFile[]} files */
function describeAdded(files) {
  if (files.length === 0) return "That is open already.";
  const games = files.reduce((sum, { count }) => sum + count, 0);
  return games > 0 ? `Opened ${formatCount(games, "game")}.` : "Opened the names.";
}

export class Importer {
  #game;
  #database;
  #fileList;
  #queue = new TaskQueue();
  #dialog = /** @type {HTMLDialogElement} */ (byId("open"));
  #textField = /** @type {HTMLTextAreaElement} */ (byId("pasted"));

  /**
   * @param {Game} game
   * @param {GameDatabase} database
   * @param {FileList} fileList
   */
  constructor(game, database, fileList) {
    this.#game = game;
    this.#database = database;
    this.#fileList = fileList;
    fileList.onChoose = (record) => {
      this.#dialog.close();
      return importGame(game, record);
    };

    byId("show-open").onclick = () => {
      this.#dialog.showModal();
      return fileList.render();
    };
    byId("open-form").onsubmit = (event) => {
      event.preventDefault();
      void this.#importText(this.#textField.value);
    };

    const fileInput = /** @type {HTMLInputElement} */ (byId("files"));
    for (const id of ["choose-files", "add-games"]) {
      byId(id).onclick = () => {
        fileInput.dataset.opener = id;
        fileInput.click();
      };
    }
    fileInput.onchange = async () => {
      try {
        await this.#importFiles([...(fileInput.files ?? [])], fileInput.dataset.opener === "add-games");
      } finally {
        // Otherwise choosing the same file again would raise no event.
        fileInput.value = "";
      }
    };

    document.addEventListener("paste", (event) => {
      const isInField = event.target instanceof Element && event.target.matches(":read-write");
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
    const fragment = location.hash.slice(1);
    // `#file` stands for the file that was named on the command line of `sowflip gui`.
    if (fragment === "file" && hasServer) {
      const [name, content] = await Promise.all([fetch("file-name"), fetch("file")]);
      if (!content.ok) return false;
      await this.#importFiles([new File([await content.blob()], await name.text())]);
    } else if (isGameLink(fragment)) {
      await this.#importLink(fragment);
    }
    // Opening a game stores its key in the history entry.
    return history.state !== null;
  }

  /** @param {string} fragment */
  async #importLink(fragment) {
    const { record, moves } = await this.#game.query((send) => readGameLink(send, fragment));
    await importGame(this.#game, record, { moves });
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
    const fragment = URL_WITH_FRAGMENT.exec(text)?.[1] ?? "";
    if (!isGameLink(fragment)) return this.#importFiles([new File([text], PASTED_NAME)]);
    await this.#importLink(fragment);
    this.#finishDialog();
  }

  /** A text that could not be opened stays in the dialog, to be corrected. */
  #finishDialog() {
    this.#textField.value = "";
    this.#dialog.close();
  }

  /**
   * A game on its own goes to the board, and stays out of the statistics. Several games join the open files.
   * @param {File[]} sources
   * @param {boolean} isForStatistics Whether a single game should join them too.
   */
  #importFiles(sources, isForStatistics = false) {
    return this.#queue.run(async () => {
      /** @type {string[]} */
      const problems = [];
      const readings = await this.#read(sources, problems);
      if (readings.length > 0) {
        const [{ file, first, report }] = readings;
        if (readings.length === 1 && file.count === 1 && first && !isForStatistics) {
          await importGame(this.#game, first.record);
          this.#finishDialog();
          problems.push(...report.notes);
        } else {
          await this.#keepOpen(readings, problems);
        }
      }
      const show = readings.length === sources.length ? showWarning : showError;
      if (problems.length > 0) show(listProblems(problems));
    });
  }

  /**
   * @param {File[]} sources
   * @param {string[]} problems Gets a message for each file that cannot be read in full.
   */
  async #read(sources, problems) {
    const isSlow = sources.reduce((sum, { size }) => sum + size, 0) > QUICK_BYTES;
    if (isSlow) showMessage("Reading…");
    const reader = new GameFileReader(this.#database, this.#game.isReady ? this.#game.data.variant.name : "othello");
    const readings = [];
    for (const source of sources) {
      const subject = subjectOf(source);
      try {
        const reading = await reader.read(source);
        if (!reading) break;
        readings.push(reading);
        const { damaged, errors } = reading.report;
        if (damaged > 0) {
          problems.push(`Left out ${formatCount(damaged, "damaged game")} of ${subject}. ${toSentence(errors[0])}`);
        }
      } catch (error) {
        problems.push(describeFailure(source, error));
      }
    }
    reader.close();
    if (isSlow) hideNotice();
    return readings;
  }

  /**
   * @param {Reading[]} readings
   * @param {string[]} problems
   */
  async #keepOpen(readings, problems) {
    /** @type {Reading[]} */
    const kept = [];
    /** @type {GameFile[]} */
    const added = [];
    for (const reading of readings) {
      const { file } = reading;
      try {
        const outcome = await this.#fileList.add(file, file.name !== PASTED_NAME);
        if (outcome === "cancelled") continue;
        if (outcome === "unstored") problems.push(`This browser will not keep ${subjectOf(file)} through a reload.`);
        if (outcome !== "open") added.push(file);
        kept.push(reading);
      } catch (error) {
        problems.push(describeFailure(file, error));
      }
    }
    const shown = kept.find(({ first }) => first) ?? kept[0];
    if (!shown) return;
    await this.#showInOpenings(shown.first);
    this.#finishDialog();
    // Positions have no moves to count, so the user is after one of them.
    if (shown.file.holds === "position") await this.#fileList.showGames(shown.file);
    else showMessage(describeAdded(added));
  }

  /**
   * Puts the position on the board that a file's first game starts from, unless the user is exploring from there.
   * @param {Recalled | null} first
   */
  async #showInOpenings(first) {
    const game = this.#game;
    if (!first) return game.isReady && game.updateUi({ tab: "openings" });
    const [{ variant }, { start }] = [first.state, first.tree];
    const isExploring = game.isReady && game.ui.tab === "openings";
    if (isExploring && game.data.variant.name === variant && game.data.tree.start === start) return game.refresh();
    return game.replace(async (send) => {
      await send(`newgame ${variant}`);
      await send(`setposition ${start}`);
      return createUiState({ tab: "openings" });
    });
  }
}
