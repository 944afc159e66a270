// A client of the protocol that can wait for what it expects.

import { start } from "../sowflip.js";

/**
 * @param {unknown} found
 * @param {unknown} expected A pattern, or a value to equal.
 */
export function expect(found, expected) {
  const fits =
    expected instanceof RegExp ? expected.test(String(found)) : JSON.stringify(found) === JSON.stringify(expected);
  if (!fits) throw new Error(`expected ${expected}, found ${found}`);
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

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

  /** @param {RegExp} pattern The lines up to and with the first that fits it. */
  async function until(pattern) {
    for (;;) {
      const index = unread.findIndex((line) => pattern.test(line));
      if (index >= 0) return unread.splice(0, index + 1);
      const more = new Promise((resume) => (wake = () => resume(true)));
      if (!(await Promise.race([more, engine.closed]))) throw new Error(`the engine ended before ${pattern}`);
    }
  }

  const reply = async () => (await until(/^$/)).join("\n").trim();

  /** @param {string} command */
  function ask(command) {
    engine.send(command);
    return reply();
  }

  /** @param {string[]} commands They must succeed. Gives the last answer. */
  async function ok(...commands) {
    let answer = "";
    for (const command of commands) expect((answer = await ask(command)), /^=/m);
    return answer.slice(2);
  }

  return { ...engine, unread, until, reply, ask, ok };
}
