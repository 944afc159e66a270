// The dialog for a new game. The lists of variants and house rules come from the engine.

import { describeHouseRule, describeVariant } from "../drawing/describe.js";
import { byId, createElement, setChildren, setText } from "../drawing/dom.js";
import { capitalise } from "../drawing/format.js";
import { setPlayers } from "./commands.js";
import { createUiState } from "./game.js";
import { describeGame, explainHouseRule } from "./lessons.js";
import { FIRST_OPPONENT, engineStrength, renderOpponents } from "./opponents.js";
import { createLessons } from "./rules.js";

/** @import { Game } from "./game.js" */
/** @import { Variant, VariantOption } from "./types.js" */

/**
 * @typedef {object} GameSettings
 * @property {string} variant
 * @property {number} side The user's side, as 0 or 1.
 * @property {string | null} strength The opponent's, such as "level 3", or null for another person.
 * @property {number[]} [clock] The main time and the increment, in seconds.
 * @property {boolean} [isBalanced] Whether the game starts with a random, even opening.
 */

/**
 * The name without its house rules: "kalah" for "kalah:seeds=6".
 * @param {Variant} variant
 */
function baseName({ name }) {
  return name.split(":")[0];
}

/**
 * A list of the rule's values, with an explanation of the chosen one.
 * @param {VariantOption} rule
 */
function createHouseRuleField({ name, value: chosen, values }) {
  // The engine lists the default first, but numbers belong in order.
  const ordered = values.map(({ value }) => value).sort((a, b) => Number(a) - Number(b) || 0);
  const options = ordered.map((value) =>
    createElement("option", { value, selected: value === chosen }, capitalise(describeHouseRule(name, value))),
  );
  const attributes = { name: `rule-${name}`, "aria-label": "House rule", "aria-describedby": `about-${name}` };
  const select = createElement("select", attributes, ...options);
  const explanation = createElement("p", { id: `about-${name}`, class: "remark" }, explainHouseRule(name, chosen));
  select.onchange = () => setText(explanation, explainHouseRule(name, select.value));
  return createElement("div", {}, select, explanation);
}

/**
 * @param {Game} game
 * @param {GameSettings} settings
 */
export function startGame(game, { variant, side, strength, clock, isBalanced }) {
  return game.replace(async (send) => {
    await send(`newgame ${variant}`);
    if (isBalanced) await send("balanced");
    if (clock) await send(`clock ${clock.join(" ")}`);
    await setPlayers(send, side, strength);
    /** @type {Variant} */
    const { size } = JSON.parse(await send(`variants ${variant}`));
    // The user's own row of pits is the near one. An Othello board is not rotated, so that a1 stays at the top left.
    return createUiState({ isRotated: size === null && side === 1 && strength !== null });
  });
}

export class NewGameDialog {
  #game;
  #dialog = /** @type {HTMLDialogElement} */ (byId("setup"));
  #form = /** @type {HTMLFormElement} */ (byId("setup-form"));
  #rulesDetails = /** @type {HTMLDetailsElement} */ (byId("setup-rules").parentElement);
  /** @type {Variant[]} */
  #variants = [];
  #opponentSelect = /** @type {HTMLSelectElement} */ (this.#form.elements.namedItem("level"));
  /** @type {string | null} */
  #lastOpponent = FIRST_OPPONENT;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#form.onchange = ({ target }) => {
      const hasVariantChanged = target instanceof HTMLInputElement && target.name === "game";
      if (hasVariantChanged) this.#renderVariantFields(this.#selectedVariant(), this.#opponentSelect.value || null);
      return this.#renderRules();
    };
    this.#rulesDetails.ontoggle = () => this.#renderRules();
    this.#dialog.onclose = () => (this.#rulesDetails.open = false);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      void this.#submit();
    };
  }

  async open() {
    const current = this.#game.data.variant;
    this.#variants = JSON.parse(await this.#game.engine.send("variants")).variants;
    const gameNames = [...new Set(this.#variants.map(({ game }) => game))];
    const groupedByGame = gameNames.flatMap((name) => this.#variants.filter(({ game }) => game === name));
    const choices = groupedByGame.map((variant) => {
      const checked = variant.name === baseName(current);
      const radio = createElement("input", { type: "radio", name: "game", value: variant.name, checked });
      return createElement("label", { "data-game": variant.game }, radio, describeVariant(variant.name));
    });
    setChildren(byId("games"), ...choices);
    this.#renderVariantFields(current, engineStrength(this.#game.data) ?? this.#lastOpponent);
    this.#dialog.showModal();
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  #selectedVariant() {
    return this.#variants.find((variant) => variant.name === this.#field("game").value) ?? this.#variants[0];
  }

  /** The selected variant's name, with the selected house rules. */
  #fullVariantName() {
    const { name, options } = this.#selectedVariant();
    const rules = options.map((option) => `${option.name}=${this.#field(`rule-${option.name}`).value}`);
    return rules.length > 0 ? `${name}:${rules.join(",")}` : name;
  }

  /**
   * @param {Variant} variant
   * @param {string | null} opponent
   */
  #renderVariantFields(variant, opponent) {
    const { options, sides } = variant;
    setText(byId("about-game"), describeGame(variant));
    renderOpponents(this.#opponentSelect, variant, opponent);
    setChildren(byId("house-rules"), createElement("legend", {}, "House rules"), ...options.map(createHouseRuleField));
    byId("house-rules").hidden = options.length === 0;
    const [first, second, random] = this.#field("side").querySelectorAll("option");
    first.textContent = `${capitalise(sides[0])}, who starts`;
    second.textContent = capitalise(sides[1]);
    random.textContent = "Either, by lot";
  }

  async #renderRules() {
    if (!this.#rulesDetails.open) return setChildren(byId("setup-rules"));
    /** @type {Variant} */
    const variant = JSON.parse(await this.#game.engine.send(`variants ${this.#fullVariantName()}`));
    const lessons = await createLessons(this.#game, variant);
    if (this.#rulesDetails.open) setChildren(byId("setup-rules"), lessons);
  }

  async #submit() {
    const side = this.#field("side").value;
    const clock = this.#field("clock").value;
    this.#lastOpponent = this.#opponentSelect.value || null;
    await startGame(this.#game, {
      variant: this.#fullVariantName(),
      side: side === "" ? Math.round(Math.random()) : Number(side),
      strength: this.#lastOpponent,
      clock: clock ? clock.split("+").map(Number) : undefined,
      isBalanced: this.#field("balanced").checked,
    });
    this.#dialog.close();
  }
}
