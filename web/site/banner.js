// The banners that show a download or offer an update.

import { createElement } from "../drawing/dom.js";

const container = createElement("div", { id: "banners", role: "status" });
document.body.append(container);

/**
 * Shows a banner until it is removed.
 * @param {string} name Its class.
 * @param {string} text
 * @param {Element[]} controls
 */
export function showBanner(name, text, ...controls) {
  return container.appendChild(createElement("div", { class: name }, createElement("span", {}, text), ...controls));
}
