// Shows the players' clocks. The time left is what the engine last reported, minus the time on the stopwatch.

import { setText } from "../drawing/dom.js";

/** @import { Stopwatch } from "./stopwatch.js" */

const TICK_MS = 100;
/** Below this a clock is highlighted, and shows tenths of a second. */
const LOW_TIME_SECONDS = 10;

/** @param {number} seconds */
function formatTime(seconds) {
  if (seconds < LOW_TIME_SECONDS) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export class Clocks {
  #elements;
  #stopwatch;
  /** @type {number[] | null} */
  #secondsLeft = null;
  #timer = 0;

  /**
   * @param {HTMLElement[]} elements
   * @param {Stopwatch} stopwatch
   */
  constructor(elements, stopwatch) {
    this.#elements = elements;
    this.#stopwatch = stopwatch;
  }

  /**
   * Stops the clocks and sets them.
   * @param {number[] | null} secondsLeft Each side's time, or null to hide the clocks.
   */
  set(secondsLeft) {
    this.stop();
    this.#secondsLeft = secondsLeft;
    this.#elements.forEach((element, side) => {
      element.hidden = secondsLeft === null;
      this.#render(side, secondsLeft?.[side] ?? 0);
    });
  }

  /**
   * @param {number} side
   * @param {() => unknown} onTimeUp
   */
  start(side, onTimeUp) {
    this.stop();
    const secondsAtStart = this.#secondsLeft?.[side] ?? 0;
    const tick = () => {
      // Game stops the stopwatch while it reports the time to the engine.
      if (!this.#stopwatch.isRunning) return;
      const seconds = Math.max(0, secondsAtStart - this.#stopwatch.seconds);
      this.#render(side, seconds);
      if (seconds > 0) return;
      this.stop();
      onTimeUp();
    };
    this.#stopwatch.start();
    this.#timer = window.setInterval(tick, TICK_MS);
  }

  stop() {
    this.#stopwatch.stop();
    clearInterval(this.#timer);
  }

  /**
   * @param {number} side
   * @param {number} seconds
   */
  #render(side, seconds) {
    this.#elements[side].classList.toggle("low-time", seconds < LOW_TIME_SECONDS);
    setText(this.#elements[side], formatTime(seconds));
  }
}
