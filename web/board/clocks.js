// Shows the players' clocks. The time left is what the engine last reported, minus the time on the stopwatch.
// A clock runs only while its player can see the position: not behind a dialog, nor while a move is being shown.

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
   * The mover's turn, from `start` until `stop`.
   * @type {{ isPositionShown: boolean } | null}
   */
  #turn = null;

  /**
   * @param {HTMLElement[]} elements
   * @param {Stopwatch} stopwatch
   */
  constructor(elements, stopwatch) {
    this.#elements = elements;
    this.#stopwatch = stopwatch;
    new MutationObserver(() => this.#runOrPause()).observe(document.body, { subtree: true, attributeFilter: ["open"] });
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
   * @param {Promise<void>} animationEnd
   * @param {() => unknown} onTimeUp
   */
  start(side, animationEnd, onTimeUp) {
    this.stop();
    const secondsAtStart = this.#secondsLeft?.[side] ?? 0;
    const tick = () => {
      // Game stops the stopwatch too, while it reports the time to the engine.
      if (!this.#stopwatch.isRunning) return;
      const seconds = Math.max(0, secondsAtStart - this.#stopwatch.seconds);
      this.#render(side, seconds);
      if (seconds > 0) return;
      this.stop();
      onTimeUp();
    };
    const turn = { isPositionShown: false };
    this.#turn = turn;
    this.#timer = window.setInterval(tick, TICK_MS);
    void animationEnd.then(() => {
      turn.isPositionShown = true;
      this.#runOrPause();
    });
  }

  stop() {
    this.#turn = null;
    this.#stopwatch.stop();
    clearInterval(this.#timer);
  }

  #runOrPause() {
    if (this.#turn?.isPositionShown && !document.querySelector("dialog[open]")) this.#stopwatch.start();
    else this.#stopwatch.stop();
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
