// The entry point. It creates the parts of the page, and renders them whenever the game changes.

import { byId, createButton } from "../drawing/dom.js";
import { capitalise } from "../drawing/format.js";
import { AnalysisMode } from "./analysis.js";
import { BoardView } from "./board-view.js";
import { CommentField } from "./comments.js";
import { CommandError, DisconnectedError } from "./connection.js";
import { GameDatabase } from "./database.js";
import { EditorMode } from "./editor.js";
import { FileList } from "./file-list.js";
import { initFocus } from "./focus.js";
import { Game } from "./game.js";
import { Importer } from "./importing.js";
import { initInput } from "./input.js";
import { MoveList } from "./move-list.js";
import { errorMessage, hideNotice, initNotice, showError } from "./notice.js";
import { OpeningsMode } from "./openings.js";
import { FIRST_OPPONENT } from "./opponents.js";
import { PlayMode } from "./play.js";
import { PracticeMode } from "./practice.js";
import { initPreferences } from "./preferences.js";
import { Recovery } from "./recovery.js";
import { ReviewMode } from "./review.js";
import { showRules } from "./rules.js";
import { Searcher } from "./searcher.js";
import { NewGameDialog, startGame } from "./setup.js";
import { ShareDialog, download } from "./sharing.js";
import { addHistoryEntry, backUp, parseSavedGame, readSavedGame, saveGame } from "./storage.js";

/** @import { GameData, Mode, Tab } from "./types.js" */

const game = new Game();
const searcher = new Searcher();
const recovery = new Recovery(pause, resume);
const database = new GameDatabase();
const fileList = new FileList(database);
const boardView = new BoardView(game);
const moveList = new MoveList(game);
const importer = new Importer(game, database, fileList);
const commentField = new CommentField(game);
const newGameDialog = new NewGameDialog(game);
const shareDialog = new ShareDialog(game);
const editor = new EditorMode(game, boardView);
const modes = {
  play: new PlayMode(game, searcher, boardView),
  analyse: new AnalysisMode(game, searcher, boardView),
  review: new ReviewMode(game, boardView),
  openings: new OpeningsMode(game, searcher, boardView, database, fileList),
  practice: new PracticeMode(game, searcher, boardView, database),
};
const tabs = /** @type {Tab[]} */ (Object.keys(modes));

/** @type {Mode} */
let mode = modes.play;
let shownUi = game.ui;
let hasShownStorageError = false;

/**
 * @param {GameData} data
 * @param {boolean} addsHistoryEntry
 */
function onUpdate(data, addsHistoryEntry) {
  recovery.clearError();
  searcher.cancel();
  mode.stop?.();
  mode = editor.isOpen ? editor : modes[game.ui.tab];

  renderTabs();
  boardView.showAdvice("");
  boardView.render(data);
  moveList.render(data);
  commentField.render(data);
  mode.render(data);

  // On a phone, the button that began another game may lie far below the board.
  if (game.ui !== shownUi) scrollTo({ top: 0 });
  shownUi = game.ui;

  if (addsHistoryEntry || !game.ui.historyKey) game.ui.historyKey = addHistoryEntry();
  save();
}

function onQuietUpdate() {
  moveList.render(game.data);
  save();
}

function renderTabs() {
  const selected = game.ui.tab;
  for (const tab of tabs) {
    byId(`tab-${tab}`).setAttribute("aria-selected", String(tab === selected));
    byId(`tab-${tab}`).tabIndex = tab === selected ? 0 : -1;
    byId(`panel-${tab}`).hidden = tab !== selected || editor.isOpen;
  }
  byId("editor").hidden = !editor.isOpen;
  byId("record").hidden = editor.isOpen;
  byId("actions").hidden = selected !== "play";
  byId("steps").inert = editor.isOpen;
  byId("board").classList.toggle("editing", editor.isOpen);
  byId("tools").hidden = selected === "play" || selected === "practice";
}

function save() {
  const isSaved = saveGame(game.toSaved());
  if (isSaved || hasShownStorageError) return;
  hasShownStorageError = true;
  showError("this browser will not keep the game through a reload; download it under Share");
}

