// Puts the page together. The game changes in the table; the stage, the list and the chosen tab's mode then show it.

import { button, byId, say } from "../drawing/dom.js";
import { Analyser } from "./analysis.js";
import { CommentField } from "./comments.js";
import { Editor } from "./editor.js";
import { Loss } from "./engine.js";
import { Importer } from "./importing.js";
import { Library } from "./database.js";
import { keep, newEntry, openKept, recall, setAside } from "./storage.js";
import { MoveList } from "./move-list.js";
import { hush, tell, tellFailures } from "./notice.js";
import { Openings } from "./openings.js";
import { Play } from "./play.js";
import { Practice } from "./practice.js";
import { Reviewer } from "./review.js";
import { Setup, USUAL_LEVEL, startGame } from "./setup.js";
import { Sharing, download } from "./sharing.js";
import { Stage } from "./board-view.js";
import { Table } from "./game.js";
import { Thinker } from "./searcher.js";

/** @import { Mode, Tab, View } from "./types.js" */

/** Milliseconds between attempts to reach a lost engine. */
const PATIENCE = 1000;

const table = new Table();
const thinker = new Thinker();
const library = new Library();
const [stage, moveList, importer] = [new Stage(table), new MoveList(table), new Importer(table, library)];
const commentField = new CommentField(table);
const editor = new Editor(table, stage);
const modes = {
  play: new Play(table, thinker, stage),
  analyse: new Analyser(table, thinker, stage),
  review: new Reviewer(table, stage),
  openings: new Openings(table, thinker, stage, library),
  practice: new Practice(table, thinker, stage),
};
const tabs = /** @type {Tab[]} */ (Object.keys(modes));
/** @type {Mode} */
let mode = modes.play;
let hasWarned = false;

function save() {
  if (keep(table.kept) || hasWarned) return;
  hasWarned = true;
  tell("this browser will not keep the game through a reload; download it under Share", "problem");
}

table.onAmend = () => {
  moveList.show(table.view);
  save();
};

/** @type {(view: View, needsEntry: boolean) => void} */
table.onChange = (view, needsEntry) => {
  const { tab } = table.sitting;
  thinker.stop();
  mode.leave?.();
  mode = editor.isOpen ? editor : modes[tab];
  for (const each of tabs) {
    byId(`tab-${each}`).setAttribute("aria-selected", String(each === tab));
    byId(`tab-${each}`).tabIndex = each === tab ? 0 : -1;
    byId(`panel-${each}`).hidden = each !== tab || editor.isOpen;
  }
  byId("editor").hidden = !editor.isOpen;
  byId("record").hidden = byId("steps").inert = editor.isOpen;
  byId("board").classList.toggle("editing", editor.isOpen);
  byId("tools").hidden = tab === "play" || tab === "practice";
  say(byId("advice"), "");
  stage.show(view);
  moveList.show(view);
  commentField.show(view);
  mode.show(view);
  if (needsEntry || !table.sitting.entry) table.sitting.entry = newEntry();
  save();
};

/** @param {Tab} tab */
async function choose(tab) {
  await table.change(() => (table.sitting.tab = tab));
  if (tab === "review") await modes.review.startIfNeeded();
}

function listen() {
  tabs.forEach((tab, index) => {
    byId(`tab-${tab}`).onclick = () => choose(tab);
    byId(`tab-${tab}`).onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) byId(`tab-${tabs.at((index + step) % tabs.length)}`).focus();
    };
  });
  stage.board.onPick = (place) => (editor.isOpen || table.view.state.legal.includes(place)) && mode.pick(place);
  byId("pass").onclick = () => mode.pick("pass");
  byId("typing").onsubmit = async (event) => {
    event.preventDefault();
    const field = /** @type {HTMLInputElement} */ (byId("typed"));
    hush();
    // The field is free at once, since the next move may be typed before this one shows.
    const move = field.value.trim();
    field.value = "";
    try {
      if (move) await mode.pick(move);
    } catch (error) {
      field.value ||= move;
      throw error;
    }
  };
  byId("review-game").onclick = async () => {
    await table.change(() => (table.sitting.tab = "review"));
    await modes.review.startUnlessDone();
  };
  byId("try-again").onclick = byId("play-from-here").onclick = () => modes.play.playFromHere();
  addEventListener("popstate", arrive);
  // The time on the stopwatch is kept with the game. A page that the browser sets aside must let go of its engines.
  addEventListener("pagehide", () => {
    modes.play.leave();
    if (table.isReady) save();
    [table, thinker].forEach(({ engine }) => engine.close());
  });
  addEventListener("pageshow", ({ persisted }) => persisted && table.change());
}

/** Shows the game of the address, or of this entry in the history, or else a new one. */
async function arrive() {
  const hadGame = table.isReady;
  if (!history.state && (await followAddress())) return;
  if ((await resumeKept()) || hadGame) return;
  await startGame(table, { variant: "othello", side: 0, level: USUAL_LEVEL });
}

function followAddress() {
  return importer.followAddress().catch((error) => {
    if (error instanceof Loss) throw error;
    tell(error.message, "problem");
    return false;
  });
}

/** Says whether the browser had a game that could be opened. */
async function resumeKept() {
  const [text, entry] = [recall(), history.state?.key ?? ""];
  if (text === null) return false;
  try {
    await table.resume((ask) => openKept(ask, text, entry));
    return true;
  } catch (error) {
    if (error instanceof Loss) throw error;
    setAside(text);
    const offer = button({}, () => download(text, "unopened-game.json"), "Download");
    tell(
      `the stored game cannot be opened, and has been set aside: ${error instanceof Error ? error.message : error}`,
      "problem",
      offer,
    );
    return false;
  }
}

let isRecovering = false;

/** The page has the whole game, so a new engine can take over. */
function recover() {
  if (isRecovering) return;
  isRecovering = true;
  mode.leave?.();
  setTimeout(async () => {
    isRecovering = false;
    await table.engine.ask("name");
    hush();
    await (table.isReady ? table.change() : arrive());
  }, PATIENCE);
}

new Setup(table);
new Sharing(table);
table.engine.onLoss = thinker.engine.onLoss = recover;
tellFailures();
listen();
void arrive();
