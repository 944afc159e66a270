// The way to an engine: a WebSocket to `sowflip gui`, or WebAssembly in a Worker.

/**
 * @typedef {object} Link
 * @property {(line: string) => void} send
 * @property {() => void} close
 */

/** @typedef {(onLine: (line: string) => void, onEnd: (why: string) => void) => Promise<Link>} Opener */

export const isServed = document.querySelector("meta[name=engine]")?.getAttribute("content") === "socket";

const NEWEST_ADDRESS = "sowflip.address";

/** @type {Opener} */
function openSocket(onLine, onEnd) {
  const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  socket.onmessage = (event) => event.data.slice(0, -1).split("\n").forEach(onLine);
  return new Promise((resolve, reject) => {
    socket.onopen = () => resolve({ send: (line) => socket.send(line), close: () => socket.close() });
    socket.onclose = ({ reason }) => {
      const why = reason || "the engine is not running. Start `sowflip gui` again, and the game goes on from here";
      reject(new Error(why));
      onEnd(why);
    };
  });
}

/** @type {Opener} */
async function openWorker(onLine, onEnd) {
  const engine = await (await import("../engine/sowflip.js")).start({ onLine });
  engine.closed.then(
    () => onEnd("the engine has ended"),
    (error) => onEnd(error.message),
  );
  return engine;
}

export const openLink = isServed ? openSocket : openWorker;

// Each start of the server has a new secret in its address. The tab that it opens tells the older ones.
if (isServed) {
  try {
    localStorage.setItem(NEWEST_ADDRESS, location.pathname);
  } catch {
    // Without storage, older tabs are not told.
  }
  addEventListener("storage", ({ key, newValue }) => {
    if (key === NEWEST_ADDRESS && newValue) history.replaceState(history.state, "", newValue);
  });
}
