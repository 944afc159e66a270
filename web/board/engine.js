// A client of the line protocol. Replies come in the order of the commands, so commands can be pipelined.

import { openTransport } from "./transport.js";

/** @import { Transport } from "./transport.js" */
/** @import { Send } from "./types.js" */

/** The engine rejected a command, with a reply that starts with `?`. */
export class CommandError extends Error {}

/** The connection to the engine was lost or closed. The next command starts a new engine. */
export class DisconnectedError extends Error {}

/**
 * @typedef {object} PendingCommand
 * @property {(text: string) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(text: string) => void} [onInfo]
 */

/** The connection to one engine. It cannot be reopened. */
class Connection {
  /** @type {Transport | null} */
  #transport = null;
  /** @type {PendingCommand[]} */
  #pending = [];
  /** @type {string[]} */
  #replyLines = [];
  /** Empty until the connection is closed. */
  #closeReason = "";

  /** @param {() => void} onDisconnect Is called if the connection ends by any means but `close`. */
  async open(onDisconnect) {
    /** @param {string} reason */
    const onClose = (reason) => {
      if (this.#closeReason) return;
      this.#markClosed(reason);
      onDisconnect();
    };
    const opening = openTransport((line) => this.#onLine(line), onClose);
    this.#transport = await opening.catch((error) => {
      onClose(error.message);
      throw new DisconnectedError(error.message);
    });
  }

  /** @type {Send} */
  send = (command, onInfo) =>
    new Promise((resolve, reject) => {
      if (this.#closeReason) throw new DisconnectedError(this.#closeReason);
      // A second line would get a reply of its own, and later replies would be matched to the wrong commands.
      if (/[\r\n]/.test(command)) throw new CommandError("a command must fit on one line");
      this.#pending.push({ resolve, reject, onInfo });
      this.#transport?.send(command);
    });

  close() {
    this.#markClosed("the engine was closed");
    this.#transport?.close();
  }

  /** @param {string} reason */
  #markClosed(reason) {
    this.#closeReason = reason;
    for (const command of this.#pending) command.reject(new DisconnectedError(reason));
    this.#pending = [];
  }

  /**
   * A reply starts with "= " or "? ", and ends with an empty line. Any `info` lines come before it.
   * @param {string} line
   */
  #onLine(line) {
    if (this.#replyLines.length === 0 && line.startsWith("info ")) {
      this.#pending[0]?.onInfo?.(line.slice("info ".length));
    } else if (line !== "") {
      this.#replyLines.push(line);
    } else {
      const reply = this.#replyLines.join("\n");
      this.#replyLines = [];
      const command = this.#pending.shift();
      if (reply.startsWith("=")) command?.resolve(reply.slice("= ".length));
      else command?.reject(new CommandError(reply.slice("? ".length)));
    }
  }
}

/** An engine that connects on the first command, and connects again after a disconnection. */
export class Engine {
  onDisconnect = () => {};
  #initialise;
  /** @type {Promise<Connection> | null} */
  #connection = null;

  /** @param {(send: Send) => Promise<unknown>} initialise Runs on each new connection, before any other command. */
  constructor(initialise) {
    this.#initialise = initialise;
  }

  /** @type {Send} */
  send = async (command, onInfo) => {
    this.#connection ??= this.#connect();
    const connection = await this.#connection;
    return connection.send(command, onInfo);
  };

  close() {
    // If connecting failed, there is nothing to close.
    this.#connection?.then((connection) => connection.close()).catch(() => {});
    this.#connection = null;
  }

  async #connect() {
    const connection = new Connection();
    await connection.open(() => {
      this.#connection = null;
      this.onDisconnect();
    });
    try {
      await connection.send("setoption json on");
      await this.#initialise(connection.send);
    } catch (error) {
      connection.close();
      this.#connection = null;
      throw error;
    }
    return connection;
  }
}
