// Draws the board of Oware and Kalah: two rows of pits, and a store at each player's right hand.
// A "hole" is a pit or a store. Holes are numbered as in a position: the twelve pits, and then the two stores.

import { createElement, sleep } from "./dom.js";
import { capitalise, formatCount } from "./format.js";

/** @import { Renderer, Variant } from "./types.js" */

const PIT_NAMES = [..."ABCDEFabcdef"];
const PITS_PER_ROW = 6;
const FIRST_STORE = 2 * PITS_PER_ROW;

const SOW_SEED_MS = 190;
/** A move with many seeds is sown faster, so that it takes no longer than this. */
const MAX_SOWING_MS = 2200;
const CAPTURE_MS = 480;

/** The shape of the spiral of seeds. The radius and the spacing are percentages of the hole's size. */
const PIT_SPIRAL = { maxRadius: 31, maxSpacing: 12.5, scaleX: 1, scaleY: 1 };
const STORE_SPIRAL = { maxRadius: 47, maxSpacing: 14, scaleX: 0.72, scaleY: 0.82 };
/** In radians. */
const GOLDEN_ANGLE = 2.4;

/**
 * The number of seeds in each hole.
 * @param {string} position
 */
function seedCounts(position) {
  return position.split("-").slice(0, -1).map(Number);
}

/**
 * Arranges seeds in a sunflower spiral, which spreads any number of them evenly.
 * @param {Element} bowl
 * @param {number} count
 * @param {number} hole This also varies the angles, so that no two holes look alike.
 */
function arrangeSeeds(bowl, count, hole) {
  while (bowl.children.length > count) bowl.lastChild?.remove();
  while (bowl.children.length < count) bowl.append(createElement("i", { class: "seed" }));
  const { maxRadius, maxSpacing, scaleX, scaleY } = hole < FIRST_STORE ? PIT_SPIRAL : STORE_SPIRAL;
  const spacing = Math.min(maxSpacing, maxRadius / Math.sqrt(count));
  bowl.querySelectorAll("i").forEach((seed, index) => {
    const radius = count > 1 ? spacing * Math.sqrt(index + 0.5) : 0;
    const angle = GOLDEN_ANGLE * index + 1.3 * hole;
    seed.style.left = `${50 + radius * Math.cos(angle) * scaleX}%`;
    seed.style.top = `${50 + radius * Math.sin(angle) * scaleY}%`;
    seed.style.rotate = `${(index * 67 + hole * 29) % 180}deg`;
  });
}

/** @param {Element} element */
function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Makes the last `count` seeds of the bowl `to` fly in from the bowl `from`.
 * @param {Element} from
 * @param {Element} to
 * @param {number} count
 * @param {number} duration
 */
function flySeeds(from, to, count, duration) {
  const start = centreOf(from);
  for (const seed of [...to.children].slice(to.children.length - count)) {
    const end = centreOf(seed);
    const keyframes = [
      { translate: `${start.x - end.x}px ${start.y - end.y}px` },
      { scale: 1.5, zIndex: 2 },
      { translate: "0 0" },
    ];
    seed.animate(keyframes, { duration, easing: "ease-in-out" });
  }
}

/**
 * @param {number} hole
 * @param {boolean} isRotated
 */
function createHole(hole, isRotated) {
  const isStore = hole >= FIRST_STORE;
  const side = isStore ? hole - FIRST_STORE : Math.floor(hole / PITS_PER_ROW);
  const isNear = side === (isRotated ? 1 : 0);
  const row = isNear ? "near" : "far";

  const bowl = createElement("span", { class: "bowl" });
  const countLabel = createElement("span", { class: "count" });
  const nameLabel = !isStore && createElement("small", {}, PIT_NAMES[hole]);
  const caption = createElement("span", { class: "caption" }, nameLabel, countLabel);
  const note = createElement("span", { class: "note" });
  const element = isStore
    ? createElement("div", { class: `store ${row}`, role: "img" }, bowl, caption)
    : createElement("button", { type: "button", class: `place ${row}` }, bowl, caption, note);

  // The near row runs from left to right, and the far row from right to left. Each ends in its store.
  const indexInRow = hole % PITS_PER_ROW;
  if (!isStore) element.style.setProperty("--column", String(isNear ? indexInRow + 1 : PITS_PER_ROW - indexInRow));
  return { element, bowl, countLabel };
}

