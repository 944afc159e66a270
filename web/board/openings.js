// The Openings tab: the book's moves, and the moves that were played from this position in the user's files.

import { byId, createButton, createElement, setChildren, setText } from "../drawing/dom.js";
import { formatCount } from "../drawing/format.js";
import { importGame } from "./importing.js";
import { formatScore, scoreNotes } from "./scores.js";

/** @import { BoardView } from "./board-view.js" */
/** @import { GameDatabase } from "./database.js" */
/** @import { Game } from "./game.js" */
/** @import { Searcher } from "./searcher.js" */
/** @import { GameData, GameSummary, Mode, MoveStatistics, ScoredMove } from "./types.js" */

const MAX_LISTED_GAMES = 100;
/** A smaller segment of the results bar has no room for its label. */
const MIN_LABELLED_PERCENT = 15;
const NO_FILES_HINT = "Open game files, such as WTHOR's or your own, to see what was played here and how it went.";

/** @param {MoveStatistics} statistics */
function createResultsBar({ wins, draws, losses }) {
  const label = `${wins} won, ${draws} drawn, ${losses} lost`;
  const bar = createElement("span", { class: "results", role: "img", "aria-label": label, title: label });
  for (const [className, count] of Object.entries({ wins, draws, losses })) {
    if (count === 0) continue;
    const percent = Math.round((100 * count) / (wins + draws + losses));
    const segment = createElement("span", { class: className }, percent >= MIN_LABELLED_PERCENT && `${percent}%`);
    segment.style.flexGrow = String(count);
    bar.append(segment);
  }
  return bar;
}

/** @implements {Mode} */
export class OpeningsMode {
  #game;
  #searcher;
  #boardView;
  #database;
  #playerField = /** @type {HTMLInputElement} */ (byId("player"));
  /**
   * The position of the latest query to the database. The results of older queries are discarded.
   * @type {GameData | null}
   */
  #queried = null;

  /**
   * @param {Game} game
   * @param {Searcher} searcher
   * @param {BoardView} boardView
   * @param {GameDatabase} database
   */
  constructor(game, searcher, boardView, database) {
    this.#game = game;
    this.#searcher = searcher;
    this.#boardView = boardView;
    this.#database = database;
    this.#playerField.onchange = () => game.refresh();
    byId("forget-games").onclick = () => game.update(() => void database.clear());
  }

  /** @param {GameData} data */
  render(data) {
    this.#boardView.allowMoves(data.state.legal);
    for (const id of ["book", "played", "found-games"]) byId(id).replaceChildren();
    void this.#searcher.run(data, async (send) => {
      const book = JSON.parse(await send("book"));
      this.#renderBook(book.moves);
    });

    const hasGames = this.#database.gameCount > 0;
    byId("explorer").hidden = !hasGames;
    byId("forget-games").hidden = !hasGames;
    setText(byId("found"), hasGames ? "Counting…" : NO_FILES_HINT);
    if (hasGames) void this.#renderStatistics(data);
  }

  stop() {
    this.#queried = null;
  }

  /** @param {string} move */
  onSelect(move) {
    return this.#game.exploreMove(move);
  }

  /** @param {ScoredMove[]} moves */
  #renderBook(moves) {
    this.#boardView.showNotes(scoreNotes(moves));
    const buttons = moves.map((scored) => this.#createMoveButton(scored.move, ` ${formatScore(scored)}`));
    const emptyHint = moves.length === 0 && createElement("p", { class: "remark" }, "The book has no move here.");
    setChildren(byId("book"), ...buttons, emptyHint);
  }

  /** @param {GameData} data */
  async #renderStatistics(data) {
    this.#queried = data;
    const isCurrent = () => this.#queried === data;
    const found = await this.#database.explore(data, this.#playerField.value.trim(), MAX_LISTED_GAMES, isCurrent);
    if (!found || !isCurrent()) return;

    const total = formatCount(this.#database.gameCount, "game");
    setText(byId("found"), `${found.games.toLocaleString("en")} of ${total} came here. Results are the mover's.`);
    const moveButtons = found.moves.map((statistics) => {
      const count = createElement("span", {}, formatCount(statistics.games, "game"));
      return this.#createMoveButton(statistics.move, count, createResultsBar(statistics));
    });
    setChildren(byId("played"), ...moveButtons);
    const gameItems = (found.list ?? []).map((summary) => this.#createGameItem(summary));
    setChildren(byId("found-games"), ...gameItems);
  }

  /**
   * @param {string} move
   * @param {(Node | string)[]} details
   */
  #createMoveButton(move, ...details) {
    return createButton({}, () => this.onSelect(move), createElement("b", {}, move), ...details);
  }

  /** @param {GameSummary} summary */
  #createGameItem({ game: gameNumber, players, score, date }) {
    const open = async () => importGame(this.#game, await this.#database.getRecord(gameNumber));
    const [first, second] = players.map((name) => createElement("bdi", {}, name ?? "?"));
    const details = createElement("small", {}, ` ${score.join("–")} ${date ?? ""}`);
    return createElement("li", {}, createButton({}, open, first, " – ", second, details));
  }
}
