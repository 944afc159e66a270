// The Share dialog, which exports the game as a link, as text to copy, or as a file.

import { byId, createElement, setChildren, setText } from "../drawing/dom.js";
import { formatList } from "../drawing/format.js";
import { CommandError } from "./connection.js";
import { createGameLink } from "./game-link.js";
import { showMessage } from "./notice.js";
import { hasServer } from "./transport.js";

/** @import { Game } from "./game.js" */

const REVOKE_URL_DELAY_MS = 60_000;
/** The other formats are known by their initials. */
const FORMAT_TITLES = new Map([
  ["jsonl", "JSON"],
  ["transcript", "Moves only"],
]);

export class ShareDialog {
  #game;
  #dialog = /** @type {HTMLDialogElement} */ (byId("share"));
  #formatSelect = /** @type {HTMLSelectElement} */ (byId("format"));
  #textField = /** @type {HTMLTextAreaElement} */ (byId("exported"));
  #linkField = /** @type {HTMLInputElement} */ (byId("link"));

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    byId("copy-link").onclick = () => copyToClipboard(this.#linkField);
    byId("copy-game").onclick = () => copyToClipboard(this.#textField);
    byId("download").onclick = () => {
      const format = this.#formatSelect.value;
      download(this.#textField.value, `game.${format === "transcript" ? "txt" : format}`);
    };
    byId("link-is-local").hidden = !hasServer;
    this.#formatSelect.onchange = () => this.#renderExport();
  }

  async open() {
    const { formats } = this.#game.data.variant;
    const preferred = [this.#formatSelect.value, "pgn", "ogn"].find((format) => formats.includes(format));
    const options = formats.map((format) =>
      createElement(
        "option",
        { value: format, selected: format === preferred },
        FORMAT_TITLES.get(format) ?? format.toUpperCase(),
      ),
    );
    setChildren(this.#formatSelect, ...options);
    this.#linkField.value = await this.#game.query((send) => createGameLink(send, this.#game.data));
    await this.#renderExport();
    this.#dialog.showModal();
  }

  async #renderExport() {
    const format = this.#formatSelect.value;
    let text = "";
    let warning = "";
    try {
      /** @type {{ text: string, left_out: string[] }} */
      const converted = JSON.parse(await this.#game.query((send) => send(`convert ${format}`)));
      text = converted.text;
      if (converted.left_out.length > 0) {
        warning = `This format leaves out ${formatList(converted.left_out)}. The link and JSON hold everything.`;
      }
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      warning = "This format cannot hold this game. The link and JSON hold everything.";
    }
    this.#textField.value = text;
    setText(byId("export-remark"), warning);
    for (const id of ["copy-game", "download"]) byId(id).toggleAttribute("disabled", text === "");
  }
}

/**
 * @param {BlobPart} text
 * @param {string} fileName
 */
export function download(text, fileName) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  createElement("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_URL_DELAY_MS);
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
async function copyToClipboard(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    showMessage("Copied.");
  } catch {
    // The browser may refuse, and without HTTPS there is no `navigator.clipboard`.
    showMessage("The text is selected, for you to copy.");
  }
}
