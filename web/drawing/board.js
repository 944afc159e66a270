// The board of any game. It knows no rules: the caller gives it the position, the last move and the legal moves.

import { createElement, setChildren } from "./dom.js";
import { renderKey } from "./key.js";
import { createOthelloRenderer } from "./othello.js";
import { createPitsRenderer } from "./pits.js";

/** @import { Frame, Overlay, Renderer, Variant } from "./types.js" */

/** @type {Record<string, (variant: Variant, isRotated: boolean) => Renderer>} */
const RENDERERS = { Othello: createOthelloRenderer, Oware: createPitsRenderer, Kalah: createPitsRenderer };

/** A longer note is set in smaller letters, to fit its square. */
const MAX_SHORT_NOTE = 4;

/**
 * The fallback for a game without a renderer shows the position as text.
 * @returns {Renderer}
 */
function createTextRenderer() {
  const element = createElement("pre");
  return {
    element,
    places: new Map(),
    describePlace: () => "",
    render: (position) => setChildren(element, position),
    animate: async (_, frame) => setChildren(element, frame.position),
  };
}

export class Board {
  /** @type {(place: string) => void} */
  onSelect = () => {};
  /** Resolves when the latest move has been animated. */
  animationEnd = Promise.resolve();

  #container;
  #keyList;
  /** The variant and the orientation that the renderer was created for. */
  #rendererKey = "";
  #renderer = createTextRenderer();
  /** @type {Frame | null} */
  #frame = null;
  /** @type {Overlay} */
  #overlay = {};

  /**
   * @param {HTMLElement} container
   * @param {HTMLElement} [keyList] A list in which to explain the marks that are on the board.
   */
  constructor(container, keyList) {
    this.#container = container;
    this.#keyList = keyList;
  }

  get placeNames() {
    return [...this.#renderer.places.keys()];
  }

  /**
   * @param {Variant} variant
   * @param {boolean} isRotated Whether the board is seen from the second player's side.
   */
  setVariant(variant, isRotated = false) {
    const key = `${variant.name} ${isRotated}`;
    if (key === this.#rendererKey) return;
    this.#rendererKey = key;
    this.#frame = null;
    const createRenderer = RENDERERS[variant.game] ?? createTextRenderer;
    this.#renderer = createRenderer(variant, isRotated);
    for (const [name, place] of this.#renderer.places) {
      place.dataset.place = name;
      place.addEventListener("click", () => this.onSelect(name));
    }
    this.#container.dataset.game = variant.game;
    setChildren(this.#container, this.#renderer.element);
  }

  /**
   * Shows a position, and clears the overlay.
   * @param {Frame} frame
   * @param {boolean} isNextMove Whether the position is one move after the one on the board, and can be animated.
   */
  render(frame, isNextMove = false) {
    const previous = this.#frame;
    this.#frame = frame;
    this.#container.dataset.position = frame.position;
    if (frame.position !== previous?.position) {
      if (previous && isNextMove && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
        const isCurrent = () => this.#frame?.position === frame.position;
        this.animationEnd = this.#renderer.animate(previous.position, frame, isCurrent);
      } else {
        this.#renderer.render(frame.position);
        this.animationEnd = Promise.resolve();
      }
    }
    this.#setOverlay({});
  }

  /**
   * Replaces the given parts of the overlay, and keeps the others.
   * @param {Overlay} changes
   */
  updateOverlay(changes) {
    this.#setOverlay({ ...this.#overlay, ...changes });
  }

  /** @param {Overlay} overlay */
  #setOverlay(overlay) {
    this.#overlay = overlay;
    if (!this.#frame) return;
    const { position, last } = this.#frame;
    for (const [name, place] of this.#renderer.places) {
      const isLegal = overlay.legal?.includes(name) ?? false;
      const marks = {
        last: last?.move === name && "last move",
        captured: last?.captured?.includes(name) && "captured",
        spared: last?.spared?.includes(name) && "spared",
        concerned: overlay.concerned?.includes(name) && "at stake",
      };
      for (const [className, words] of Object.entries(marks)) place.classList.toggle(className, Boolean(words));
      place.classList.toggle("legal", isLegal);

      const note = overlay.notes?.get(name);
      const noteElement = /** @type {HTMLElement} */ (place.querySelector(".note"));
      noteElement.className = `note ${note?.className ?? ""}`;
      noteElement.textContent = note?.text ?? "";
      noteElement.classList.toggle("long", noteElement.textContent.length > MAX_SHORT_NOTE);

      const label = [name, this.#renderer.describePlace(position, name), ...Object.values(marks), note?.ariaLabel];
      place.setAttribute("aria-label", label.filter(Boolean).join(", "));
      place.setAttribute("aria-disabled", String(!isLegal));
      place.tabIndex = isLegal ? 0 : -1;
    }
    if (this.#keyList) renderKey(this.#keyList, this.#container);
  }
}
