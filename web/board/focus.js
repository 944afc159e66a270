// Keeps the user's place on the page: the keyboard's focus on a control that works, and the board in sight.

import { byId } from "../drawing/dom.js";
import { isWithin } from "./input.js";

const UNUSABLE = ":disabled, [hidden], [inert], dialog:not([open])";
/** A click on one of these changes the board or the status, which a phone may have scrolled out of sight. */
const BOARD_CHANGERS = "#graph, :is(#worst, #lines, #book, #played, #moves) button, #try-again, #play-from-here, #edit";

/** @type {Element | null} */
let lastFocused = null;

/** @param {Element} element */
function isUsable(element) {
  return element.isConnected && !element.closest(UNUSABLE);
}

/**
 * Focuses the first usable element that matches, and returns whether there was one.
 * @param {string} selector
 */
function focusFirst(selector) {
  const element = /** @type {HTMLElement | undefined} */ ([...document.querySelectorAll(selector)].find(isUsable));
  element?.focus({ preventScroll: true });
  return element !== undefined;
}

/** When the focused control is disabled or removed, the focus goes to the next thing to do, or else to the board. */
function rescueFocus() {
  if (!lastFocused || isUsable(lastFocused)) return;
  lastFocused = null;
  if (!focusFirst("#story .primary")) focusFirst("#board");
}

/**
 * After a move the focus stays on its place. Tab goes on from there to the first legal move, wherever that lies.
 * @param {KeyboardEvent} event
 */
function onBoardKeyDown(event) {
  const isLeavingPlayedPlace = event.key === "Tab" && !event.shiftKey && isWithin(event, ".place:not(.legal)");
  if (isLeavingPlayedPlace && focusFirst("#board .legal")) event.preventDefault();
}

/** Scrolls up no further than is needed to show the board and the status. */
function revealBoard() {
  const top = Math.min(...["stage", "story"].map((id) => byId(id).getBoundingClientRect().top));
  if (top < 0) scrollBy({ top });
}

export function initFocus() {
  document.addEventListener("focusin", () => (lastFocused = document.activeElement));
  const attributeFilter = ["disabled", "hidden", "inert", "open"];
  new MutationObserver(rescueFocus).observe(document.body, { subtree: true, childList: true, attributeFilter });
  byId("board").addEventListener("keydown", onBoardKeyDown);
  document.addEventListener("click", (event) => isWithin(event, BOARD_CHANGERS) && revealBoard());
}
