// The Openings tab: the book's moves, and the moves that were played from this position in the user's files.

import { byId, createButton, createElement, setChildren, setText } from "../drawing/dom.js";
import { capitalise, formatCount } from "../drawing/format.js";
import { createGameItem } from "./file-list.js";
import { importGame } from "./importing.js";
import { showMessage } from "./notice.js";
import { formatScore, scoreNotes } from "./scores.js";

/** @import { BoardView } from "./board-view.js" */
/** @import { GameDatabase } from "./database.js" */
/** @import { FileList } from "./file-list.js" */
/** @import { GameFile } from "./file-store.js" */
/** @import { Game } from "./game.js" */
/** @import { Searcher } from "./searcher.js" */
/** @import { GameData, GameSummary, Mode, MoveStatistics, ScoredMove, Variant } from "./types.js" */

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

/**
 * @param {{ games: number, total: number }} found
 * @param {string | null} mover
 * @param {{ player: string, side: string }} filter Without a side, the moves of the player's opponents are left out.
 */
function describeFound({ games, total }, mover, { player, side }) {
  const count = `${games.toLocaleString("en")} of ${formatCount(total, "game")} came here${player && " with this player"}.`;
  if (games === 0 || !mover) return count;
  const whose = player && !side ? "Choose a side to see the opponents’ moves too. " : "";
  return `${count} ${whose}The bars show ${capitalise(mover)}’s wins, draws and losses.`;
}

/** @implements {Mode} */
export class OpeningsMode {
  #game;
  #searcher;
  #boardView;
  #database;
  #fileList;
  #playerField = /** @type {HTMLInputElement} */ (byId("player"));
  #sideSelect = /** @type {HTMLSelectElement} */ (byId("player-side"));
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
   * @param {FileList} fileList
   */
  constructor(game, searcher, boardView, database, fileList) {
    this.#game = game;
    this.#searcher = searcher;
    this.#boardView = boardView;
    this.#database = database;
    this.#fileList = fileList;
    this.#playerField.onchange = () => game.refresh();
    this.#sideSelect.onchange = () => game.refresh();
    fileList.onClose = () => game.refresh();
  }

  /** @param {GameData} data */
  render(data) {
    this.#boardView.allowMoves(data.state.legal);
    for (const id of ["book", "played", "found-games"]) byId(id).replaceChildren();
    void this.#searcher.run(data, async (send) => {
      const book = JSON.parse(await send("book"));
      this.#renderBook(book.moves);
    });
    void this.#renderStatistics(data);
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
    const hasGames = (await this.#fileList.render()).some(({ count }) => count > 0);
    if (!isCurrent()) return;
    byId("explorer").hidden = !hasGames;
    setText(byId("found"), hasGames ? "Counting…" : NO_FILES_HINT);
    if (!hasGames) return;

    // Commas, brackets and "#" only separate the words of a name.
    const player = /[^\s,()#]/.test(this.#playerField.value) ? this.#playerField.value.trim() : "";
    this.#renderSides(data.variant, player);
    const side = this.#sideSelect.value;
    const found = await this.#database.explore(data, { player, side, maxListed: MAX_LISTED_GAMES }, isCurrent);
    if (!found || !isCurrent()) return;

    setText(byId("found"), describeFound(found, data.state.turn, { player, side }));
    const moveButtons = found.moves.map((statistics) => {
      const count = createElement("span", {}, formatCount(statistics.games, "game"));
      return this.#createMoveButton(statistics.move, count, createResultsBar(statistics));
    });
    setChildren(byId("played"), ...moveButtons);
    const gameItems = found.list.map((summary) => this.#createGameItem(summary));
    const unlisted = found.games - gameItems.length;
    const rest = unlisted > 0 && createElement("li", { class: "remark" }, `And ${unlisted.toLocaleString("en")} more.`);
    setChildren(byId("found-games"), ...gameItems, rest);
  }

  /**
   * @param {Variant} variant
   * @param {string} player
   */
  #renderSides({ sides }, player) {
    // In every game, the engine takes "black" for the side that starts.
    const [, first, second] = this.#sideSelect.options;
    setText(first, `as ${capitalise(sides[0])}`);
    setText(second, `as ${capitalise(sides[1])}`);
    this.#sideSelect.disabled = player === "";
    if (player === "") this.#sideSelect.value = "";
  }

  /**
   * @param {string} move
   * @param {(Node | string)[]} details
   */
  #createMoveButton(move, ...details) {
    return createButton({}, () => this.onSelect(move), createElement("b", {}, move), ...details);
  }

  /** @param {GameSummary & { file: GameFile, number: number }} summary */
  #createGameItem({ file, number, players, ply, move, score, event, date }) {
    const title = `${capitalise(file.holds)} ${number} of ${file.name}`;
    const details = [move && `played ${move}`, score.join("–"), event, date];
    return createGameItem({ title, players, details }, () => this.#openGame(file, number, ply));
  }

  /**
   * Opens a game where it reached the position on the board.
   * @param {GameFile} file
   * @param {number} number
   * @param {number} ply
   */
  async #openGame(file, number, ply) {
    const { position } = this.#game.data.state;
    const [{ record, state }] = await this.#database.getGames(file, [number]);
    await importGame(this.#game, record, { moves: state.moves.slice(0, ply) });
    const { data } = this.#game;
    if (data.variant.size && !data.state.over && data.state.position !== position) {
      showMessage("This game has the position turned or mirrored.");
    }
  }
}
