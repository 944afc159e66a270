// Keeps the open files in the browser, where all tabs share them. They are in IndexedDB, because localStorage would be
// full after a few years of WTHOR.

/**
 * @typedef {object} GameFile
 * @property {1} format
 * @property {string} id The IDs sort by age.
 * @property {string} name
 * @property {ArrayBuffer} bytes
 * @property {"game" | "position" | "jou" | "trn"} holds The last two are WTHOR's names of players and of tournaments.
 * @property {number} count How many games or positions it has.
 * @property {string} variant For games that do not name their variant.
 */

const DATABASE_NAME = "sowflip.files";
const STORE_NAME = "files";
const FORMAT = 1;

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/**
 * The stored files that this page has seen. A file never changes, so it is read only once.
 * @type {Map<IDBValidKey, GameFile>}
 */
let stored = new Map();

/**
 * The files that the browser has refused to store. They last until the page is closed.
 * @type {Map<string, GameFile>}
 */
const unstored = new Map();

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE_NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE_NAME, { keyPath: "id" });
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // A newer version of Sowflip in another tab would wait for ever for this connection.
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} makeRequest
 * @returns {Promise<T>}
 */
async function transact(mode, makeRequest) {
  const transaction = (await (connection ??= connect())).transaction(STORE_NAME, mode);
  const request = makeRequest(transaction.objectStore(STORE_NAME));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @param {Omit<GameFile, "format" | "id">} fields
 * @returns {GameFile}
 */
export function createFile(fields) {
  return { format: FORMAT, id: `${Date.now()}${Math.random()}`, ...fields };
}

/** The oldest comes first. What a newer version has stored is left out. */
export async function listFiles() {
  try {
    const found = new Map();
    for (const id of await transact("readonly", (store) => store.getAllKeys())) {
      found.set(id, stored.get(id) ?? (await transact("readonly", (store) => store.get(id))));
    }
    stored = found;
  } catch {
    // Without storage, the page goes on with the files that it has.
  }
  const files = [...stored.values(), ...unstored.values()].filter((file) => file?.format === FORMAT);
  return files.sort((a, b) => (a.id < b.id ? -1 : 1));
}

/**
 * Finds the open file that has these bytes, under whatever name.
 * @param {ArrayBuffer} bytes
 */
export async function findFile(bytes) {
  const wanted = new Uint8Array(bytes);
  const isSame = (/** @type {Uint8Array} */ other) =>
    other.length === wanted.length && other.every((byte, index) => byte === wanted[index]);
  return (await listFiles()).find((file) => isSame(new Uint8Array(file.bytes)));
}

/**
 * @param {GameFile} file
 * @returns {Promise<boolean>} Whether the file will outlast the page.
 */
export async function saveFile(file) {
  try {
    await transact("readwrite", (store) => store.put(file));
    stored.set(file.id, file);
    return true;
  } catch {
    unstored.set(file.id, file);
    return false;
  }
}

/** @param {GameFile} file */
export async function removeFile({ id }) {
  unstored.delete(id);
  if (stored.delete(id)) await transact("readwrite", (store) => store.delete(id));
}
