// Downloads the engine's module and data for all of the page's engines, shows the progress, and keeps the files for
// use offline. A game's files are downloaded together, so that a game that was played once works offline in every tab.

import { createElement, setText } from "../drawing/dom.js";
import { capitalise } from "../drawing/format.js";
import { showBanner } from "./banner.js";
import { PACKED_FILES, VERSION } from "./build.js";

/** A download has failed if nothing arrives for this long. */
const STALL_MS = 20_000;
const ROOT = new URL("../..", import.meta.url);
/** The service worker uses the same cache. */
const CACHE_NAME = `sowflip ${ROOT} ${VERSION}`;

/**
 * The packed files of each group that has been asked for, by name.
 * @type {Map<string, Promise<Map<string, Blob>>>}
 */
const groups = new Map();

/**
 * If this fails, the error's message is for the player.
 * @param {string} name Such as "sowflip.wasm" or "othello.book".
 */
export async function readFile(name) {
  const group = groupOf(name);
  const loading = groups.get(group) ?? loadGroup(group);
  groups.set(group, loading);
  try {
    return await unpack(/** @type {Blob} */ ((await loading).get(name)));
  } catch (cause) {
    groups.delete(group);
    const advice = navigator.onLine ? "Check your connection" : "You are offline";
    throw new Error(`${titleOf(group)} could not be downloaded. ${advice}`, { cause });
  }
}

/** @param {string} name */
function groupOf(name) {
  return name.split(".")[0];
}

/** @param {string} group */
function titleOf(group) {
  return capitalise(group).replace(/\d+$/, " $&×$&");
}

/** @param {string} name */
function urlOf(name) {
  return new URL(PACKED_FILES[name].path, ROOT);
}

/** @param {Blob} packed */
async function unpack(packed) {
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {string} group */
async function loadGroup(group) {
  /** @type {Map<string, Blob>} */
  const files = new Map();
  const missing = [];
  for (const name of Object.keys(PACKED_FILES).filter((name) => groupOf(name) === group)) {
    const stored = await readFromCache(name);
    if (stored) files.set(name, stored);
    else missing.push(name);
  }
  if (missing.length === 0) return files;

  const progress = showProgress(titleOf(group), missing);
  try {
    for (const name of missing) {
      const packed = await download(urlOf(name), progress.add);
      // Unpacking tests the checksum, so that a damaged file is never kept.
      await unpack(packed);
      await writeToCache(name, packed);
      files.set(name, packed);
    }
  } finally {
    progress.remove();
  }
  return files;
}

/**
 * @param {URL} url
 * @param {(bytes: number) => void} onProgress
 */
async function download(url, onProgress) {
  const controller = new AbortController();
  const startTimer = () => setTimeout(() => controller.abort(), STALL_MS);
  let timer = startTimer();
  try {
    // The browser's own cache may hold a damaged copy from an earlier attempt.
    const response = await fetch(url, { cache: "no-cache", signal: controller.signal });
    // A newer build may have replaced the file. In that case the page will offer the update.
    if (response.status === 404) void checkForUpdate();
    if (!response.ok || !response.body) throw new Error(`${url}: HTTP status ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    while (true) {
      const { done, value } = await reader.read();
      if (done) return new Blob(chunks);
      chunks.push(value);
      onProgress(value.length);
      clearTimeout(timer);
      timer = startTimer();
    }
  } finally {
    clearTimeout(timer);
  }
}

async function checkForUpdate() {
  const registration = await navigator.serviceWorker?.getRegistration();
  await registration?.update().catch(() => {});
}

/**
 * @param {string} title
 * @param {string[]} names
 */
function showProgress(title, names) {
  const total = names.reduce((sum, name) => sum + PACKED_FILES[name].size, 0);
  const bar = /** @type {HTMLProgressElement} */ (createElement("progress", { max: total, "aria-label": title }));
  // A screen reader would read out each new number.
  const amount = createElement("small", { "aria-hidden": "true" });
  const banner = showBanner("download", `Downloading ${title}`, amount, bar);
  /** @param {number} bytes */
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  /** @param {number} bytes */
  function add(bytes) {
    bar.value += bytes;
    setText(amount, `${megabytes(bar.value)} of ${megabytes(total)} MB`);
  }
  add(0);
  return { add, remove: () => banner.remove() };
}

// The cache may be full, forbidden or, without HTTPS, absent. The site then works only online.

/** @param {string} name */
async function readFromCache(name) {
  try {
    return await (await caches.match(urlOf(name)))?.blob();
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {Blob} packed
 */
async function writeToCache(name, packed) {
  try {
    await (await caches.open(CACHE_NAME)).put(urlOf(name), new Response(packed));
  } catch {
    // The next visit downloads the file again.
  }
}
