// Saves games in the browser. Each game has an entry in the tab's history, whose state is the game's key in
// sessionStorage. That is how a reload or the Back button finds the game again.

import { migrateFormat1 } from "./migration.js";

/** @import { SavedGame, Send } from "./types.js" */

const GAME_KEY_PREFIX = "sowflip.game.";
/** In localStorage: the game that was changed last. A new tab starts with a copy of it. */
const LATEST_KEY = "sowflip.latest";
/** In localStorage: backups of games that this version cannot open. */
const BACKUP_KEY_PREFIX = "sowflip.unopened.";

/** Whether `LATEST_KEY` holds the only copy of a game that cannot be opened, and so must not be overwritten. */
let isLatestProtected = false;

/**
 * Returns undefined if the action throws, as it does when storage is full or disabled.
 * @template T
 * @param {() => T} action
 */
export function ignoreErrors(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/**
 * The keys sort by age.
 * @param {string} prefix
 */
function uniqueKey(prefix) {
  return `${prefix}${Date.now()}${Math.random()}`;
}

/**
 * @param {string} json
 * @returns {unknown}
 */
function formatOf(json) {
  return ignoreErrors(() => JSON.parse(json).format);
}

/** @param {unknown} format */
function isKnownFormat(format) {
  return format === 1 || format === 2;
}

/** Adds an entry to the history, or reuses the current entry if that has no game. Returns the entry's key. */
export function addHistoryEntry() {
  const key = uniqueKey(GAME_KEY_PREFIX);
  const url = location.pathname + location.search;
  if (history.state?.key) history.pushState({ key }, "", url);
  else history.replaceState({ key }, "", url);
  return key;
}

/**
 * @param {SavedGame} saved
 * @returns {boolean} Whether the game could be saved.
 */
export function saveGame(saved) {
  const json = JSON.stringify(saved);
  saveAsLatest(json);
  // The key is not taken from `history.state`, because a move may complete after the user has pressed Back.
  return saveInSession(saved.ui.historyKey, json);
}

/** @param {string} json */
function saveAsLatest(json) {
  // A newer version of Sowflip may be running in another tab.
  const latest = ignoreErrors(() => localStorage.getItem(LATEST_KEY));
  if (latest && !isKnownFormat(formatOf(latest))) backUp(latest);
  if (!isLatestProtected) ignoreErrors(() => localStorage.setItem(LATEST_KEY, json));
}

/**
 * If the storage is full, other games are removed, oldest first, until this one fits.
 * @param {string} key
 * @param {string} json
 */
function saveInSession(key, json) {
  const allKeys = ignoreErrors(() => Object.keys(sessionStorage)) ?? [];
  const otherGames = allKeys.filter((other) => other.startsWith(GAME_KEY_PREFIX) && other !== key).sort();
  while (true) {
    try {
      sessionStorage.setItem(key, json);
      return true;
    } catch {
      const oldest = otherGames.shift();
      if (oldest === undefined) return false;
      sessionStorage.removeItem(oldest);
    }
  }
}

/** Returns the JSON of the current history entry's game, or else of the latest game, or else null. */
export function readSavedGame() {
  return ignoreErrors(() => sessionStorage.getItem(history.state?.key) ?? localStorage.getItem(LATEST_KEY)) ?? null;
}

/**
 * Parses a saved game in any format that this version knows.
 * @param {Send} send A migration uses the engine, and replaces the engine's game.
 * @param {string} json
 * @param {string} historyKey The history entry that the game will belong to.
 * @returns {Promise<SavedGame>}
 */
export async function parseSavedGame(send, json, historyKey) {
  const format = formatOf(json);
  if (typeof format !== "number") throw new Error("it is damaged");
  if (!isKnownFormat(format)) throw new Error("it needs a newer version of Sowflip");
  /** @type {SavedGame} */
  const saved = format === 1 ? await migrateFormat1(send, JSON.parse(json)) : JSON.parse(json);
  return { ...saved, ui: { ...saved.ui, historyKey } };
}

/**
 * Copies a game that cannot be opened to a key that is never overwritten.
 * @param {string} json
 */
export function backUp(json) {
  if (!hasBackup(json)) ignoreErrors(() => localStorage.setItem(uniqueKey(BACKUP_KEY_PREFIX), json));
  isLatestProtected = !hasBackup(json) && ignoreErrors(() => localStorage.getItem(LATEST_KEY)) === json;
}

/** @param {string} json */
function hasBackup(json) {
  const entries = ignoreErrors(() => Object.entries(localStorage)) ?? [];
  return entries.some(([key, value]) => key.startsWith(BACKUP_KEY_PREFIX) && value === json);
}
