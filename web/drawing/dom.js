// Helpers for the DOM. Text is only ever inserted as text nodes, so names and comments cannot inject HTML.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Skips values that are false, null or undefined, so that callers can write `condition && value`.
 * @param {Element} element
 * @param {Attributes} attributes
 */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, String(value));
  }
}

/**
 * Skips children that are false, null or undefined, so that callers can write `condition && child`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function setChildren(element, ...children) {
  const present = children.filter((child) => child !== false && child != null);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function createElement(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  setChildren(element, ...children);
  return element;
}

/**
 * @param {Attributes} attributes
 * @param {() => unknown} onClick
 * @param {Child[]} children
 */
export function createButton(attributes, onClick, ...children) {
  const button = createElement("button", { type: "button", ...attributes }, ...children);
  button.addEventListener("click", () => onClick());
  return button;
}

/**
 * @param {Element} parent An SVG element.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {Element}
 */
export function appendSvg(parent, tag, attributes = {}, ...children) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  setAttributes(element, attributes);
  setChildren(element, ...children);
  return parent.appendChild(element);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Leaves unchanged text alone, because a screen reader announces a live region again on every write.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Scrolls a list until an item is visible. Unlike `scrollIntoView`, this never scrolls the page.
 * @param {Element} list
 * @param {Element | null} item
 */
export function scrollToItem(list, item) {
  if (!item) return;
  const listBox = list.getBoundingClientRect();
  const itemBox = item.getBoundingClientRect();
  const hiddenBelow = Math.max(0, itemBox.bottom - listBox.bottom);
  const hiddenAbove = Math.max(0, listBox.top - itemBox.top);
  list.scrollTop += hiddenBelow - hiddenAbove;
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
