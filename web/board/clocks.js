// The players' clocks. The page runs them, and tells the engine what is left.

import { say } from "../drawing/dom.js";

/** @import { Sitting } from "./types.js" */

const TICK = 100;
/** Below so many seconds a clock shows tenths. */
const HURRY = 10;

/** @param {number} seconds */
function face(seconds) {
  if (seconds < HURRY) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export class Clocks {
  #faces;
  /** @type {Sitting["clock"]} */
  #clock = null;
  /** @type {{ side: number, since: number, timer: number } | null} */
  #running = null;

  /** @param {HTMLElement[]} faces */
  constructor(faces) {
    this.#faces = faces;
  }

  /**
   * Shows these clocks, standing still.
   * @param {Sitting["clock"]} clock
   */
  set(clock) {
    this.stop();
    this.#clock = clock;
    this.#draw();
  }

  /**
   * @param {number} side
   * @param {() => unknown} onFlag
   */
  run(side, onFlag) {
    this.stop();
    if (!this.#clock) return;
    const tick = () => {
      if (this.charge() > 0) return;
      this.stop();
      onFlag();
    };
    this.#running = { side, since: performance.now(), timer: window.setInterval(tick, TICK) };
  }

  stop() {
    this.charge();
    clearInterval(this.#running?.timer);
    this.#running = null;
  }

  /** Brings the running clock up to date, and gives its seconds. */
  charge() {
    if (!this.#running || !this.#clock) return Infinity;
    const [{ side, since }, { left }, now] = [this.#running, this.#clock, performance.now()];
    left[side] = Math.max(0, left[side] - (now - since) / 1000);
    this.#running.since = now;
    this.#draw();
    return left[side];
  }

  #draw() {
    this.#faces.forEach((element, side) => {
      const left = this.#clock?.left[side];
      element.hidden = left === undefined;
      element.classList.toggle("hurry", left !== undefined && left < HURRY);
      say(element, face(left ?? 0));
    });
  }
}
