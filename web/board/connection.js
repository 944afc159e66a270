// A client of the line protocol. Replies come in the order of the commands, so commands can be pipelined.
// The npm package has this file too, so it imports nothing.

/**
 * @typedef {object} Transport
 * @property {(line: string) => void} send
 * @property {() => void} close
 * @property {Promise<void>} closed Resolves when the engine ends, and rejects if it is lost.
 */

/** @typedef {(options: { onLine: (line: string) => void }) => Promise<Transport>} OpenTransport */

/** The engine rejected a command, with a reply that starts with `?`. */
export class CommandError extends Error {
  name = "CommandError";
}

/** The connection to the engine was lost or closed. */
export class DisconnectedError extends Error {
  name = "DisconnectedError";
}

/**
 * @typedef {object} PendingCommand
 * @property {(text: string) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(text: string) => void} [onInfo]
 */

/** The connection to one engine. It cannot be reopened. */
export class Connection {
  /** @type {Transport | null} */
  #transport = null;
  /** @type {PendingCommand[]} */
  #pending = [];
  /** @type {string[]} */
  #replyLines = [];
  /** Empty until the connection is closed. */
  #closeReason = "";

  /**
   * @param {OpenTransport} openTransport
   * @param {(reason: string) => void} [onDisconnect] Is called if the connection ends by any means but `close`.
   */
  async open(openTransport, onDisconnect) {
    /** @param {string} reason */
    const onClose = (reason) => {
      if (this.#closeReason) return;
      this.#markClosed(reason);
      onDisconnect?.(reason);
    };
    const opening = openTransport({ onLine: (line) => this.#onLine(line) });
    this.#transport = await opening.catch((error) => {
      onClose(error.message);
      throw new DisconnectedError(error.message);
    });
    this.#transport.closed.then(
      () => onClose("the engine has ended"),
      (error) => onClose(error.message),
    );
  }

  /** @type {(command: string, onInfo?: (text: string) => void) => Promise<string>} */
  send = (command, onInfo) =>
    new Promise((resolve, reject) => {
      if (this.#closeReason) throw new DisconnectedError(this.#closeReason);
      if (typeof command !== "string") throw new TypeError("a command must be a string");
      // With two replies or none, later replies would be matched to the wrong commands.
      if (/[\r\n]/.test(command)) throw new CommandError("a command must fit on one line");
      if (!/^[^#]*[a-z]/i.test(command)) throw new CommandError("the line has no command");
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
   * A reply starts with "=" or "?", any ID and a space, and ends with an empty line. Any `info` lines come before it.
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
      const text = reply.slice(reply.indexOf(" ") + 1);
      if (reply.startsWith("=")) command?.resolve(text);
      else command?.reject(new CommandError(text));
    }
  }
}
