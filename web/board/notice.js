// The notice that shows errors and short messages.

import { byId, createButton, createElement, setChildren } from "../drawing/dom.js";
import { capitalise } from "../drawing/format.js";

const MESSAGE_DURATION_MS = 3000;

let hideTimer = 0;

/**
 * Shows a message that disappears by itself.
 * @param {string} text
 */
export function showMessage(text) {
  showNotice(text, "message");
  hideTimer = window.setTimeout(hideNotice, MESSAGE_DURATION_MS);
}

/**
 * Shows an error until it is dismissed or replaced.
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
  // A modal dialog covers the page, so the notice has to move into it.
  const parent = document.querySelector("dialog[open]") ?? document.body;
  parent.append(notice);
  notice.className = className;

  const sentence = capitalise(text) + (/[.!?]$/.test(text) ? "" : ".");
  // A screen reader would announce the same text again if it were rewritten.
  if (notice.firstChild?.textContent === sentence) return;
  const dismissButton = createButton({ "aria-label": "Dismiss" }, hideNotice, "×");
  setChildren(notice, createElement("span", {}, sentence), actionButton, dismissButton);
}

export function hideNotice() {
  byId("notice").replaceChildren();
}

/** @param {unknown} error */
export function errorMessage(error) {
  return error instanceof Error ? error.message : String(error);
}

/** Shows every unhandled rejection as an error, so that event handlers need no `catch` of their own. */
export function initNotice() {
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    showError(event.reason?.message ?? String(event.reason));
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => {
      if (dialog.contains(byId("notice"))) hideNotice();
    });
  }
}
