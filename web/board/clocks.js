// The faces of the players' clocks: what the engine says is left, less what is on the stopwatch.

import { say } from "../drawing/dom.js";

/** @import { Stopwatch } from "./stopwatch.js" */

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
  #stopwatch;
  /** @type {number[] | null} */
  #left = null;
  #timer = 0;

  /**
   * @param {HTMLElement[]} faces
   * @param {Stopwatch} stopwatch
   */
  constructor(faces, stopwatch) {
    this.#faces = faces;
    this.#stopwatch = stopwatch;
  }

  /**
   * Shows each side's seconds, standing still.
   * @param {number[] | null} left
   */
  set(left) {
    this.stop();
    this.#left = left;
    this.#faces.forEach((element, side) => {
      element.hidden = left === null;
      this.#draw(side, left?.[side] ?? 0);
    });
  }

  /**
   * @param {number} side
   * @param {() => unknown} onZero
   */
  run(side, onZero) {
    this.stop();
    const before = this.#left?.[side] ?? 0;
    const tick = () => {
      // The table stops the stopwatch when it reports the time.
      if (!this.#stopwatch.isRunning) return;
      const left = Math.max(0, before - this.#stopwatch.seconds);
      this.#draw(side, left);
      if (left > 0) return;
      this.stop();
      onZero();
    };
    this.#stopwatch.start();
    this.#timer = window.setInterval(tick, TICK);
  }

  stop() {
    this.#stopwatch.stop();
    clearInterval(this.#timer);
  }

  /**
   * @param {number} side
   * @param {number} seconds
   */
  #draw(side, seconds) {
    this.#faces[side].classList.toggle("hurry", seconds < HURRY);
    say(this.#faces[side], face(seconds));
  }
}
