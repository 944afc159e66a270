// The notice that shows errors and short messages.

import { byId, createButton, createElement, setChildren } from "../drawing/dom.js";
import { capitalise } from "../drawing/format.js";

const MESSAGE_DURATION_MS = 3000;

let hideTimer = 0;
let hidesOnNextAction = false;

/**
 * Shows a message that disappears by itself.
 * @param {string} text
 */
export function showMessage(text) {
  showNotice(text, "message");
  hideTimer = window.setTimeout(hideNotice, MESSAGE_DURATION_MS);
}

/**
 * Shows a message about something that has worked only in part, until the user next does something.
 * @param {string} text
 */
export function showWarning(text) {
  showNotice(text, "warning");
}

/**
 * Shows an error until the user next does something. One with a button stays until it is dismissed or replaced.
 * @param {string} text
 * @param {Element} [actionButton]
 */
export function showError(text, actionButton) {
  showNotice(text, "error", actionButton);
}

/**
 * @param {string} text
 * @param {string} className
 * @param {Element} [actionButton]
 */
function showNotice(text, className, actionButton) {
  clearTimeout(hideTimer);
  const notice = byId("notice");
  // A modal dialog covers the page, so the notice has to move into it. A lasting one must not cover its buttons.
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const footer = className !== "message" && dialog?.querySelector("footer");
  (footer || dialog || document.body).append(notice);
  notice.className = className;
  hidesOnNextAction = className !== "message" && !actionButton;

  const sentence = toSentence(text);
  // A screen reader would announce the same text again if it were rewritten.
  if (notice.firstChild?.textContent === sentence) return;
  const dismissButton = createButton({ "aria-label": "Dismiss" }, hideNotice, "×");
  setChildren(notice, createElement("span", {}, sentence), actionButton, dismissButton);
}

export function hideNotice() {
  byId("notice").replaceChildren();
}

/** @param {string} text */
export function toSentence(text) {
  return capitalise(text) + (/[.!?…]$/.test(text) ? "" : ".");
}

/**
 * The browser's own errors are worded for programmers, so they go to the console.
 * @param {unknown} error
 */
export function errorMessage(error) {
  const isBrowsers = [TypeError, SyntaxError, RangeError, ReferenceError, DOMException].some(
    (kind) => error instanceof kind,
  );
  if (error instanceof Error && !isBrowsers) return error.message;
  console.error(error);
  return "the page ran into a fault of its own; reloading it may help";
}

/**
 * An error is about the user's last action, so the next one takes it away. If that fails too, it shows its own.
 * @param {Event} event
 */
function onUserAction(event) {
  const { target } = event;
  if (!hidesOnNextAction || (target instanceof Node && byId("notice").contains(target))) return;
  // The error stays in view while the user corrects a text.
  const isInField = target instanceof Element && target.matches(":read-write");
  const isIdleKey = event instanceof KeyboardEvent && !/^(Arrow|Home|End)/.test(event.key);
  if (!isInField && !isIdleKey) hideNotice();
}

/** Shows every unhandled rejection as an error, so that event handlers need no `catch` of their own. */
export function initNotice() {
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    showError(errorMessage(event.reason));
  });
  for (const type of ["click", "keydown", "submit", "paste", "drop", "popstate"]) {
    addEventListener(type, onUserAction, { capture: true });
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => {
      if (dialog.contains(byId("notice"))) hideNotice();
    });
  }
}
