// The same tests for Node and for any browser. scripts/check/web.py serves the site that they need.

import { bench, start } from "../sowflip.js";
import { connect, expect, pause } from "./client.js";

/** @typedef {Awaited<ReturnType<typeof connect>>} Client */

const MIDGAME = "playmoves f5d6c3d3c4f4";

/** @type {URL} */
let site;
/** @type {Client[]} */
const clients = [];

/** @param {string} path */
const json = async (path) => (await fetch(new URL(path, site))).json();

/** @param {string | URL} [data] */
async function fresh(data) {
  const client = await connect(data);
  clients.push(client);
  return client;
}

/** A copy of the data folder whose requests the server lists. @param {string} kind */
const folder = (kind) => `${kind}/${Math.random().toString(36).slice(2)}/`;

/** @type {Record<string, () => Promise<void>>} */
const CASES = {
  async "gives the native replies, node for node"() {
    /** @type {{ commands: string[], lines: string[] }} */
    const native = await json("native.json");
    const engine = await fresh();
    engine.send(native.commands.join("\n"));
    await engine.closed;
    native.lines.forEach((line, index) => expect(engine.unread[index], line));
    expect(engine.unread.length, native.lines.length);
  },

  async "gives the bench signature"() {
    let report = "";
    await bench({ onLine: (line) => (report += `${line}\n`) });
    expect(report, new RegExp(`^kernel +simd128\ntotal +${(await json("native.json")).signature} `, "m"));
  },

  async "shows live values, stops, and keeps its state and order"() {
    const engine = await fresh();
    const before = await engine.ok(MIDGAME, "setoption info on", "position");
    engine.send("1 analyze 1 infinite");
    await engine.until(/^info .* depth 9 /);
    engine.send("2 position");
    engine.send("3 solve");
    engine.send("4 perft 30");
    engine.send("5 stop");
    expect(await engine.reply(), /^=1 \w\d score/m);
    expect(await engine.reply(), `=2 ${before}`);
    expect(await engine.reply(), /^\?3 stopped$/m);
    expect([await engine.reply(), await engine.reply()], ["?4 stopped", "=5"]);
    expect(await engine.ok("setoption info off", "setoption depth 6", "analyze 1"), / depth 6 /);
  },

  async "stops in the depths of both solvers"() {
    for (const variant of ["othello6", "abapa"]) {
      const engine = await fresh();
      await engine.ok(`newgame ${variant}`, "setoption depth 1", "analyze");
      engine.send("solve");
      await pause(500);
      expect(await engine.ask("stop"), "? stopped");
    }
  },

  async "holds a finished infinite search until stop"() {
    const engine = await fresh();
    await engine.ok("newgame othello4", "setoption info on");
    engine.send("analyze 1 infinite\nname");
    await engine.until(/ depth exact /);
    await pause(200);
    expect(engine.unread, []);
    expect(await engine.ask("stop"), /^= \w\d score -10.00/);
    expect(await engine.reply(), "= Sowflip");
  },

  async "speaks UCI, also during a search"() {
    const engine = await fresh();
    engine.send("uci\ngo infinite");
    await engine.until(/^info depth 5 /);
    for (let round = 0; round < 3; round++) {
      engine.send("isready");
      expect(
        (await engine.until(/^readyok$/)).filter((line) => line.startsWith("bestmove")),
        [],
      );
    }
    engine.send("stop");
    await engine.until(/^bestmove [A-F]/);
    engine.send("setoption name OwnBook value false\ngo ponder movetime 20");
    await pause(200);
    expect(
      engine.unread.filter((line) => line.startsWith("bestmove")),
      [],
    );
    engine.send("ponderhit");
    await engine.until(/^bestmove [A-F]/);
    engine.send("go infinite\nquit");
    await engine.closed;
    expect(engine.unread.at(-1), /^bestmove [A-F]/);
  },

  async "answers all that came before the end of the input"() {
    const engine = await fresh();
    engine.send(`${MIDGAME}\nanalyze 1 infinite\nsetoption depth 10\nanalyze 1`);
    engine.end();
    engine.send("name");
    await engine.closed;
    expect(engine.unread.filter(Boolean).join("\n"), /^= \n= .* pv .*\n= \n= .* depth 10 .*$/);
  },

  async "stops at NBoard's ping"() {
    const engine = await fresh();
    engine.send("nboard 2\nset depth 60\nhint 1");
    await engine.until(/^search /);
    engine.send("ping 7");
    await engine.until(/^pong 7$/);
  },

  async "keeps to real time, ponders, and takes any number of threads"() {
    const engine = await fresh();
    await engine.ok(MIDGAME, "setoption book off", "setoption threads 4", "setoption movetime 300", "analyze 1");
    const started = performance.now();
    await engine.ok("analyze 1");
    expect(performance.now() - started >= 290, true);
    await engine.ok("setoption movetime 0", "setoption ponder on", "clock 1", "genmove");
    await pause(100);
    expect(await engine.ok("genmove"), /^\w\d$/);
  },

  async "plays other games in each run, without a seed"() {
    const games = [];
    for (const engine of [await fresh(), await fresh()]) {
      games.push(await engine.ok("newgame oware", "setoption level 1", ...Array(20).fill("genmove"), "state"));
    }
    expect(games[0] === games[1], false);
  },

  async "refuses what it cannot do, and goes on"() {
    const engine = await fresh();
    expect(await engine.ask("setoption hash 5000"), "? hash 5000 MiB: WebAssembly has room for 1024 MiB at most");
    expect(await engine.ask("load game.pgn"), /^\? .*reads no files/);
    expect(await engine.ask("x".repeat(2 << 20)), "? the line is longer than 1 MiB");
    expect(await engine.ask("play é\ud800"), /^\? illegal move 'é/);
    expect(await engine.ok("setoption hash 200", "setoption depth 4", "analyze 1"), / depth 4 /);
  },

  async "loads only the data of the game in use, and all of it before the first search"() {
    /** @type {Record<string, string[]>} */
    const loaded = {};
    for (const variant of (await (await fresh()).ok("variants")).split("\n")) {
      const data = folder("logged");
      const engine = await fresh(new URL(data, site));
      await engine.ok(`newgame ${variant}`, "board", "state", "perft 3");
      expect(await json(data), []);
      await engine.ok("setoption depth 1", "analyze");
      loaded[variant] = await json(data);
      await engine.ok("setoption depth 0", "setoption nodes 2000");
      while (!JSON.parse(await engine.ok("state")).over) await engine.ok("genmove");
      expect(await json(data), loaded[variant]);
      engine.close();
    }
    expect(loaded.othello.join(" "), /^(othello\.\S+ ?)+$/);
    expect(loaded.abapa.join(" "), /^(abapa\.\S+ ?)+$/);
  },

  async "names a file that fails to load, changes nothing, and tries again"() {
    const engine = await fresh(new URL(folder("flaky"), site));
    const before = await engine.ok(MIDGAME, "setoption depth 5", "state");
    expect(await engine.ask("genmove"), /^\? cannot load othello\.\w+: http:\S+: HTTP status 503$/);
    expect(await engine.ask("genmove"), /^\? cannot load othello\.\w+: it has 9 bytes, and this engine's has \d+$/);
    expect(await engine.ok("state"), before);
    expect(await engine.ok("analyze"), await (await fresh()).ok(MIDGAME, "setoption depth 5", "analyze"));
    expect(await (await fresh("nowhere")).ask("genmove"), /^\? cannot load othello\.\w+: \S+\/nowhere\/othello/);
  },

  async "closes in mid-search, and refuses misuse"() {
    const engine = await fresh();
    engine.send("setoption info on\nanalyze infinite");
    await engine.until(/^info /);
    engine.close();
    await engine.closed;
    const count = engine.unread.length;
    engine.send("stop");
    await pause(100);
    expect(engine.unread.length, count);
    expect(await start(/** @type {never} */ ({})).catch(String), "TypeError: onLine must be a function");
  },
};

/**
 * Whether all pass.
 * @param {URL} address
 * @param {(line: string) => void} show
 */
export async function runAll(address, show) {
  site = address;
  let failures = 0;
  for (const [name, test] of Object.entries(CASES)) {
    let timer;
    const hang = new Promise((_, reject) => (timer = setTimeout(reject, 180_000, new Error("it hangs"))));
    try {
      await Promise.race([test(), hang]);
      show(`ok      ${name}`);
    } catch (error) {
      failures++;
      show(`FAILED  ${name}: ${error}`);
    }
    clearTimeout(timer);
    clients.splice(0).forEach((client) => client.close());
  }
  show(`${failures} of ${Object.keys(CASES).length} failed`);
  return failures === 0;
}
