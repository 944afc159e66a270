// Carries lines to and from an engine: over a WebSocket to `sowflip gui`, or to WebAssembly in a Worker.

/** @import { OpenTransport } from "./connection.js" */

/** Whether `sowflip gui` serves the page. For a static host, site.sh rewrites this tag. */
export const hasServer = document.querySelector("meta[name=engine]")?.getAttribute("content") === "socket";

const SERVER_PATH_KEY = "sowflip.address";

const NO_SERVER = "the engine is not running. Start it again with “sowflip gui”, and the game goes on from here";

/** @type {OpenTransport} */
async function openSocket({ onLine }) {
  // Firefox delays a WebSocket by up to a minute after earlier ones have failed. It does not delay a plain request.
  const probe = await fetch("./", { method: "HEAD" }).catch(() => null);
  if (!probe?.ok) throw new Error(NO_SERVER);

  const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  socket.onmessage = (event) => {
    // A message holds one or more lines, each with its newline.
    for (const line of event.data.slice(0, -1).split("\n")) onLine(line);
  };
  /** @type {Promise<void>} */
  const closed = new Promise((_, reject) => {
    socket.onclose = (event) => reject(new Error(event.reason || NO_SERVER));
  });
  return new Promise((resolve, reject) => {
    socket.onopen = () => resolve({ send: (line) => socket.send(line), close: () => socket.close(), closed });
    closed.catch(reject);
  });
}

/** @type {OpenTransport} */
async function openWorker(options) {
  // Only the static site has this module. Its page has loaded it already.
  const { startWorker } = await import("../site/worker-transport.js");
  return startWorker(options);
}

export const openTransport = hasServer ? openSocket : openWorker;

// The server's URL contains a secret that changes on every start. A newly opened tab publishes its path in
// localStorage, and older tabs switch to that path so that they can reconnect.
if (hasServer) {
  try {
    localStorage.setItem(SERVER_PATH_KEY, location.pathname);
  } catch {
    // Without storage this tab still works, but older tabs cannot reconnect.
  }
  addEventListener("storage", ({ key, newValue }) => {
    if (key === SERVER_PATH_KEY && newValue) history.replaceState(history.state, "", newValue);
  });
}
