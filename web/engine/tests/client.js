// A protocol client for the tests, and their one assertion.

import { start } from "../sowflip.js";

/**
 * @param {unknown} found
 * @param {unknown} expected A regular expression to match, or a value to equal.
 */
export function expect(found, expected) {
  const matches =
    expected instanceof RegExp ? expected.test(String(found)) : JSON.stringify(found) === JSON.stringify(expected);
  if (!matches) throw new Error(`expected ${expected}, found ${found}`);
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {string | URL} [data] */
export async function connect(data) {
  /** @type {string[]} */
  const unread = [];
  let wake = () => {};
  const engine = await start({
    data,
    onLine(line) {
      unread.push(line);
      wake();
    },
  });

  /** @param {RegExp} pattern Reads lines up to and including the first that matches this. */
  async function readUntil(pattern) {
    while (true) {
      const index = unread.findIndex((line) => pattern.test(line));
      if (index >= 0) return unread.splice(0, index + 1);
      const nextLine = new Promise((resolve) => {
        wake = () => resolve(true);
      });
      const hasLine = await Promise.race([nextLine, engine.closed]);
      if (!hasLine) throw new Error(`the engine ended before ${pattern}`);
    }
  }

  const readReply = async () => (await readUntil(/^$/)).join("\n").trim();

  /** @param {string} command */
  function ask(command) {
    engine.send(command);
    return readReply();
  }

  /** @param {string[]} commands All must succeed. The text of the last reply is returned. */
  async function ok(...commands) {
    let answer = "";
    for (const command of commands) {
      answer = await ask(command);
      expect(answer, /^=/m);
    }
    return answer.slice(2);
  }

  return { ...engine, unread, readUntil, readReply, ask, ok };
}
