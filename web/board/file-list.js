// The list of the open files, and the dialog that lists the games or positions of one of them.

import { byId, createButton, createElement, setChildren, setText } from "../drawing/dom.js";
import { capitalise, formatCount } from "../drawing/format.js";
import { holdsNames } from "./database.js";
import { findFile, listFiles, removeFile, saveFile } from "./file-store.js";
import { toSentence } from "./notice.js";
import { ask } from "./question.js";

/** @import { GameDatabase, Recalled } from "./database.js" */
/** @import { GameFile } from "./file-store.js" */

const PAGE_SIZE = 50;

/** @param {GameFile} file */
function describeContent({ holds, count }) {
  if (holds === "jou") return "players’ names";
  return holds === "trn" ? "tournaments’ names" : formatCount(count, holds);
}

/**
 * Numbers a name if an open file has it.
 * @param {string} name
 */
async function findUnusedName(name) {
  const used = (await listFiles()).map((file) => file.name);
  let unused = name;
  for (let number = 2; used.includes(unused); number++) unused = `${name} (${number})`;
  return unused;
}

/**
 * An entry in a list of games. A game without players goes by `title`.
 * @param {{ title: string, players: (string | null)[], details: (string | null | false)[] }} texts
 * @param {() => unknown} onClick
 */
export function createGameItem({ title, players, details }, onClick) {
  const isNamed = players.some((name) => name && name !== "?");
  const [first, second] = players.map((name) => createElement("bdi", {}, name ?? "?"));
  const heading = isNamed ? [first, " – ", second] : [title];
  const small = createElement("small", {}, details.filter(Boolean).join(" · "));
  return createElement("li", {}, createButton({}, onClick, ...heading, small));
}

/**
 * @param {number} number
 * @param {Recalled} game
 */
function describeGame(number, { state, tree }) {
  const { moves, turn, score, opening } = state;
  const isPosition = moves.length === 0;
  const progress = isPosition && turn ? `${capitalise(turn)} to move` : formatCount(moves.length, "move");
  const details = [score.join("–"), progress, opening, tree.event, tree.date];
  return { title: `${isPosition ? "Position" : "Game"} ${number}`, players: tree.players, details };
}

export class FileList {
  /** Is called when the user has closed a file. */
  onClose = () => {};
  /** @type {(record: string) => void} */
  onChoose = () => {};

  #database;
  #dialog = /** @type {HTMLDialogElement} */ (byId("file-games"));
  /**
   * For each file's ID, the number of the game that was chosen last, so that the next one is easy to find.
   * @type {Map<string, number>}
   */
  #lastChosen = new Map();
  /** The IDs of the files that are shown, or null before the first rendering. */
  #shownIds = /** @type {string | null} */ (null);

  /** @param {GameDatabase} database */
  constructor(database) {
    this.#database = database;
  }

  /**
   * @param {GameFile} file
   * @param {boolean} mayReplace Whether it may be a newer version of an open file with the same name.
   * @returns {Promise<"added" | "unstored" | "open" | "cancelled">} An unstored file lasts until the page is closed.
   */
  async add(file, mayReplace) {
    if (await findFile(file.bytes)) return "open";
    const namesake = mayReplace && (await listFiles()).find(({ name }) => name === file.name);
    if (namesake) {
      const answer = await ask(`Another file named ${file.name} is open.`, ["Replace it", "Keep both"]);
      if (answer === null) return "cancelled";
      if (answer === 0) await removeFile(namesake);
    }
    file.name = await findUnusedName(file.name);
    const isStored = await saveFile(file);
    // Only the engine can tell whether the files are too large together.
    const { added, errors } = await this.#database.getReport(file);
    if (added === file.count) return isStored ? "added" : "unstored";
    await removeFile(file);
    throw new Error(errors[0]);
  }

