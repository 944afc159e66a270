// The wooden board of Oware and Kalah: two rows of pits, and a store at each player's right hand.

import { make, pause } from "./dom.js";
import { capitalised, counted } from "./describe.js";

/** @import { Drawing, Variant } from "./types.js" */

const PIT_NAMES = [..."ABCDEFabcdef"];
const ROW = 6;
const FIRST_STORE = 2 * ROW;

/** Milliseconds. A long sowing hurries, so as to last no longer than `whole`. */
const SOWING = { seed: 190, whole: 2200, capture: 480 };

/** The seeds in the twelve pits and the two stores. */
const countsOf = (/** @type {string} */ position) => position.split("-").slice(0, -1).map(Number);

/**
 * Seeds lie in a sunflower's spiral, which packs any number evenly.
 * @param {Element} bowl
 * @param {number} count
 * @param {number} index The bowl's own, so that no two look alike.
 */
function layOut(bowl, count, index) {
  while (bowl.children.length > count) bowl.lastChild?.remove();
  while (bowl.children.length < count) bowl.append(make("i", { class: "seed" }));
  const [room, stretch] = index < FIRST_STORE ? [31, 1] : [47, 0.72];
  const spacing = Math.min(index < FIRST_STORE ? 12.5 : 14, room / Math.sqrt(count));
  [...bowl.querySelectorAll("i")].forEach((seed, number) => {
    const [reach, angle] = [count > 1 ? spacing * Math.sqrt(number + 0.5) : 0, 2.4 * number + 1.3 * index];
    seed.style.left = `${50 + reach * Math.cos(angle) * stretch}%`;
    seed.style.top = `${50 + reach * Math.sin(angle) * (index < FIRST_STORE ? 1 : 0.82)}%`;
    seed.style.rotate = `${(number * 67 + index * 29) % 180}deg`;
  });
}

/**
 * Lets the newest seeds of a bowl arrive from another.
 * @param {Element} from
 * @param {Element} to
 * @param {number} count
 * @param {number} duration
 */
function fly(from, to, count, duration) {
  const start = from.getBoundingClientRect();
  for (const seed of [...to.children].slice(to.children.length - count)) {
    const end = seed.getBoundingClientRect();
    const [x, y] = [
      start.x + start.width / 2 - end.x - end.width / 2,
      start.y + start.height / 2 - end.y - end.height / 2,
    ];
    const path = [{ translate: `${x}px ${y}px` }, { scale: 1.5, zIndex: 2 }, { translate: "0 0" }];
    seed.animate(path, { duration, easing: "ease-in-out" });
  }
}

/**
 * @param {Variant} variant
 * @param {boolean} isTurned
 * @returns {Drawing}
 */
export function pitsDrawing(variant, isTurned) {
  const hollows = Array.from({ length: FIRST_STORE + 2 }, (_, index) => {
    const isStore = index >= FIRST_STORE;
    const side = isStore ? index - FIRST_STORE : Math.floor(index / ROW);
    const isNear = (side === 0) !== isTurned;
    const [bowl, count] = [make("span", { class: "bowl" }), make("span", { class: "count" })];
    const caption = make("span", { class: "caption" }, !isStore && make("small", {}, PIT_NAMES[index]), count);
    const style = `${isStore ? "store" : "place"} ${isNear ? "near" : "far"}`;
    const element = isStore
      ? make("div", { class: style, role: "img" }, bowl, caption)
      : make("button", { type: "button", class: style }, bowl, caption, make("span", { class: "note" }));
    const steps = isStore ? ROW : index % ROW;
    element.style.gridColumn = String(isNear ? 2 + steps : ROW + 1 - steps);
    return { element, bowl, count };
  });
  const [near, far] = (isTurned ? variant.sides.toReversed() : variant.sides).map(capitalised);
  const element = make(
    "div",
    { class: "pits" },
    make("span", { class: "side far" }, far),
    ...hollows.map((hollow) => hollow.element),
    make("span", { class: "side near" }, near),
  );

  /** @type {(index: number, count: number) => void} */
  const put = (index, count) => {
    layOut(hollows[index].bowl, count, index);
    hollows[index].count.textContent = String(count);
  };
  const show = (/** @type {string} */ position) => {
    const counts = countsOf(position);
    counts.forEach((count, index) => put(index, count));
    variant.sides.forEach((side, index) => {
      const label = `${capitalised(side)}'s store: ${counted(counts[FIRST_STORE + index], "seed")}`;
      hollows[FIRST_STORE + index].element.setAttribute("aria-label", label);
    });
  };
  const storeOf = (/** @type {string} */ side) => FIRST_STORE + variant.sides.indexOf(side);

  return {
    element,
    places: new Map(PIT_NAMES.map((name, index) => [name, hollows[index].element])),
    contents: (position, place) => counted(countsOf(position)[PIT_NAMES.indexOf(place)], "seed"),
    show,
    async act(before, { position, last }, isWanted) {
      if (!last) return;
      const [counts, sown] = [countsOf(before), last.sown ?? []];
      /** @type {(from: number, to: number, seeds: number, duration: number) => void} */
      const carry = (from, to, seeds, duration) => {
        put(to, (counts[to] += seeds));
        fly(hollows[from].bowl, hollows[to].bowl, seeds, duration);
      };
      const lift = (/** @type {number} */ index) => {
        put(index, 0);
        return counts.splice(index, 1, 0)[0];
      };
      show(before);
      let hand = PIT_NAMES.indexOf(last.move);
      lift(hand);
      const step = Math.min(SOWING.seed, SOWING.whole / sown.length);
      for (const place of sown) {
        const next = place === "store" ? storeOf(last.side) : PIT_NAMES.indexOf(place);
        carry(hand, next, 1, step);
        hand = next;
        await pause(step);
        if (!isWanted()) return;
      }
      for (const { side, pits } of [{ side: last.side, pits: last.captured ?? [] }, ...(last.swept ?? [])]) {
        if (pits.length === 0) continue;
        await pause(SOWING.capture / 2);
        if (!isWanted()) return;
        for (const index of pits.map((pit) => PIT_NAMES.indexOf(pit)))
          carry(index, storeOf(side), lift(index), SOWING.capture);
        await pause(SOWING.capture);
        if (!isWanted()) return;
      }
      show(position);
    },
  };
}
