// A game on its way out: as a link, as text to copy, or as a file.

import { byId, fill, make, say } from "../drawing/dom.js";
import { Refusal } from "./engine.js";
import { isServed } from "./link.js";
import { tell } from "./notice.js";

/** @import { Table } from "./table.js" */

/** @type {Record<string, string>} */
const EXTENSIONS = { transcript: "txt" };

export class Sharing {
  #table;
  #format = /** @type {HTMLSelectElement} */ (byId("format"));
  #text = /** @type {HTMLTextAreaElement} */ (byId("exported"));
  #link = /** @type {HTMLInputElement} */ (byId("link"));

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    byId("show-share").onclick = () => this.#open();
    byId("copy-link").onclick = () => copy(this.#link);
    byId("copy-game").onclick = () => copy(this.#text);
    byId("download").onclick = () => this.#download();
    byId("link-is-local").hidden = !isServed;
    this.#format.onchange = () => this.#write();
  }

  async #open() {
    const { variant, tree, state } = this.#table.view;
    const chosen = [this.#format.value, "pgn", "ogn"].find((name) => variant.formats.includes(name));
    fill(this.#format, ...variant.formats.map((name) => make("option", { selected: name === chosen }, name)));
    const isBare = tree.nodes.every((node) => !node.comment && node.children.length < 2) && !tree.players.some(Boolean) && !tree.winner;
    const moves = tree.nodes.map((node) => node.move).join("");
    const isShort = isBare && moves !== "" && tree.start === variant.start;
    const carried = new URLSearchParams(isShort ? [["variant", variant.name], ["game", moves]] : [["game", JSON.parse(this.#table.kept.record)]]);
    if (!isBare || tree.current < tree.nodes.length - 1) carried.set("at", state.moves.join(" "));
    this.#link.value = new URL(`#${carried}`, location.href).href;
    await this.#write();
    /** @type {HTMLDialogElement} */ (byId("share")).showModal();
  }

  async #write() {
    const write = async (/** @type {string} */ extent) => JSON.parse(await this.#table.engine.ask(`export ${this.#format.value} ${extent}`));
    let [text, remark] = ["", ""];
    try {
      text = await write("tree").catch((error) => {
        remark = "This format holds no variations, so it has only the moves up to the position on the board.";
        return error instanceof Refusal ? write("") : Promise.reject(error);
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      remark = `This format cannot hold the game: ${error.message}.`;
    }
    this.#text.value = text;
    say(byId("export-remark"), remark);
    for (const id of ["copy-game", "download"]) byId(id).toggleAttribute("disabled", text === "");
  }

  #download() {
    const href = URL.createObjectURL(new Blob([this.#text.value], { type: "application/octet-stream" }));
    make("a", { href, download: `game.${EXTENSIONS[this.#format.value] ?? this.#format.value}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
async function copy(field) {
  field.select();
  // A page that came without HTTPS has no clipboard.
  const isCopied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  tell(isCopied ? "Copied." : "The text is selected, for you to copy.");
}
