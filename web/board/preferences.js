// Keeps the settings of switches and lists in the browser, for every game and every tab.

import { ignoreErrors } from "./storage.js";

const KEY = "sowflip.preferences";
const FORMAT = 1;

/**
 * Returns null if a newer version has stored the preferences. They are then left alone.
 * @returns {Record<string, unknown> | null}
 */
function readPreferences() {
  const stored = ignoreErrors(() => JSON.parse(localStorage.getItem(KEY) ?? ""));
  if (stored?.format > FORMAT) return null;
  return stored?.format === FORMAT ? stored : { format: FORMAT };
}

/**
 * Gives a control the setting that it had last, and stores each change under the control's ID.
 * @param {HTMLInputElement | HTMLSelectElement} control A checkbox or a list.
 */
export function rememberSetting(control) {
  const stored = readPreferences()?.[control.id];
  const isList = control instanceof HTMLSelectElement;
  if (isList && [...control.options].some(({ value }) => value === stored)) control.value = String(stored);
  if (!isList && typeof stored === "boolean") control.checked = stored;
  control.addEventListener("change", () => {
    const preferences = readPreferences();
    if (!preferences) return;
    preferences[control.id] = isList ? control.value : control.checked;
    ignoreErrors(() => localStorage.setItem(KEY, JSON.stringify(preferences)));
  });
}