/** Opens the game that the URL carries, or else a saved game, or else a new one. */
async function loadGame() {
  const hadGame = game.isReady;
  if (!history.state && (await loadFromUrl())) return;
  if (await loadFromStorage()) return;
  if (!hadGame) await startGame(game, { variant: "othello", side: 0, strength: FIRST_OPPONENT });
}

/** Returns whether the history's entry now has a game. */
async function loadFromUrl() {
  try {
    return await importer.importFromUrl();
  } catch (error) {
    if (error instanceof DisconnectedError) throw error;
    showError(errorMessage(error));
    // A bad link in the address bar has added an entry to the history. The game on the board takes that entry over.
    if (!game.isReady) return false;
    game.ui.historyKey = addHistoryEntry();
    save();
    return true;
  }
}

/** Returns whether a game was opened. */
async function loadFromStorage() {
  const json = readSavedGame();
  if (json === null) return false;
  const historyKey = history.state?.key ?? "";
  try {
    await game.resume((send) => parseSavedGame(send, json, historyKey));
    return true;
  } catch (error) {
    if (error instanceof DisconnectedError) throw error;
    backUp(json);
    const downloadButton = createButton({}, () => download(json, "unopened-game.json"), "Download");
    const reason = error instanceof CommandError ? "it is damaged" : errorMessage(error);
    showError(`the stored game cannot be opened, and has been set aside: ${reason}`, downloadButton);
    return false;
  }
}

function pause() {
  mode.stop?.();
  boardView.showAdvice("");
  if (!game.isReady) byId("outlook").replaceChildren();
}

async function resume() {
  if (!game.isReady) return loadGame();
  await searcher.resume(() => game.refresh());
  if (game.ui.tab === "review") await modes.review.startIfGameUnreviewed();
}

/** @param {string} place */
async function onPlaceSelected(place) {
  const { state, variant } = game.data;
  if (editor.isOpen || state.legal.includes(place)) return void mode.onSelect(place);
  const reason = boardView.isAwaitingMove && (await game.whyIllegal(place));
  if (!reason) return;
  const sideNames = new RegExp(`\\b(${variant.sides.join("|")})\\b`, "g");
  const name = variant.size ? place : `pit ${place}`;
  boardView.showRefusal(`You cannot play ${name}: ${reason.replace(sideNames, capitalise)}.`);
}

/** @param {SubmitEvent} event */
async function onMoveTyped(event) {
  event.preventDefault();
  hideNotice();
  const field = /** @type {HTMLInputElement} */ (byId("typed"));
  const move = field.value.trim();
  // The field is cleared at once, because the user may type the next move before this one is shown.
  field.value = "";
  try {
    if (/\W/.test(move)) throw new Error("type one move, by the name of its square or pit");
    if (move) await mode.onSelect(move);
  } catch (error) {
    field.value ||= move;
    throw error;
  }
}

function bindTabs() {
  for (const tab of tabs) {
    byId(`tab-${tab}`).onclick = async () => {
      await game.updateUi({ tab });
      if (tab === "review") await modes.review.startIfGameUnreviewed();
    };
  }
}

function bindControls() {
  boardView.board.onSelect = onPlaceSelected;
  byId("pass").onclick = () => mode.onSelect("pass");
  byId("typing").onsubmit = onMoveTyped;
  byId("new-game").onclick = () => newGameDialog.open();
  byId("show-rules").onclick = () => showRules(game);
  byId("show-share").onclick = () => shareDialog.open();
  byId("try-again").onclick = () => modes.play.playFromHere();
  byId("play-from-here").onclick = () => modes.play.playFromHere();
  byId("review-game").onclick = async () => {
    await game.updateUi({ tab: "review" });
    await modes.review.startIfLineUnreviewed();
  };
}

function bindPageEvents() {
  addEventListener("popstate", loadGame);
  addEventListener("pagehide", () => {
    // Saving once more records the time on the stopwatch.
    modes.play.stop();
    if (game.isReady) save();
    // A page in the back/forward cache must not hold on to its engines.
    game.engine.close();
    searcher.engine.close();
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) void game.refresh();
  });
}

game.onUpdate = onUpdate;
game.onQuietUpdate = onQuietUpdate;
initNotice();
initInput();
initFocus();
initPreferences();
bindTabs();
bindControls();
bindPageEvents();
void loadGame();
