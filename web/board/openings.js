// The book's moves, and what was played from here in the user's files.

import { button, byId, fill, make, say } from "../drawing/dom.js";
import { counted } from "../drawing/describe.js";
import { importGame } from "./importing.js";
import { valueNotes, written } from "./scores.js";

/** @import { Library } from "./database.js" */
/** @import { Stage } from "./board-view.js" */
/** @import { Table } from "./game.js" */
/** @import { Thinker } from "./searcher.js" */
/** @import { Mode, Statistics, Valued, View } from "./types.js" */

const GAMES_LISTED = 100;

/** @param {Statistics["moves"][0]} results */
function resultsBar({ wins, draws, losses }) {
  const decided = wins + draws + losses;
  const part = (/** @type {[string, number]} */ [kind, count]) => {
    const share = Math.round((100 * count) / decided);
    const made = make("span", { class: kind }, share >= 15 && `${share}%`);
    made.style.flexGrow = String(count);
    return count > 0 && made;
  };
  const label = `${wins} won, ${draws} drawn, ${losses} lost`;
  return make(
    "span",
    { class: "results", role: "img", "aria-label": label, title: label },
    ...Object.entries({ wins, draws, losses }).map(part),
  );
}

/** @implements {Mode} */
export class Openings {
  #table;
  #thinker;
  #stage;
  #library;
  #player = /** @type {HTMLInputElement} */ (byId("player"));
  /** @type {View | null} */
  #explored = null;

  /**
   * @param {Table} table
   * @param {Thinker} thinker
   * @param {Stage} stage
   * @param {Library} library
   */
  constructor(table, thinker, stage, library) {
    this.#table = table;
    this.#thinker = thinker;
    this.#stage = stage;
    this.#library = library;
    this.#player.onchange = () => table.change();
    byId("forget-games").onclick = () => table.change(() => void library.clear());
  }

  /** @param {View} view */
  show(view) {
    this.#stage.offer(view.state.legal);
    for (const id of ["book", "played", "found-games"]) fill(byId(id));
    void this.#thinker.think(view, async (ask) => this.#drawBook(JSON.parse(await ask("book")).moves));
    const hasGames = this.#library.games > 0;
    byId("explorer").hidden = byId("forget-games").hidden = !hasGames;
    say(
      byId("found"),
      hasGames
        ? "Counting…"
        : "Open game files, such as WTHOR's or your own, to see what was played here and how it went.",
    );
    if (hasGames) void this.#explore(view);
  }

  leave() {
    this.#explored = null;
  }

  /** @param {string} move */
  pick(move) {
    return this.#table.play(move);
  }

  /** @param {Valued[]} moves */
  #drawBook(moves) {
    this.#stage.board.remark({ notes: valueNotes(moves) });
    const entry = (/** @type {Valued} */ valued) =>
      button({}, () => this.pick(valued.move), make("b", {}, valued.move), ` ${written(valued)}`);
    fill(
      byId("book"),
      ...moves.map(entry),
      moves.length === 0 && make("p", { class: "remark" }, "The book has no move here."),
    );
  }

  /** @param {View} view */
  async #explore(view) {
    this.#explored = view;
    const isWanted = () => this.#explored === view;
    const found = await this.#library.explore(view, this.#player.value.trim(), GAMES_LISTED, isWanted);
    if (!found || !isWanted()) return;
    say(
      byId("found"),
      `${found.games.toLocaleString("en")} of ${counted(this.#library.games, "game")} came here. Results are the mover's.`,
    );
    const move = (/** @type {Statistics["moves"][0]} */ played) =>
      button(
        {},
        () => this.pick(played.move),
        make("b", {}, played.move),
        make("span", {}, counted(played.games, "game")),
        resultsBar(played),
      );
    fill(byId("played"), ...found.moves.map(move));
    const game = (/** @type {NonNullable<Statistics["list"]>[0]} */ { game: number, players, score, date }) => {
      const open = async () => importGame(this.#table, await this.#library.record(number));
      const names = players.map((name) => make("bdi", {}, name ?? "?"));
      return make(
        "li",
        {},
        button({}, open, names[0], " – ", names[1], make("small", {}, ` ${score.join("–")} ${date ?? ""}`)),
      );
    };
    fill(byId("found-games"), ...(found.list ?? []).map(game));
  }
}
