// The board of any game. It knows no rules: it is told the position, the last move and what to mark.

import { fill, make } from "./dom.js";
import { othelloDrawing } from "./othello.js";
import { pitsDrawing } from "./pits.js";

/** @import { Drawing, Frame, Marks, Variant } from "./types.js" */

/** @type {Record<string, (variant: Variant, isTurned: boolean) => Drawing>} */
const DRAWINGS = { Othello: othelloDrawing, Oware: pitsDrawing, Kalah: pitsDrawing };

/**
 * A game without a picture of its own shows its position as text.
 * @returns {Drawing}
 */
function plainDrawing() {
  const element = make("pre");
  const show = (/** @type {string} */ position) => fill(element, position);
  return { element, places: new Map(), contents: () => "", show, act: async (_, frame) => show(frame.position) };
}

export class Board {
  /** @type {(place: string) => void} */
  onPick = () => {};
  /** Is fulfilled when the pieces have come to rest. */
  settled = Promise.resolve();

  #holder;
  #look = "";
  #drawing = plainDrawing();
  /** @type {Frame | null} */
  #frame = null;
  /** @type {Marks} */
  #marks = {};

  /** @param {HTMLElement} holder */
  constructor(holder) {
    this.#holder = holder;
  }

  /**
   * @param {Variant} variant
   * @param {boolean} isTurned
   */
  setUp(variant, isTurned = false) {
    const look = `${variant.name} ${isTurned}`;
    if (look === this.#look) return;
    [this.#look, this.#frame] = [look, null];
    this.#drawing = (DRAWINGS[variant.game] ?? plainDrawing)(variant, isTurned);
    for (const [name, place] of this.#drawing.places) {
      place.dataset.place = name;
      place.addEventListener("click", () => this.onPick(name));
    }
    this.#holder.dataset.game = variant.game;
    fill(this.#holder, this.#drawing.element);
  }

  /**
   * Shows a position without marks.
   * @param {Frame} frame
   * @param {boolean} isNext Whether it follows by one move on that which is shown.
   */
  show(frame, isNext = false) {
    const before = this.#frame;
    this.#frame = frame;
    this.#holder.dataset.position = frame.position;
    if (frame.position !== before?.position) {
      const isWanted = () => this.#frame?.position === frame.position;
      const moves = before && isNext && !matchMedia("(prefers-reduced-motion: reduce)").matches;
      this.settled = Promise.resolve(
        moves ? this.#drawing.act(before.position, frame, isWanted) : this.#drawing.show(frame.position),
      );
    }
    this.mark({});
  }

  /**
   * Replaces those marks that are given.
   * @param {Marks} marks
   */
  remark(marks) {
    this.mark({ ...this.#marks, ...marks });
  }

  /** @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
    if (!this.#frame) return;
    const { position, last } = this.#frame;
    for (const [name, place] of this.#drawing.places) {
      const [isLegal, note] = [marks.legal?.includes(name) ?? false, marks.notes?.get(name)];
      const traces = {
        last: last?.move === name,
        captured: last?.captured?.includes(name),
        spared: last?.spared?.includes(name),
      };
      Object.entries({ legal: isLegal, ...traces }).forEach(([style, holds]) =>
        place.classList.toggle(style, holds ?? false),
      );
      const words = [name, this.#drawing.contents(position, name), traces.last && "last move", note?.spoken];
      place.setAttribute("aria-label", words.filter(Boolean).join(", "));
      place.setAttribute("aria-disabled", String(!isLegal));
      place.tabIndex = isLegal ? 0 : -1;
      const written = /** @type {HTMLElement} */ (place.querySelector(".note"));
      written.className = `note ${note?.style ?? ""}`;
      written.textContent = note?.text ?? "";
    }
  }
}
