// The user's drills in the Practice tab, and the ways to add one: from a file, from the game's lines, or from a review.

import { byId, createButton, createElement, setChildren } from "../drawing/dom.js";
import { capitalise, formatCount } from "../drawing/format.js";
import { goToLine } from "./commands.js";
import { toBase64 } from "./database.js";
import { createDrill, listDrills, removeDrill } from "./drill-store.js";
import { GameFileReader, describeFailure } from "./file-reader.js";
import { hideNotice, showError, showMessage } from "./notice.js";
import { ask, waitFor } from "./question.js";
import { download } from "./sharing.js";
import { lineOf, nodesAlong } from "./tree.js";

/** @import { GameDatabase } from "./database.js" */
/** @import { Driller } from "./driller.js" */
/** @import { Game } from "./game.js" */
/** @import { Searcher } from "./searcher.js" */
/** @import { GameData, SavedDrill, Variant } from "./types.js" */

/** Such a file fits on one line of the protocol, and leaves room in the browser's storage for others. */
const MAX_FILE_KB = 600;

/** @param {SavedDrill} drill */
function describeProgress({ side, left, total, usedAt }) {
  const count = left === 0 ? `All ${total} done` : `${left} of ${total} to go`;
  const day = new Date(usedAt).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
  return [side && capitalise(side), count, day].filter(Boolean).join(" · ");
}

/** @param {SavedDrill} drill */
function downloadGames({ games, fileName }) {
  const bytes = Uint8Array.from(atob(games), (character) => character.charCodeAt(0));
  download(bytes, fileName);
}

/** @param {string} path */
function createIcon(path) {
  const icon = /** @type {SVGElement} */ (byId("turn").firstElementChild?.cloneNode(true));
  icon.firstElementChild?.setAttribute("d", path);
  return icon;
}

/**
 * @param {string[]} sides
 * @returns {Promise<string | null>}
 */
async function askForOwnSide(sides) {
  const index = await ask("Which side do you play?", sides.map(capitalise));
  return index === null ? null : sides[index];
}

/**
 * The side whose mistakes to learn from, with "" for both, and a name for the drill. It is null if the user cancels.
 * @param {GameData} data
 */
async function chooseMistakes({ variant, tree }) {
  const { sides } = variant;
  const engine = tree.play.seats.findIndex((seat) => seat !== null);
  if (engine >= 0) {
    return { side: sides[1 - engine], name: `Your mistakes against ${tree.players[engine] ?? "Sowflip"}` };
  }
  const names = sides.map((side, index) => tree.players[index] ?? capitalise(side));
  const labels = sides.map((side, index) => (tree.players[index] ? `${names[index]} (${side})` : names[index]));
  const index = await ask("Whose mistakes?", [...labels, "Both players"]);
  if (index === null) return null;
  if (index === sides.length) return { side: "", name: `Mistakes of ${names.join(" and ")}` };
  return { side: sides[index], name: `${names[index]}’s mistakes against ${names[1 - index]}` };
}

export class DrillList {
  #game;
  #searcher;
  #driller;
  #database;

  /**
   * @param {Game} game
   * @param {Searcher} searcher
   * @param {Driller} driller
   * @param {GameDatabase} database
   */
  constructor(game, searcher, driller, database) {
    this.#game = game;
    this.#searcher = searcher;
    this.#driller = driller;
    this.#database = database;
    const fileInput = /** @type {HTMLInputElement} */ (byId("drill-file"));
    byId("open-drill").onclick = () => fileInput.click();
    fileInput.onchange = () => {
      const [file] = fileInput.files ?? [];
      // Otherwise choosing the same file again would raise no event.
      fileInput.value = "";
      return file && this.#addFile(file);
    };
    byId("drill-lines").onclick = () => this.#addLines();
    byId("learn").onclick = () => this.#addMistakes();
  }

