// Serves the site from the browser's cache. Each build has a cache of its own, and takes over only once that is
// complete. Games are stored elsewhere, and nothing here touches them.

/* global VERSION, PACKED_FILES, CODE_FILES */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
/** Other sites may share this origin, as they do on GitHub Pages. */
const CACHE_PREFIX = `sowflip ${ROOT} `;
const CACHE_NAME = CACHE_PREFIX + VERSION;

async function otherCacheNames() {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME);
}

/**
 * The part of a packed file's name that all the files of its game share.
 * @param {string} path
 */
function groupOf(path) {
  return path.slice(path.lastIndexOf("/") + 1).split(".")[0];
}

/** The module, and this build's files for each game that worked offline in an earlier one. */
async function wantedPackedPaths() {
  const groups = new Set(["sowflip"]);
  for (const name of await otherCacheNames()) {
    const requests = await (await caches.open(name)).keys();
    for (const { url } of requests) if (url.startsWith(`${ROOT}packed/`)) groups.add(groupOf(url));
  }
  return Object.values(PACKED_FILES).flatMap(({ path }) => (groups.has(groupOf(path)) ? [path] : []));
}

/** @param {string} path */
async function fetchPacked(path) {
  const response = await fetch(path, { cache: "no-cache" });
  // Unpacking tests the checksum.
  await new Response(response.clone().body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return response;
}

/** Some hosts add to a page, so it has no fixed digest. But it names the folder of its build. */
async function fetchPage() {
  const response = await fetch(ROOT, { cache: "no-cache" });
  if (!(await response.clone().text()).includes(VERSION)) throw new Error("the page is of another build");
  return response;
}

async function install() {
  const cache = await caches.open(CACHE_NAME);
  const code = Object.entries(CODE_FILES).map(
    ([path, integrity]) => new Request(path, { integrity, cache: "no-cache" }),
  );
  await cache.addAll(code);
  for (const path of await wantedPackedPaths()) {
    await cache.put(path, (await caches.match(path)) ?? (await fetchPacked(path)));
  }
  await cache.put(ROOT, await fetchPage());
  await worker.skipWaiting();
}

async function activate() {
  // Open pages go on running the build before this one, so its cache stays. The names are in the order of their age.
  let hasKeptOne = false;
  for (const name of (await otherCacheNames()).reverse()) {
    if (!hasKeptOne && (await caches.match(ROOT, { cacheName: name }))) hasKeptOne = true;
    else await caches.delete(name);
  }
  await worker.clients.claim();
  for (const page of await worker.clients.matchAll()) page.postMessage(VERSION);
}

/** @param {Request} request */
async function respond(request) {
  const { origin, pathname } = new URL(request.url);
  const key = [ROOT, `${ROOT}index.html`].includes(origin + pathname) ? ROOT : request.url;
  const stored =
    (await caches.match(key, { cacheName: CACHE_NAME, ignoreVary: true })) ??
    (key !== ROOT && (await caches.match(key, { ignoreVary: true })));
  return stored || fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  // The page looks up and downloads packed files itself, so that it can show the progress.
  const { method, url } = event.request;
  if (method === "GET" && !url.startsWith(`${ROOT}packed/`)) event.respondWith(respond(event.request));
});
