// The dialogs for a new game and for the rules. The engine says which games and house rules there are.

import { byId, fill, make, say } from "../drawing/dom.js";
import { capitalised } from "../drawing/describe.js";
import { newSitting } from "./game.js";

/** @import { Table } from "./game.js" */
/** @import { Ask, Variant } from "./types.js" */

const LEVEL_NAMES = ["beginner", "", "casual", "", "club player", "", "expert", "", "master", "full strength"];
export const USUAL_LEVEL = 3;

/**
 * @param {Ask} ask
 * @param {number} side The user's.
 * @param {number | null} level The opponent's, or null for another person.
 */
export function seat(ask, side, level) {
  return ask(`seat ${[0, 1].map((each) => (each === side || level === null ? "person" : level)).join(" ")}`);
}

/** @param {Variant} variant */
function titleOf({ name, game, size }) {
  const plain = name.split(":")[0];
  if (size) return `${game} ${size}×${size}`;
  return plain === game.toLowerCase() ? game : `${game} ${capitalised(plain)}`;
}

/**
 * @param {Table} table
 * @param {{ variant: string, side: number, level: number | null, clock?: number[], isBalanced?: boolean }} wish
 */
export function startGame(table, { variant, side, level, clock, isBalanced }) {
  return table.replace(async (ask) => {
    await ask(`newgame ${variant}`);
    if (isBalanced) await ask("balanced");
    if (clock) await ask(`clock ${clock.join(" ")}`);
    await seat(ask, side, level);
    const { size } = /** @type {Variant} */ (JSON.parse(await ask(`variants ${variant}`)));
    // Each player sits behind their own row of pits, but Othello's a1 stays at the top left.
    return newSitting({ isTurned: size === null && side === 1 && level !== null });
  });
}

export class Setup {
  #table;
  #dialog = /** @type {HTMLDialogElement} */ (byId("setup"));
  #form = /** @type {HTMLFormElement} */ (byId("setup-form"));
  /** @type {Variant[]} */
  #variants = [];

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    for (const select of document.querySelectorAll("select.opponents")) {
      const levels = LEVEL_NAMES.map((name, index) =>
        make("option", { value: index + 1 }, `Level ${index + 1}${name && `, ${name}`}`),
      );
      fill(select, ...levels, make("option", { value: "" }, "Another person"));
    }
    this.#field("level").value = String(USUAL_LEVEL);
    byId("new-game").onclick = byId("play-again").onclick = () => this.#open();
    byId("show-rules").onclick = () => this.#showRules();
    this.#form.onchange = (event) => {
      if (event.target instanceof HTMLInputElement && event.target.name === "game") this.#offerRules(this.#chosen());
      return this.#explain();
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      void this.#start();
    };
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  #chosen() {
    return this.#variants.find((variant) => variant.name === this.#field("game").value) ?? this.#variants[0];
  }

  #name() {
    const { name, options } = this.#chosen();
    const rules = options.map((option) => `${option.name}=${this.#field(`rule-${option.name}`).value}`);
    return rules.length > 0 ? `${name}:${rules.join(",")}` : name;
  }

  async #open() {
    const { variant } = this.#table.view;
    this.#variants = JSON.parse(await this.#table.engine.ask("variants")).variants;
    const games = [...new Set(this.#variants.map(({ game }) => game))];
    const choice = (/** @type {Variant} */ each) => {
      const input = make("input", {
        type: "radio",
        name: "game",
        value: each.name,
        checked: each.name === variant.name.split(":")[0],
      });
      return make("label", { "data-game": each.game }, input, titleOf(each));
    };
    fill(byId("games"), ...games.flatMap((game) => this.#variants.filter((each) => each.game === game).map(choice)));
    this.#offerRules(variant);
    await this.#explain();
    this.#dialog.showModal();
  }

  /** @param {Variant} variant */
  #offerRules({ options, sides }) {
    const rule = (/** @type {Variant["options"][0]} */ { name, value, values }) => {
      const choices = values.map((each) =>
        make("option", { value: each.value, selected: each.value === value }, `${each.value}: ${each.meaning}`),
      );
      return make("label", {}, capitalised(name), make("select", { name: `rule-${name}` }, ...choices));
    };
    fill(byId("house-rules"), ...options.map(rule));
    const names = [`${capitalised(sides[0])}, who starts`, capitalised(sides[1]), "Either, by lot"];
    this.#field("side")
      .querySelectorAll("option")
      .forEach((option, index) => (option.textContent = names[index]));
  }

  async #explain() {
    say(byId("setup-rules"), JSON.parse(await this.#table.engine.ask(`variants ${this.#name()}`)).rules);
  }

  async #start() {
    const [level, wanted, clock] = [
      Number(this.#field("level").value) || null,
      this.#field("side").value,
      this.#field("clock").value,
    ];
    const side = wanted === "" ? Math.round(Math.random()) : Number(wanted);
    await startGame(this.#table, {
      variant: this.#name(),
      side,
      level,
      clock: clock ? clock.split("+").map(Number) : undefined,
      isBalanced: this.#field("balanced").checked,
    });
    this.#dialog.close();
  }

  #showRules() {
    const { variant } = this.#table.view;
    const rule = (/** @type {Variant["options"][0]} */ { name, value, values }) =>
      make("li", {}, make("b", {}, `${name}=${value}: `), values.find((each) => each.value === value)?.meaning);
    say(byId("rules-title"), titleOf(variant));
    fill(
      byId("rules-text"),
      make("p", {}, variant.rules),
      variant.options.length > 0 && make("ul", {}, ...variant.options.map(rule)),
    );
    /** @type {HTMLDialogElement} */ (byId("rules")).showModal();
  }
}
