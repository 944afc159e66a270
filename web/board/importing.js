// Games that come in: pasted, dropped, chosen, carried by a link, or named to `sowflip gui`. The engine reads them all.

import { byId } from "../drawing/dom.js";
import { counted } from "../drawing/describe.js";
import { carriesGame, readAddress } from "./game-link.js";
import { isServed } from "./transport.js";
import { hush, tell } from "./notice.js";
import { newSitting, standAfter } from "./game.js";

/** @import { Library } from "./database.js" */
/** @import { Table } from "./game.js" */
/** @import { Tab } from "./types.js" */

/** A longer text goes the way of a file, in pieces. */
const LONGEST_TEXT = 100_000;

/**
 * @param {Table} table
 * @param {string} record A JSON string.
 * @param {{ variant?: string | null, moves?: string[], tab?: Tab }} particulars
 */
export async function importGame(table, record, { variant, moves, tab = "analyse" } = {}) {
  await table.replace(async (ask) => {
    if (variant) await ask(`newgame ${variant}`);
    await ask(`import ${record}`);
    if (moves) await standAfter(ask, moves);
    return newSitting({ tab });
  });
  if (table.view.tree.notes.length > 0) tell(table.view.tree.notes.join("; "), "problem");
}

export class Importer {
  #table;
  #library;
  #dialog = /** @type {HTMLDialogElement} */ (byId("open"));

  /**
   * @param {Table} table
   * @param {Library} library
   */
  constructor(table, library) {
    this.#table = table;
    this.#library = library;
    const [text, chooser] = [
      /** @type {HTMLTextAreaElement} */ (byId("pasted")),
      /** @type {HTMLInputElement} */ (byId("files")),
    ];
    byId("show-open").onclick = () => this.#dialog.showModal();
    byId("choose-files").onclick = byId("add-games").onclick = () => chooser.click();
    chooser.onchange = () => this.#takeFiles([...(chooser.files ?? [])]).finally(() => (chooser.value = ""));
    byId("open-form").onsubmit = (event) => {
      event.preventDefault();
      void this.#takeText(text.value).then(() => (text.value = ""));
    };
    document.addEventListener("paste", (event) => {
      if (!(event.target instanceof Element && event.target.closest("input, textarea")))
        void this.#take(event.clipboardData);
    });
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      void this.#take(event.dataTransfer);
    });
  }

  /** Takes up what the address carries, and says whether there was anything. */
  async followAddress() {
    const asked = new URLSearchParams(location.hash.slice(1));
    if (asked.has("file") && isServed) {
      const [name, bytes] = await Promise.all([fetch("file-name"), fetch("file")]);
      if (!bytes.ok) return false;
      await this.#takeFiles([new File([await bytes.blob()], await name.text())]);
    } else if (carriesGame(asked)) {
      await this.#takeLink(asked);
    }
    return history.state !== null;
  }

  /** @param {URLSearchParams} asked */
  #takeLink(asked) {
    const { game, variant, moves } = readAddress(asked);
    return importGame(this.#table, JSON.stringify(game), { variant, moves });
  }

  /** @param {DataTransfer | null} carried */
  async #take(carried) {
    if (carried?.files.length) await this.#takeFiles([...carried.files]);
    else if (carried?.getData("text/plain").trim()) await this.#takeText(carried.getData("text/plain"));
  }

  /** @param {string} text */
  async #takeText(text) {
    const link = new URLSearchParams(/^\s*https?:\S*?#(\S+)\s*$/.exec(text)?.[1]);
    if (carriesGame(link)) await this.#takeLink(link);
    else if (text.length > LONGEST_TEXT) await this.#takeFiles([new File([text], "the text")]);
    else await importGame(this.#table, JSON.stringify(text));
    this.#dialog.close();
  }

  /**
   * One game is opened. Many are shown among the openings, where each can be chosen.
   * @param {File[]} files
   */
  async #takeFiles(files) {
    const [table, before] = [this.#table, this.#library.games];
    tell(`Reading ${counted(files.length, "file")}…`);
    const problems = await this.#library.add(files, table.isReady ? table.view.variant.name : "othello");
    const added = this.#library.games - before;
    if (added > 0) this.#dialog.close();
    hush();
    if (added > 1 && table.isReady && table.sitting.tab === "openings") {
      await table.change();
    } else if (added > 0) {
      await importGame(table, await this.#library.record(before + 1), added > 1 ? { tab: "openings", moves: [] } : {});
    }
    if (problems.length > 0) tell(problems.join("; "), "problem");
    else if (added > 1) tell(`${counted(added, "game")} read.`);
  }
}