  /** Shows the files both in the Openings tab and in the Open dialog, and returns them. */
  async render() {
    const files = await listFiles();
    const ids = files.map(({ id }) => id).join();
    // New entries would take away the focus.
    if (ids === this.#shownIds) return files;
    this.#shownIds = ids;
    const hasWthorGames = files.some(({ name }) => /\.wtb$/i.test(name));
    const lacksNames = hasWthorGames && files.filter(holdsNames).length < 2;
    for (const section of document.querySelectorAll("details.open-files")) {
      const closeAll = createButton({ class: "close-all" }, () => this.#close(files), "Close all");
      section.toggleAttribute("hidden", files.length === 0);
      setChildren(
        section,
        createElement("summary", {}, formatCount(files.length, "open file")),
        createElement("ul", {}, ...files.map((file) => this.#createItem(file))),
        lacksNames && createElement("p", { class: "remark" }, "The names are in WTHOR.JOU and WTHOR.TRN. Open both."),
        files.length > 1 && closeAll,
      );
    }
    return files;
  }

  /**
   * Lists a page of a file's games.
   * @param {GameFile} file
   * @param {number} wanted The number of a game on that page.
   */
  async showGames(file, wanted = this.#lastChosen.get(file.id) ?? 1) {
    const { added, errors, notes } = await this.#database.getReport(file);
    const skipped = PAGE_SIZE * Math.floor((wanted - 1) / PAGE_SIZE);
    const numbers = Array.from({ length: Math.min(PAGE_SIZE, added - skipped) }, (_, index) => skipped + index + 1);
    const games = await this.#database.getGames(file, numbers);
    const items = games.map((game, index) =>
      createGameItem(describeGame(numbers[index], game), () => this.#choose(file, numbers[index], game.record)),
    );
    const current = items[(this.#lastChosen.get(file.id) ?? 0) - skipped - 1]?.querySelector("button");
    current?.setAttribute("aria-current", "true");

    setText(byId("file-games-title"), file.name);
    setChildren(byId("file-games-list"), ...items);
    this.#renderRemarks([...errors, ...notes]);
    this.#renderPages(file, skipped, added);
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#dialog.scrollTop = 0;
    current?.focus();
  }

  /** @param {string[]} remarks */
  #renderRemarks(remarks) {
    const summary = createElement("summary", {}, `${formatCount(remarks.length, "remark")} on this file`);
    const paragraphs = remarks.map((remark) => createElement("p", { class: "remark" }, toSentence(remark)));
    setChildren(byId("file-remarks"), summary, ...paragraphs);
    byId("file-remarks").hidden = remarks.length === 0;
  }

  /**
   * @param {GameFile} file
   * @param {number} skipped The number of games on earlier pages.
   * @param {number} total
   */
  #renderPages(file, skipped, total) {
    const select = /** @type {HTMLSelectElement} */ (byId("file-page"));
    const options = Array.from({ length: Math.ceil(total / PAGE_SIZE) }, (_, page) => {
      const range = [page * PAGE_SIZE + 1, Math.min(total, (page + 1) * PAGE_SIZE)];
      const text = `${capitalise(file.holds)}s ${range.map((number) => number.toLocaleString("en")).join("–")}`;
      return createElement("option", { value: range[0] }, text);
    });
    setChildren(select, ...options);
    select.value = String(skipped + 1);
    select.hidden = options.length < 2;
    select.onchange = () => this.showGames(file, Number(select.value));
  }

  /** @param {GameFile} file */
  #createItem(file) {
    const texts = [createElement("bdi", {}, file.name), " ", createElement("small", {}, describeContent(file))];
    const entry = holdsNames(file)
      ? createElement("span", { class: "entry" }, ...texts)
      : createButton({ class: "entry" }, () => this.showGames(file), ...texts);
    const label = { class: "close", "aria-label": `Close ${file.name}`, title: "Close" };
    const closeButton = createButton(label, () => this.#close([file]), "×");
    return createElement("li", {}, entry, closeButton);
  }

  /** @param {GameFile[]} files */
  async #close(files) {
    const section = document.activeElement?.closest("details");
    await Promise.all(files.map(removeFile));
    await this.render();
    section?.querySelector("summary")?.focus();
    this.onClose();
  }

  /**
   * @param {GameFile} file
   * @param {number} number
   * @param {string} record
   */
  #choose(file, number, record) {
    this.#lastChosen.set(file.id, number);
    this.#dialog.close();
    this.onChoose(record);
  }
}