  /** @param {GameData} data */
  render({ tree }) {
    const { ui } = this.#game;
    byId("drill-lines").toggleAttribute("disabled", tree.nodes.length === 1 || ui.practiceSide !== null);
    const drills = listDrills();
    byId("no-drills").hidden = drills.length > 0;
    setChildren(byId("drills"), ...drills.map((drill) => this.#createItem(drill, drill.id === ui.exercise?.drillId)));
  }

  /**
   * @param {SavedDrill} drill
   * @param {boolean} isCurrent
   */
  #createItem(drill, isCurrent) {
    const { name } = drill;
    const texts = [createElement("bdi", {}, name), createElement("small", {}, describeProgress(drill))];
    /** @param {string} verb */
    const labelled = (verb) => ({ "aria-label": `${verb} ${name}`, title: verb });
    return createElement(
      "li",
      {},
      createButton({ "aria-current": isCurrent && "true" }, () => this.#driller.begin(drill, "drill next"), ...texts),
      createButton(labelled("Download"), () => downloadGames(drill), createIcon("M12 4v11M7 11l5 5 5-5M5 20h14")),
      createButton(labelled("Remove"), () => this.#remove(drill), createIcon("M6 6l12 12M18 6L6 18")),
    );
  }

  /** @param {SavedDrill} drill */
  async #remove({ id, name }) {
    if ((await ask(`Remove “${name}” and your progress in it?`, ["Remove"])) === null) return;
    removeDrill(id);
    await this.#game.refresh();
  }

  /** @param {File} file */
  async #addFile(file) {
    hideNotice();
    if (file.size > MAX_FILE_KB * 1000)
      throw new Error(`a drill can have ${MAX_FILE_KB} kB, and ${file.name} has more`);
    const reader = new GameFileReader(this.#database, this.#game.data.variant.name);
    const reading = await reader
      .read(file)
      .catch((error) => showError(describeFailure(file, error)))
      .finally(() => reader.close());
    if (!reading?.first) return;
    const [{ state, tree }, { damaged }] = [reading.first, reading.report];
    const source = { games: await toBase64(file), variant: reading.file.variant };
    /** @type {Variant} */
    const variant = JSON.parse(await this.#game.query((send) => send(`variants ${state.variant}`)));
    // A puzzle starts from a position of its own, and is for the side to move.
    const side = tree.start === variant.start ? await askForOwnSide(variant.sides) : "";
    if (side === null) return;
    // A file that has been edited keeps its progress.
    const earlier = listDrills().find((drill) => drill.name === file.name && drill.side === side);
    await this.#add({ ...earlier, ...source, side, name: file.name, fileName: file.name });
    if (damaged) showError(`${formatCount(damaged, "game")} in ${file.name} could not be read`);
  }

  async #addLines() {
    const { variant, state } = this.#game.data;
    const side = await askForOwnSide(variant.sides);
    if (side === null) return;
    const text = JSON.parse(await this.#game.query((send) => send("export jsonl tree")));
    await this.#addText(text, { side, name: `${state.opening ?? variant.game} lines`, fileName: "lines.jsonl" });
  }

  async #addMistakes() {
    const { data, ui } = this.#game;
    const { snapshot } = this.#game.toSaved();
    const reviewed = lineOf(ui.review?.moves ?? []);
    const choice = await chooseMistakes(data);
    if (!choice) return;
    /** @type {string | null} */
    let text = null;
    /** @param {(fraction: number) => void} report */
    const findPuzzles = (report) =>
      this.#searcher.run(data, async (send) => {
        await send(`restore ${snapshot}`);
        await goToLine(send, reviewed.slice(0, nodesAlong(data.tree, reviewed).length));
        const reply = await send(`puzzles ${choice.side} all`, (info) => {
          const { reviewed: done, of: total } = JSON.parse(info);
          report(done / total);
        });
        text = JSON.parse(reply);
      });
    await waitFor("Checking the mistakes…", findPuzzles, () => this.#searcher.cancel());
    if (text === "") showMessage("This game has no clear mistake to learn from.");
    if (text) await this.#addText(text, { ...choice, fileName: "puzzles.jsonl" });
  }

  /**
   * The same games for the same side go on with their earlier progress.
   * @param {string} text
   * @param {Pick<SavedDrill, "side" | "name" | "fileName">} fields
   */
  async #addText(text, fields) {
    const games = await toBase64(new Blob([text]));
    const earlier = listDrills().find((drill) => drill.games === games && drill.side === fields.side);
    await this.#add({ ...fields, games, variant: this.#game.data.variant.name, ...earlier });
  }

  /** @param {Partial<SavedDrill>} fields */
  #add(fields) {
    return this.#driller.begin(createDrill(fields), "drill next");
  }
}
