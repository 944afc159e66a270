// The tests of the module, which run in Node and in any browser. scripts/check/web.py serves the site that they need.

import { bench, connect as connectWithPromises, start } from "../sowflip.js";
import { connect, expect, sleep } from "./client.js";

/** @typedef {Awaited<ReturnType<typeof connect>>} Client */

const TIMEOUT_MS = 180_000;
const MIDGAME = "playmoves f5d6c3d3c4f4";

/** @type {URL} */
let site;
/** @type {Client[]} */
const clients = [];

/** @param {string} path */
const fetchJson = async (path) => (await fetch(new URL(path, site))).json();

/** @param {string | URL} [data] */
async function newClient(data) {
  const client = await connect(data);
  clients.push(client);
  return client;
}

/**
 * A new alias of the data folder. Fetching the folder itself lists the files that were requested from it.
 * @param {"logged" | "flaky"} kind The server makes the first requests to a "flaky" folder fail.
 */
const newDataFolder = (kind) => `${kind}/${Math.random().toString(36).slice(2)}/`;

/** @type {Record<string, () => Promise<void>>} */
const CASES = {
  async "gives the native replies, node for node"() {
    /** @type {{ commands: string[], lines: string[] }} */
    const native = await fetchJson("native.json");
    const engine = await newClient();
    engine.send(native.commands.join("\n"));
    await engine.closed;
    native.lines.forEach((line, index) => expect(engine.unread[index], line));
    expect(engine.unread.length, native.lines.length);
  },

  async "gives the bench signature"() {
    let report = "";
    await bench({ onLine: (line) => (report += `${line}\n`) });
    expect(report, new RegExp(`^kernel +simd128\ntotal +${(await fetchJson("native.json")).signature} `, "m"));
  },

  async "shows live values, stops, and keeps its state and order"() {
    const engine = await newClient();
    const before = await engine.ok(MIDGAME, "setoption info on", "position");
    engine.send("1 analyze 1 infinite");
    await engine.readUntil(/^info .* depth 9 /);
    engine.send("2 position");
    engine.send("3 solve");
    engine.send("4 perft 30");
    engine.send("5 stop");
    expect(await engine.readReply(), /^=1 \w\d score/m);
    expect(await engine.readReply(), `=2 ${before}`);
    expect(await engine.readReply(), /^\?3 stopped$/m);
    expect([await engine.readReply(), await engine.readReply()], ["?4 stopped", "=5"]);
    expect(await engine.ok("setoption info off", "setoption depth 6", "analyze 1"), / depth 6 /);
  },

  async "stops deep inside both solvers"() {
    for (const variant of ["othello6", "abapa"]) {
      const engine = await newClient();
      await engine.ok(`newgame ${variant}`, "setoption depth 1", "analyze");
      engine.send("solve");
      await sleep(500);
      expect(await engine.ask("stop"), "? stopped");
    }
  },

  async "holds a finished infinite search until stop"() {
    const engine = await newClient();
    await engine.ok("newgame othello4", "setoption info on");
    engine.send("analyze 1 infinite\nname");
    await engine.readUntil(/ depth exact /);
    await sleep(200);
    expect(engine.unread, []);
    expect(await engine.ask("stop"), /^= \w\d score -10.00/);
    expect(await engine.readReply(), "= Sowflip");
  },

  async "speaks UCI, also during a search"() {
    const engine = await newClient();
    engine.send("uci\ngo infinite");
    await engine.readUntil(/^info depth 5 /);
    for (let round = 0; round < 3; round++) {
      engine.send("isready");
      expect(
        (await engine.readUntil(/^readyok$/)).filter((line) => line.startsWith("bestmove")),
        [],
      );
    }
    engine.send("stop");
    await engine.readUntil(/^bestmove [A-F]/);
    engine.send("setoption name OwnBook value false\ngo ponder movetime 20");
    await sleep(200);
    expect(
      engine.unread.filter((line) => line.startsWith("bestmove")),
      [],
    );
    engine.send("ponderhit");
    await engine.readUntil(/^bestmove [A-F]/);
    engine.send("go infinite\nquit");
    await engine.closed;
    expect(engine.unread.at(-1), /^bestmove [A-F]/);
  },

  async "answers all that came before the end of the input"() {
    const engine = await newClient();
    engine.send(`${MIDGAME}\nanalyze 1 infinite\nsetoption depth 10\nanalyze 1`);
    engine.end();
    engine.send("name");
    await engine.closed;
    expect(engine.unread.filter(Boolean).join("\n"), /^= \n= .* pv .*\n= \n= .* depth 10 .*$/);
  },

  async "stops at NBoard's ping"() {
    const engine = await newClient();
    engine.send("nboard 2\nset depth 60\nhint 1");
    await engine.readUntil(/^search /);
    engine.send("ping 7");
    await engine.readUntil(/^pong 7$/);
  },

  async "keeps to real time, ponders, and takes any number of threads"() {
    const engine = await newClient();
    await engine.ok(MIDGAME, "setoption book off", "setoption threads 4", "setoption movetime 300", "analyze 1");
    const started = performance.now();
    await engine.ok("analyze 1");
    expect(performance.now() - started >= 290, true);
    await engine.ok("setoption movetime 0", "setoption ponder on", "clock 1", "genmove");
    await sleep(100);
    expect(await engine.ok("genmove"), /^\w\d$/);
  },

  async "plays other games in each run, without a seed"() {
    const games = [];
    for (const engine of [await newClient(), await newClient()]) {
      games.push(await engine.ok("newgame oware", "setoption level 1", ...Array(20).fill("genmove"), "state"));
    }
    expect(games[0] === games[1], false);
  },

  async "refuses what it cannot do, and goes on"() {
    const engine = await newClient();
    expect(await engine.ask("setoption hash 5000"), "? hash 5000 MiB: WebAssembly has room for 1024 MiB at most");
    expect(await engine.ask("load game.pgn"), /^\? .*reads no files/);
    expect(await engine.ask("x".repeat(2 << 20)), "? the line is longer than 1 MiB");
    expect(await engine.ask("play é\ud800"), /^\? illegal move 'é/);
    expect(await engine.ok("setoption hash 200", "setoption depth 4", "analyze 1"), / depth 4 /);
  },

  async "loads only the data of the game in use, and all of it before the first search"() {
    /** @type {Record<string, string[]>} */
    const loaded = {};
    for (const variant of (await (await newClient()).ok("variants")).split("\n")) {
      const data = newDataFolder("logged");
      const engine = await newClient(new URL(data, site));
      await engine.ok(`newgame ${variant}`, "board", "state", "perft 3");
      expect(await fetchJson(data), []);
      await engine.ok("setoption depth 1", "analyze");
      loaded[variant] = await fetchJson(data);
      await engine.ok("setoption depth 0", "setoption nodes 2000");
      while (!JSON.parse(await engine.ok("state")).over) await engine.ok("genmove");
      expect(await fetchJson(data), loaded[variant]);
      engine.close();
    }
    expect(loaded.othello.join(" "), /^(othello\.\S+ ?)+$/);
    expect(loaded.abapa.join(" "), /^(abapa\.\S+ ?)+$/);
  },

  async "names a file that fails to load, changes nothing, and tries again"() {
    const engine = await newClient(new URL(newDataFolder("flaky"), site));
    const before = await engine.ok(MIDGAME, "setoption depth 5", "state");
    expect(await engine.ask("genmove"), /^\? cannot load othello\.\w+: http:\S+: HTTP status 503$/);
    expect(await engine.ask("genmove"), /^\? cannot load othello\.\w+: it has 9 bytes, and this engine's has \d+$/);
    expect(await engine.ok("state"), before);
    expect(await engine.ok("analyze"), await (await newClient()).ok(MIDGAME, "setoption depth 5", "analyze"));
    expect(await (await newClient("nowhere")).ask("genmove"), /^\? cannot load othello\.\w+: \S+\/nowhere\/othello/);
  },

  async "takes its files from the caller's readFile"() {
    /** @type {string[]} */
    const names = [];
    /** @param {string} name */
    async function readFile(name) {
      names.push(name);
      if (names.length === 2) throw new Error("not now");
      const response = await fetch(new URL(name === "sowflip.wasm" ? name : `data/${name}`, site));
      return new Uint8Array(await response.arrayBuffer());
    }
    const engine = await connectWithPromises({ readFile, data: "nowhere" });
    try {
      await Promise.all([engine.ask("newgame kalah"), engine.ask("setoption depth 2")]);
      expect(await engine.ask("genmove").catch((error) => error.message), "cannot load kalah.bin: not now");
      expect(await engine.ask("genmove"), /^[A-F]$/);
      expect(names, ["sowflip.wasm", "kalah.bin", "kalah.bin"]);
    } finally {
      engine.close();
    }
  },

  async "gives each promise its own reply, also after a line that would get none"() {
    const engine = await connectWithPromises();
    const commands = ["analyze 1 infinite", "stop", "", "# note", "name\nname", "7 play a1", "8 name", "quit", "name"];
    const [analysis, ...rest] = await Promise.all(
      commands.map((command) => engine.ask(command).catch((error) => `! ${error.message}`)),
    );
    expect(analysis, /^\w\d score /);
    expect(rest.slice(0, 4), [
      "",
      "! the line has no command",
      "! the line has no command",
      "! a command must fit on one line",
    ]);
    expect(rest[4], /^! illegal move 'a1'/);
    expect(rest.slice(5), ["Sowflip", "", "! the engine has ended"]);
  },

  async "closes in mid-search, and refuses misuse"() {
    const engine = await newClient();
    engine.send("setoption info on\nanalyze infinite");
    await engine.readUntil(/^info /);
    engine.close();
    await engine.closed;
    const count = engine.unread.length;
    engine.send("stop");
    await sleep(100);
    expect(engine.unread.length, count);
    expect(await start(/** @type {never} */ ({})).catch(String), "TypeError: onLine must be a function");
  },
};

/**
 * Runs every test, and returns whether all passed.
 * @param {URL} siteUrl
 * @param {(line: string) => void} log
 */
export async function runAll(siteUrl, log) {
  site = siteUrl;
  let failures = 0;
  for (const [name, test] of Object.entries(CASES)) {
    let timer;
    const timeout = new Promise((_, reject) => {
      timer = setTimeout(reject, TIMEOUT_MS, new Error("it timed out"));
    });
    try {
      await Promise.race([test(), timeout]);
      log(`ok      ${name}`);
    } catch (error) {
      failures++;
      log(`FAILED  ${name}: ${error}`);
    }
    clearTimeout(timer);
    clients.splice(0).forEach((client) => client.close());
  }
  log(`${failures} of ${Object.keys(CASES).length} failed`);
  return failures === 0;
}
