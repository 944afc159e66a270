// Formatting of words and numbers.

/** @param {string} text */
export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * For example "1 seed" or "2,000 games".
 * @param {number} count
 * @param {string} noun
 */
export function formatCount(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * For example "a, b and c".
 * @param {string[]} items
 */
export function formatList(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/**
 * A value that rounds to zero has no sign.
 * @param {number} value
 * @param {number} decimals
 */
export function formatSigned(value, decimals) {
  const digits = Math.abs(value).toFixed(decimals);
  if (Number(digits) === 0) return digits;
  return (value < 0 ? "−" : "+") + digits;
}

/** @param {number} share From 0 to 1. */
export function formatPercent(share) {
  return `${Math.round(100 * share)}%`;
}
