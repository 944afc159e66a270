// What the browser keeps. Each game is an entry of its tab's history, so a reload or Back finds it again.

import { fromFormat1 } from "./migration.js";

/** @import { Ask, Kept } from "./types.js" */

const PREFIX = "sowflip.game.";
/** A new tab goes on from the game that was changed last. */
const LATEST = "sowflip.latest";
/** Games that this version cannot open are set aside under keys that begin so. */
const UNOPENED = "sowflip.unopened.";

/** Whether `LATEST` holds a game that could be neither opened nor set aside. */
let isLatestStuck = false;

/**
 * Storage may be full, or switched off.
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** @param {string} prefix */
const newKey = (prefix) => prefix + Date.now() + Math.random();

/**
 * @param {string} text
 * @returns {unknown}
 */
const formatOf = (text) => attempt(() => JSON.parse(text).format);

/** Adds an entry to the history, or takes the present one if it has no game. Gives its key. */
export function newEntry() {
  const key = newKey(PREFIX);
  history[history.state?.key ? "pushState" : "replaceState"]({ key }, "", location.pathname + location.search);
  return key;
}

/**
 * @param {Kept} kept
 * @returns {boolean} Whether it could be kept.
 */
export function keep(kept) {
  // A move may be finished after Back was pressed, when the history is at another game already.
  const [key, text] = [kept.sitting.entry, JSON.stringify(kept)];
  // A newer version may be at work in another tab.
  const latest = attempt(() => localStorage.getItem(LATEST));
  if (latest && formatOf(latest) !== 1 && formatOf(latest) !== kept.format) setAside(latest);
  if (!isLatestStuck) attempt(() => localStorage.setItem(LATEST, text));
  const store = () => attempt(() => sessionStorage.setItem(key, text) ?? true) ?? false;
  // The oldest games make room.
  const others = attempt(() =>
    Object.keys(sessionStorage)
      .filter((other) => other.startsWith(PREFIX) && other !== key)
      .sort(),
  );
  return store() || (others ?? []).some((other) => sessionStorage.removeItem(other) ?? store());
}

/** The text that is kept for this entry of the history, or else that of the latest game. */
export function recall() {
  return attempt(() => sessionStorage.getItem(history.state?.key) ?? localStorage.getItem(LATEST)) ?? null;
}

/**
 * Reads a text from `recall` in any format that this version knows.
 * @param {Ask} ask
 * @param {string} text
 * @param {string} entry The entry that it will belong to.
 * @returns {Promise<Kept>}
 */
export async function openKept(ask, text, entry) {
  const format = formatOf(text);
  if (typeof format !== "number") throw new Error("it is damaged");
  if (format !== 1 && format !== 2) throw new Error(`its format ${format} needs a newer version of Sowflip`);
  /** @type {Kept} */
  const kept = format === 1 ? await fromFormat1(ask, JSON.parse(text)) : JSON.parse(text);
  return { ...kept, sitting: { ...kept.sitting, entry } };
}

/**
 * Puts a text that cannot be opened where no game will replace it.
 * @param {string} text
 */
export function setAside(text) {
  const isThere = () => Object.entries(localStorage).some(([key, value]) => key.startsWith(UNOPENED) && value === text);
  if (!attempt(isThere)) attempt(() => localStorage.setItem(newKey(UNOPENED), text));
  isLatestStuck = !attempt(isThere) && attempt(() => localStorage.getItem(LATEST)) === text;
}
