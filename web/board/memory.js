// What the browser keeps. Each game is an entry of its tab's history, so a reload or Back finds it again.

/** @import { Kept } from "./types.js" */

const PREFIX = "sowflip.game.";
/** A new tab goes on from the game that was changed last. */
const LATEST = "sowflip.latest";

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

/**
 * @param {Kept} kept
 * @param {boolean} isNewGame
 * @returns {boolean} Whether it could be kept.
 */
export function keep(kept, isNewGame) {
  if (isNewGame || !history.state?.key) {
    const key = (kept.sitting.entry = PREFIX + Date.now() + Math.random());
    history[history.state?.key ? "pushState" : "replaceState"]({ key }, "", location.pathname + location.search);
  }
  // A move may be finished after Back was pressed, when the history is at another game already.
  const [key, text] = [kept.sitting.entry, JSON.stringify(kept)];
  attempt(() => localStorage.setItem(LATEST, text));
  const store = () => attempt(() => sessionStorage.setItem(key, text) ?? true) ?? false;
  // The oldest games make room.
  const others = attempt(() => Object.keys(sessionStorage).filter((other) => other.startsWith(PREFIX) && other !== key).sort());
  return store() || (others ?? []).some((other) => sessionStorage.removeItem(other) ?? store());
}

/** @returns {Kept | undefined} */
export function recall() {
  const kept = attempt(() => JSON.parse(sessionStorage.getItem(history.state?.key) ?? localStorage.getItem(LATEST) ?? "null"));
  return kept?.format === 1 ? { ...kept, sitting: { ...kept.sitting, entry: history.state?.key ?? "" } } : undefined;
}
