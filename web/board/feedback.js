// The card under the board that tells how an exercise is going, and the mark on the move that was tried.

import { byId, setText } from "../drawing/dom.js";

/** @import { Note } from "../drawing/types.js" */
/** @import { Grade, SavedDrill, Verdict } from "./types.js" */

/** The colour of a tone is never its only sign. */
const TONES = {
  good: { symbol: "✓", label: "right" },
  fair: { symbol: "?!", label: "not the best" },
  unsure: { symbol: "?", label: "unproven" },
  bad: { symbol: "✕", label: "wrong" },
};

/** @type {Record<Grade, keyof TONES>} */
const TONE_BY_GRADE = {
  right: "good",
  best: "good",
  inexact: "fair",
  unproven: "unsure",
  doubtful: "bad",
  wrong: "bad",
};

/**
 * @param {Verdict} verdict
 * @returns {Map<string, Note>}
 */
export function verdictNotes({ move, grade }) {
  const tone = TONE_BY_GRADE[grade];
  return new Map([[move, { text: TONES[tone].symbol, className: `badge ${tone}`, ariaLabel: TONES[tone].label }]]);
}

/**
 * @param {string[]} moves
 * @returns {Map<string, Note>}
 */
export function hintNotes(moves) {
  return new Map(moves.map((move) => [move, { text: "★", className: "badge hint", ariaLabel: "the answer" }]));
}

/**
 * Without a verdict the card shows the user's side, and the title.
 * @param {{ side: string, drill: SavedDrill, verdict: Verdict | null, title: string, buttons: string[] }} card
 */
export function showFeedback({ side, drill, verdict, title, buttons }) {
  const tone = verdict && TONE_BY_GRADE[verdict.grade];
  const card = byId("feedback");
  card.hidden = false;
  card.className = tone ?? "";
  byId("feedback-icon").className = tone ? `badge ${tone}` : `score ${side}`;
  setText(byId("feedback-icon"), tone ? TONES[tone].symbol : "");
  setText(byId("feedback-title"), verdict?.text ?? title);
  setText(byId("feedback-count"), drill.total > 0 ? `${drill.total - drill.left} of ${drill.total} done` : "");
  for (const button of card.querySelectorAll("button")) button.hidden = !buttons.includes(button.id);
}

/** @param {(string | null | false)[]} sentences */
export function showFeedbackDetail(...sentences) {
  setText(byId("feedback-detail"), sentences.filter(Boolean).join(" "));
}

export function hideFeedback() {
  byId("feedback").hidden = true;
}
