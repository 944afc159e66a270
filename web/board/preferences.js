// Keeps the settings of switches and lists in the browser, for every game and every tab.

import { ignoreErrors } from "./storage.js";

const KEY = "sowflip.preferences";
const FORMAT = 1;
const REMEMBERED = "#live, #people, #left, #setup :is([name=side], [name=clock], [name=balanced])";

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
 * Gives a control the setting that it had last, and stores each change under the control's ID or name.
 * @param {HTMLInputElement | HTMLSelectElement} control A checkbox or a list.
 */
function rememberSetting(control) {
  const name = control.id || control.name;
  const stored = readPreferences()?.[name];
  const isList = control instanceof HTMLSelectElement;
  if (isList && [...control.options].some(({ value }) => value === stored)) control.value = String(stored);
  if (!isList && typeof stored === "boolean") control.checked = stored;
  control.addEventListener("change", () => {
    const preferences = readPreferences();
    if (!preferences) return;
    preferences[name] = isList ? control.value : control.checked;
    ignoreErrors(() => localStorage.setItem(KEY, JSON.stringify(preferences)));
  });
}

export function initPreferences() {
  for (const control of document.querySelectorAll(REMEMBERED)) {
    if (control instanceof HTMLInputElement || control instanceof HTMLSelectElement) rememberSetting(control);
  }
}
