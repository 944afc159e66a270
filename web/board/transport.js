// Carries lines to and from an engine: over a WebSocket to `sowflip gui`, or to WebAssembly in a Worker.

/**
 * @typedef {object} Transport
 * @property {(line: string) => void} send
 * @property {() => void} close
 */

/**
 * @callback OpenTransport
 * @param {(line: string) => void} onLine
 * @param {(reason: string) => void} onClose
 * @returns {Promise<Transport>}
 */

/** Whether `sowflip gui` serves the page. For a static host, site.sh rewrites this tag. */
export const hasServer = document.querySelector("meta[name=engine]")?.getAttribute("content") === "socket";

const SERVER_PATH_KEY = "sowflip.address";

/** @type {OpenTransport} */
function openSocket(onLine, onClose) {
  const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  socket.onmessage = (event) => {
    // A message holds one or more lines, each with its newline.
    for (const line of event.data.slice(0, -1).split("\n")) onLine(line);
  };
  return new Promise((resolve, reject) => {
    socket.onopen = () => resolve({ send: (line) => socket.send(line), close: () => socket.close() });
    socket.onclose = (event) => {
      const reason =
        event.reason || "the engine is not running. Start `sowflip gui` again, and the game goes on from here";
      reject(new Error(reason));
      onClose(reason);
    };
  });
}

/** @type {OpenTransport} */
async function openWorker(onLine, onClose) {
  const { start } = await import("../engine/sowflip.js");
  const engine = await start({ onLine });
  engine.closed.then(
    () => onClose("the engine has ended"),
    (error) => onClose(error.message),
  );
  return engine;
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
