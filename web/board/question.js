// A dialog that asks one question, or that shows the progress of a wait.

import { byId, createButton, setChildren, setText } from "../drawing/dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
const progressBar = /** @type {HTMLProgressElement} */ (byId("question-progress"));

/** Resolves when the dialog has closed, so that it is free for the next question. */
let closed = Promise.resolve();

/**
 * @param {string} title
 * @param {Element[]} buttons
 */
function show(title, buttons) {
  setText(byId("question-title"), title);
  setChildren(byId("answers"), ...buttons);
  progressBar.hidden = buttons.length > 0;
  progressBar.removeAttribute("value");
  closed = new Promise((resolve) => dialog.addEventListener("close", () => resolve(), { once: true }));
  dialog.returnValue = "";
  dialog.showModal();
}

/**
 * @param {string} title
 * @param {string[]} answers
 * @returns {Promise<number | null>} The index of the answer, or null if the user cancels.
 */
export async function ask(title, answers) {
  const buttons = answers.map((answer, index) => createButton({}, () => dialog.close(String(index)), answer));
  show(title, buttons);
  await closed;
  return dialog.returnValue ? Number(dialog.returnValue) : null;
}

/**
 * @param {string} title
 * @param {(report: (fraction: number) => void) => Promise<unknown>} work
 * @param {() => void} cancel Must make `work` end.
 */
export async function waitFor(title, work, cancel) {
  let isDone = false;
  show(title, []);
  void closed.then(() => isDone || cancel());
  try {
    await work((fraction) => (progressBar.value = fraction));
  } finally {
    isDone = true;
    dialog.close();
    await closed;
  }
}
