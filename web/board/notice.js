// Errors and other news, in plain words.

import { button, byId, fill, make } from "../drawing/dom.js";
import { capitalised } from "../drawing/describe.js";

/** Milliseconds for which good news is shown. */
const GLANCE = 3000;

let timer = 0;

/**
 * An open dialog covers the page, so the notice moves into it.
 * @param {string} text
 * @param {"news" | "problem"} kind
 * @param {Element} [offer] A button that goes with it.
 */
export function tell(text, kind = "news", offer) {
  const [notice, dialog] = [byId("notice"), document.querySelector("dialog[open]")];
  (dialog ?? document.body).append(notice);
  notice.className = kind;
  const sentence = capitalised(text) + (/[.!?]$/.test(text) ? "" : ".");
  if (notice.firstChild?.textContent !== sentence) {
    fill(notice, make("span", {}, sentence), offer, button({ "aria-label": "Dismiss" }, hush, "×"));
  }
  clearTimeout(timer);
  if (kind === "news") timer = window.setTimeout(hush, GLANCE);
}

export function hush() {
  fill(byId("notice"));
}

/** Whatever goes wrong in answer to the user ends here, so no handler needs a `catch` of its own. */
export function tellFailures() {
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    tell(event.reason?.message ?? String(event.reason), "problem");
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => dialog.contains(byId("notice")) && hush());
  }
}
