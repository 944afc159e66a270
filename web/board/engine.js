// A client of the line protocol. Replies come in the order of the commands, so any number may be sent ahead.

import { openLink } from "./transport.js";

/** @import { Link } from "./transport.js" */
/** @import { Ask } from "./types.js" */

/** The engine has answered with `?`. */
export class Refusal extends Error {}

/** The engine is gone. The next command starts another. */
export class Loss extends Error {}

/**
 * @typedef {object} Question
 * @property {(text: string) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(text: string) => void} [onInfo]
 */

/** One engine, from its start to its end. */
class Connection {
  /** @type {Question[]} */
  #waiting = [];
  /** @type {string[]} */
  #reply = [];
  /** @type {Link | null} */
  #link = null;
  #end = "";

  /** @param {() => void} onLoss */
  async open(onLoss) {
    const lose = (/** @type {string} */ why) => {
      if (this.#end) return;
      this.#finish(why);
      onLoss();
    };
    this.#link = await openLink((line) => this.#hear(line), lose).catch((error) => {
      lose(error.message);
      throw new Loss(error.message);
    });
  }

  /** @type {Ask} */
  ask = (command, onInfo) =>
    new Promise((resolve, reject) => {
      if (this.#end) throw new Loss(this.#end);
      // A second line would get a reply that nobody waits for.
      if (/[\r\n]/.test(command)) throw new Refusal("a command must fit on one line");
      this.#waiting.push({ resolve, reject, onInfo });
      this.#link?.send(command);
    });

  close() {
    this.#finish("the engine was closed");
    this.#link?.close();
  }

  /** @param {string} why */
  #finish(why) {
    this.#end = why;
    this.#waiting.splice(0).forEach((question) => question.reject(new Loss(why)));
  }

  /** @param {string} line */
  #hear(line) {
    if (this.#reply.length === 0 && line.startsWith("info ")) {
      this.#waiting[0]?.onInfo?.(line.slice("info ".length));
    } else if (line !== "") {
      this.#reply.push(line);
    } else {
      const [reply, question] = [this.#reply.splice(0).join("\n"), this.#waiting.shift()];
      if (reply.startsWith("=")) question?.resolve(reply.slice(2));
      else question?.reject(new Refusal(reply.slice(2)));
    }
  }
}

/** An engine that starts when it is first asked, and again if it has been lost. */
export class Engine {
  onLoss = () => {};
  #prepare;
  /** @type {Promise<Connection> | null} */
  #ready = null;

  /** @param {(ask: Ask) => Promise<unknown>} prepare Brings a new engine to where the page expects it. */
  constructor(prepare) {
    this.#prepare = prepare;
  }

  /** @type {Ask} */
  ask = async (command, onInfo) => (await (this.#ready ??= this.#start())).ask(command, onInfo);

  close() {
    this.#ready?.then(
      (connection) => connection.close(),
      () => {},
    );
    this.#ready = null;
  }

  async #start() {
    const connection = new Connection();
    await connection.open(() => {
      this.#ready = null;
      this.onLoss();
    });
    try {
      await connection.ask("setoption json on");
      await this.#prepare(connection.ask);
    } catch (error) {
      connection.close();
      this.#ready = null;
      throw error;
    }
    return connection;
  }
}
