// A game on its way out: as a link, as text to copy, or as a file.

import { byId, fill, make, say } from "../drawing/dom.js";
import { listed } from "../drawing/describe.js";
import { writeAddress } from "./game-link.js";
import { Refusal } from "./engine.js";
import { isServed } from "./transport.js";
import { tell } from "./notice.js";

/** @import { Table } from "./game.js" */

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
    byId("download").onclick = () =>
      download(this.#text.value, `game.${EXTENSIONS[this.#format.value] ?? this.#format.value}`);
    byId("link-is-local").hidden = !isServed;
    this.#format.onchange = () => this.#write();
  }

  async #open() {
    const { variant } = this.#table.view;
    const chosen = [this.#format.value, "pgn", "ogn"].find((name) => variant.formats.includes(name));
    fill(this.#format, ...variant.formats.map((name) => make("option", { selected: name === chosen }, name)));
    this.#link.value = await this.#table.read((ask) => writeAddress(ask, this.#table.view));
    await this.#write();
    /** @type {HTMLDialogElement} */ (byId("share")).showModal();
  }

  async #write() {
    const format = this.#format.value;
    let [text, remark] = ["", ""];
    try {
      /** @type {{ text: string, left_out: string[] }} */
      const converted = JSON.parse(await this.#table.read((ask) => ask(`convert ${format}`)));
      text = converted.text;
      if (converted.left_out.length > 0)
        remark = `This format leaves out ${listed(converted.left_out)}. The link and jsonl hold everything.`;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      remark = `This format cannot hold the game: ${error.message}.`;
    }
    this.#text.value = text;
    say(byId("export-remark"), remark);
    for (const id of ["copy-game", "download"]) byId(id).toggleAttribute("disabled", text === "");
  }
}

/**
 * @param {string} text
 * @param {string} name
 */
export function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
async function copy(field) {
  field.select();
  // A page that came without HTTPS has no clipboard.
  const isCopied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  tell(isCopied ? "Copied." : "The text is selected, for you to copy.");
}
