// The dialogs for a new game and for the rules. The lists of variants and house rules come from the engine.

import { byId, createElement, setChildren, setText } from "../drawing/dom.js";
import { capitalise } from "../drawing/format.js";
import { setPlayers } from "./commands.js";
import { createUiState } from "./game.js";
import { FIRST_OPPONENT, engineStrength, renderOpponents } from "./opponents.js";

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

/** @param {Variant} variant */
function variantTitle(variant) {
  const { game, size } = variant;
  if (size) return `${game} ${size}×${size}`;
  const name = baseName(variant);
  return name === game.toLowerCase() ? game : `${game} ${capitalise(name)}`;
}

/** @param {VariantOption} rule */
function createHouseRuleField(rule) {
  const options = rule.values.map(({ value, meaning }) =>
    createElement("option", { value, selected: value === rule.value }, `${value}: ${meaning}`),
  );
  const select = createElement("select", { name: `rule-${rule.name}` }, ...options);
  return createElement("label", {}, capitalise(rule.name), select);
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

/** @param {Variant} variant */
export function showRules(variant) {
  const houseRules = variant.options.map((rule) => {
    const meaning = rule.values.find(({ value }) => value === rule.value)?.meaning;
    return createElement("li", {}, createElement("b", {}, `${rule.name}=${rule.value}: `), meaning);
  });
  const houseRuleList = houseRules.length > 0 && createElement("ul", {}, ...houseRules);
  setText(byId("rules-title"), variantTitle(variant));
  setChildren(byId("rules-text"), createElement("p", {}, variant.rules), houseRuleList);
  const dialog = /** @type {HTMLDialogElement} */ (byId("rules"));
  dialog.showModal();
}

export class NewGameDialog {
  #game;
  #dialog = /** @type {HTMLDialogElement} */ (byId("setup"));
  #form = /** @type {HTMLFormElement} */ (byId("setup-form"));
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
      return createElement("label", { "data-game": variant.game }, radio, variantTitle(variant));
    });
    setChildren(byId("games"), ...choices);
    this.#renderVariantFields(current, engineStrength(this.#game.data) ?? this.#lastOpponent);
    await this.#renderRules();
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
    renderOpponents(this.#opponentSelect, variant, opponent);
    setChildren(byId("house-rules"), ...options.map(createHouseRuleField));
    const [first, second, random] = this.#field("side").querySelectorAll("option");
    first.textContent = `${capitalise(sides[0])}, who starts`;
    second.textContent = capitalise(sides[1]);
    random.textContent = "Either, by lot";
  }

  async #renderRules() {
    /** @type {Variant} */
    const variant = JSON.parse(await this.#game.engine.send(`variants ${this.#fullVariantName()}`));
    setText(byId("setup-rules"), variant.rules);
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
