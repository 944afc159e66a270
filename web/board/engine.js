// An engine as the board uses it: it answers in JSON, and is replaced when it is lost.

import { Connection } from "./connection.js";
import { openTransport } from "./transport.js";

/** @import { Send } from "./types.js" */

/** An engine that connects on the first command, and connects again after a disconnection. */
export class Engine {
  /**
   * Is called when any of the page's engines is lost, or cannot be started.
   * @type {(reason: string) => void}
   */
  static onDisconnect = () => {};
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
    await connection.open(openTransport, (reason) => {
      this.#connection = null;
      Engine.onDisconnect(reason);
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