/**
 * @param {Variant} variant
 * @param {boolean} isRotated
 * @returns {Renderer}
 */
export function createPitsRenderer(variant, isRotated) {
  const holes = Array.from({ length: FIRST_STORE + 2 }, (_, hole) => createHole(hole, isRotated));
  const [nearSide, farSide] = isRotated ? variant.sides.toReversed() : variant.sides;
  const element = createElement(
    "div",
    { class: isRotated ? "pits rotated" : "pits" },
    createElement("span", { class: "side far" }, capitalise(farSide)),
    ...holes.map((hole) => hole.element),
    createElement("span", { class: "side near" }, capitalise(nearSide)),
  );

  /** @param {string} side */
  function storeOf(side) {
    return FIRST_STORE + variant.sides.indexOf(side);
  }

  /**
   * @param {number} hole
   * @param {number} count
   */
  function setSeeds(hole, count) {
    arrangeSeeds(holes[hole].bowl, count, hole);
    holes[hole].countLabel.textContent = String(count);
  }

  /** @param {string} position */
  function render(position) {
    element.classList.remove("sowing");
    const counts = seedCounts(position);
    counts.forEach((count, hole) => setSeeds(hole, count));
    for (const side of variant.sides) {
      const label = `${capitalise(side)}'s store: ${formatCount(counts[storeOf(side)], "seed")}`;
      holes[storeOf(side)].element.setAttribute("aria-label", label);
    }
  }

  return {
    element,
    places: new Map(PIT_NAMES.map((name, pit) => [name, holes[pit].element])),
    describePlace: (position, place) => formatCount(seedCounts(position)[PIT_NAMES.indexOf(place)], "seed"),
    render,
    async animate(previousPosition, { position, last }, isCurrent) {
      if (!last) return;
      render(previousPosition);
      element.classList.add("sowing");
      const counts = seedCounts(previousPosition);

      /** @param {number} pit */
      function emptyPit(pit) {
        const count = counts[pit];
        counts[pit] = 0;
        setSeeds(pit, 0);
        return count;
      }

      /** @type {(from: number, to: number, count: number, duration: number) => void} */
      function addSeeds(from, to, count, duration) {
        counts[to] += count;
        setSeeds(to, counts[to]);
        flySeeds(holes[from].bowl, holes[to].bowl, count, duration);
      }

      const sown = last.sown ?? [];
      const seedDuration = Math.min(SOW_SEED_MS, MAX_SOWING_MS / sown.length);
      let from = PIT_NAMES.indexOf(last.move);
      emptyPit(from);
      for (const place of sown) {
        const to = place === "store" ? storeOf(last.side) : PIT_NAMES.indexOf(place);
        addSeeds(from, to, 1, seedDuration);
        from = to;
        await sleep(seedDuration);
        if (!isCurrent()) return;
      }

      const capture = { side: last.side, pits: last.captured ?? [] };
      for (const { side, pits } of [capture, ...(last.swept ?? [])]) {
        if (pits.length === 0) continue;
        await sleep(CAPTURE_MS / 2);
        if (!isCurrent()) return;
        for (const name of pits) {
          const pit = PIT_NAMES.indexOf(name);
          addSeeds(pit, storeOf(side), emptyPit(pit), CAPTURE_MS);
        }
        await sleep(CAPTURE_MS);
        if (!isCurrent()) return;
      }
      render(position);
    },
  };
}
