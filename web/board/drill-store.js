// Keeps the user's drills in the browser, each with its games and its progress. All tabs share them.

import { showError } from "./notice.js";
import { ignoreErrors } from "./storage.js";

/** @import { SavedDrill } from "./types.js" */

const KEY_PREFIX = "sowflip.drill.";
const FORMAT = 1;

/** The ID of the endless drill of endgames. It has no games, and its progress holds the endgames that were missed. */
export const ENDGAMES = "endgames";

/**
 * The drills that the browser has refused to store. They last until the page is closed.
 * @type {Map<string, SavedDrill>}
 */
const unstored = new Map();

/**
 * @param {Partial<SavedDrill>} fields
 * @returns {SavedDrill}
 */
export function createDrill(fields) {
  const blank = { name: "", fileName: "", games: "", variant: "", side: "", progress: "", left: 0, total: 0 };
  return { format: FORMAT, id: `${Date.now()}${Math.random()}`, usedAt: 0, ...blank, ...fields };
}

/**
 * Returns null for a drill that is gone, damaged, or from a newer version.
 * @param {string} id
 * @returns {SavedDrill | null}
 */
export function readDrill(id) {
  const drill = unstored.get(id) ?? ignoreErrors(() => JSON.parse(localStorage.getItem(KEY_PREFIX + id) ?? ""));
  if (drill?.format === FORMAT) return createDrill(drill);
  return id === ENDGAMES ? createDrill({ id }) : null;
}

/** The drills that have games, with the one used last first. */
export function listDrills() {
  const keys = (ignoreErrors(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(KEY_PREFIX));
  const ids = new Set([...keys.map((key) => key.slice(KEY_PREFIX.length)), ...unstored.keys()]);
  const drills = [...ids].filter((id) => id !== ENDGAMES).flatMap((id) => readDrill(id) ?? []);
  return drills.sort((a, b) => b.usedAt - a.usedAt);
}

/** @param {SavedDrill} drill */
export function saveDrill(drill) {
  const key = KEY_PREFIX + drill.id;
  try {
    // What a newer version has stored is left alone.
    const isNewer = ignoreErrors(() => JSON.parse(localStorage.getItem(key) ?? "").format) > FORMAT;
    if (isNewer) return void unstored.set(drill.id, drill);
    localStorage.setItem(key, JSON.stringify(drill));
    unstored.delete(drill.id);
  } catch {
    if (!unstored.has(drill.id)) showError("this browser has no room to keep your progress through a reload");
    unstored.set(drill.id, drill);
  }
}

/** @param {string} id */
export function removeDrill(id) {
  unstored.delete(id);
  ignoreErrors(() => localStorage.removeItem(KEY_PREFIX + id));
}
