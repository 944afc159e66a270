// Rules for the keyboard and the pointer that hold on the whole page.

import { byId } from "../drawing/dom.js";

/** Only these controls are meant to be pressed many times in a row. */
const REPEATABLE = "#steps, #board.editing";
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 24;

/** @type {Record<string, string>} */
const STEP_BUTTON_BY_KEY = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

/** Whether the user has pressed Tab since last using the pointer. */
let isTabbing = true;
/**
 * The last two presses of the pointer, with the latest first.
 * @type {PointerEvent[]}
 */
let presses = [];

/**
 * @param {Event} event
 * @param {string} selector
 */
export function isWithin({ target }, selector) {
  return target instanceof Element && target.closest(selector) !== null;
}

/** Some phones do not count the taps of a double tap. */
function isDoubleTap() {
  const [second, first] = presses;
  if (!first || second.pointerType !== "touch") return false;
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PIXELS;
}

/**
 * A double click counts once. Its second half would delete another move, or press whatever has appeared in that place.
 * @param {MouseEvent} event
 */
function dropSecondClick(event) {
  const isSecond = event.detail > 1 || (event.detail === 1 && isDoubleTap());
  if (!isSecond || !isWithin(event, "button") || isWithin(event, REPEATABLE)) return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * A tab or a list that was clicked leaves the arrow keys to the game. One that was reached by Tab uses them itself.
 * @param {KeyboardEvent} event
 */
function onStepKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || isWithin(event, ":read-write, dialog")) return;
  if (isTabbing && isWithin(event, "select")) return;
  if (isTabbing && isWithin(event, "[role=tab]")) {
    const tabs = [...document.querySelectorAll("[role=tab]")];
    const index = tabs.findIndex((tab) => tab === event.target);
    const next = { Home: 0, ArrowLeft: index - 1, ArrowRight: index + 1, End: -1 }[event.key] ?? index;
    event.preventDefault();
    /** @type {HTMLElement} */ (tabs.at(next % tabs.length)).focus();
  } else if (!byId("steps").inert) {
    event.preventDefault();
    byId(STEP_BUTTON_BY_KEY[event.key]).click();
  }
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (event.key === "Tab") isTabbing = true;
  if (event.key in STEP_BUTTON_BY_KEY) onStepKey(event);
  // A key that is held down counts once, like a double click.
  const isHeldOnButton = event.key === "Enter" && event.repeat && isWithin(event, "button");
  if (isHeldOnButton && !isWithin(event, REPEATABLE)) event.preventDefault();
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  isTabbing = false;
  presses = [event, presses[0]];
}

export function initInput() {
  document.addEventListener("keydown", onKeyDown);
  document.addEventListener("pointerdown", onPointerDown, { capture: true });
  document.addEventListener("click", dropSecondClick, { capture: true });
}
