// Shows the lessons on a game's rules, each with small pictures of a position before and after a move.

import { Board } from "../drawing/board.js";
import { describeMove, describeOutcome, describeVariant } from "../drawing/describe.js";
import { byId, createElement, setChildren, setText } from "../drawing/dom.js";
import { capitalise } from "../drawing/format.js";
import { withGameRestored } from "./commands.js";
import { getCourse } from "./lessons.js";

/** @import { Game } from "./game.js" */
/** @import { Lesson } from "./lessons.js" */
/** @import { Send, State, Variant } from "./types.js" */

/**
 * @param {Variant} variant
 * @param {State} state
 * @param {string} caption
 * @param {string[]} marked The places to draw the eye to.
 */
function createPicture(variant, state, caption, marked) {
  // A picture is not for playing on, and its caption describes it.
  const container = createElement("div", { class: "picture", inert: true });
  const board = new Board(container);
  board.setVariant(variant);
  board.render(state);
  board.updateOverlay({ concerned: marked });
  return createElement("figure", {}, container, createElement("figcaption", {}, caption));
}

/**
 * Plays an example in the engine, and draws it.
 * @param {Send} send
 * @param {Variant} variant The engine's variant.
 * @param {NonNullable<Lesson["example"]>} example
 */
async function createPictures(send, variant, { position, move }) {
  await send(`setposition ${position}`);
  /** @type {State} */
  const before = JSON.parse(await send("state"));
  const mover = capitalise(before.turn ?? "");
  if (!move) return [createPicture(variant, before, `${mover} has no move.`, [])];
  if (!before.legal.includes(move)) return [createPicture(variant, before, `${mover} may not play ${move}.`, [move])];

  await send(`play ${move}`);
  /** @type {State} */
  const after = JSON.parse(await send("state"));
  const outcome = after.over ? ` ${describeOutcome(variant, after, after)}` : "";
  return [
    createPicture(variant, before, `${mover} will play ${move}.`, [move]),
    createPicture(variant, after, describeMove(variant, after, before.score) + outcome, after.last?.sown ?? [move]),
  ];
}

/**
 * The game's own engine plays the examples, and gets its game back afterwards.
 * @param {Game} game
 * @param {Variant} variant
 */
export function createLessons(game, variant) {
  const { aim, exampleVariant, lessons } = getCourse(variant);
  return game.query((send) =>
    withGameRestored(send, async () => {
      await send(`newgame ${exampleVariant}`);
      /** @type {Variant} */
      const drawn = JSON.parse(await send(`variants ${exampleVariant}`));
      const element = createElement("div", { class: "lessons" }, createElement("p", { class: "aim" }, aim));
      for (const { title, text, example } of lessons) {
        const words = createElement("div", {}, createElement("h3", {}, title), createElement("p", {}, text));
        const pictures = example ? await createPictures(send, drawn, example) : [];
        element.append(createElement("section", {}, words, ...pictures));
      }
      return element;
    }),
  );
}

/** @param {Game} game */
export async function showRules(game) {
  const { variant } = game.data;
  const dialog = /** @type {HTMLDialogElement} */ (byId("rules"));
  setText(byId("rules-title"), describeVariant(variant.name));
  setChildren(byId("rules-text"), await createLessons(game, variant));
  // The pictures have places with the same names as the board's.
  dialog.onclose = () => dialog.open || setChildren(byId("rules-text"));
  dialog.showModal();
  dialog.scrollTop = 0;
}
