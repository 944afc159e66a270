// The engine's JSON replies, as protocol.md defines them, and then the page's own state.

import type { Frame, Outcome, Reason, ReviewedMove, Variant as DrawnVariant } from "../drawing/types.js";

/** A house rule. */
export interface VariantOption {
  name: string;
  value: string;
  default: string;
  values: { value: string; meaning: string }[];
}

/** The reply to `variants NAME`. */
export interface Variant extends DrawnVariant {
  start: string;
  rules: string;
  formats: string[];
  options: VariantOption[];
  /** The weakest comes first. A name is such as "level 3" or "rating 200". */
  opponents: { name: string; rating: number; label: string }[];
}

/** The reply to `state`, which describes the position on the board. */
export interface State extends Frame, Outcome {
  variant: string;
  legal: string[];
  over: boolean;
  moves: string[];
  opening: string | null;
  clocks: number[] | null;
  result: Outcome | null;
}

/** Nodes refer to each other by their index in `Tree.nodes`. */
export interface TreeNode {
  parent: number | null;
  ply: number;
  side: string | null;
  move: string | null;
  comment: string | null;
  /** The main line comes first. */
  children: number[];
  /** The child that stepping forward goes to. */
  redo: number | null;
}

/** The reply to `tree`, which describes the whole game with its variations. */
export interface Tree extends Outcome {
  start: string;
  /** The node that is on the board. */
  current: number;
  /** The last node of the main line. */
  end: number;
  nodes: TreeNode[];
  players: (string | null)[];
  /** How many moves at the start belong to an opening that the players did not choose. */
  given: number;
  event: string | null;
  date: string | null;
  /** Warnings from reading the game. */
  notes: string[];
  play: {
    /** Whether the game is in progress at this position. It is paused while the user looks at earlier moves. */
    live: boolean;
    timed: boolean;
    /** The engine's strength for each side, or null for a person. */
    seats: (string | null)[];
    /** At the end of a game, the opponent to try next. */
    suggested: string | null;
    increment: number | null;
    can_take_back: boolean;
  };
}

/** The reply to `hint`. */
export interface Hint {
  move: string;
  reasons: Reason[];
}

/** The reply to `predict`. */
export interface Prediction {
  moves: { move: string; probability: number }[];
  win_chance: number;
}

/** The reply to `judge`. */
export interface Judgement extends Verdict {
  result: "win" | "draw" | "loss" | null;
}

export type Grade = "right" | "best" | "inexact" | "unproven" | "doubtful" | "wrong";

/** What the engine says about a move of the user's. */
export interface Verdict {
  move: string;
  grade: Grade;
  retry: boolean;
  text: string;
}

/** The reply to `drill next`. Every reply to `drill` has the counts. */
export interface DrillReply {
  left: number;
  total: number;
  endgame: boolean;
  comment: string | null;
}

/** The reply to `drill play`. */
export interface DrillAnswer extends Verdict {
  comment: string | null;
  reply: string[];
  finished: boolean;
}

export interface ScoredMove {
  move: string;
  score: number;
  proof: "exact" | "at-least" | "at-most" | null;
  result: "win" | "draw" | "loss" | null;
  at_least?: "draw";
  at_most?: "draw";
  pv: string[];
}

/** The reply to `analyze` and `solve`. */
export interface Analysis {
  depth: number;
  nodes: number;
  moves: ScoredMove[];
}

/** The reply to `review`. */
export interface Review {
  moves: ReviewedMove[];
  totals: { loss: number; moves: number; best_moves: number; mistakes: number; blunders: number }[];
}

export interface MoveStatistics {
  move: string;
  games: number;
  wins: number;
  draws: number;
  losses: number;
}

export interface GameSummary {
  game: number;
  players: (string | null)[];
  /** The number of moves before the position, and the move that followed. */
  ply: number;
  move: string | null;
  score: number[];
  event: string | null;
  date: string | null;
}

/** The reply to `explore`. */
export interface Statistics {
  games: number;
  moves: MoveStatistics[];
  list?: GameSummary[];
}

/** Sends one command, and resolves to the text of the reply. `onInfo` gets each `info` line before the reply. */
export type Send = (command: string, onInfo?: (text: string) => void) => Promise<string>;

/** What the engine reported after the latest change to the game. The page is rendered from this. */
export interface GameData {
  variant: Variant;
  state: State;
  tree: Tree;
  /** How the game ended, if it ends at the position on the board. */
  outcome: Outcome | null;
  /** The score before the last move, if that move captured seeds. */
  scoreBefore?: number[];
}

export type Tab = "play" | "analyse" | "review" | "openings" | "practice";

/** A comment that has been typed, but that the engine has not yet stored. */
export interface CommentDraft {
  /** The moves from the start up to the commented move. */
  moves: string[];
  text: string;
}

/** The state of the position editor. */
export interface EditorState {
  /** The disc on each square, or the number of seeds in each pit and store. */
  cells: string[];
  mover: string;
  /** What a click on the board does. */
  brush: string;
  /** The content of the text field, which the user can edit too. */
  text: string;
}

/** How far the user has got in one exercise of a drill. */
export interface Exercise {
  drillId: string;
  isEndgame: boolean;
  /** The moves up to the position that is asked, or up to the end of a finished exercise. */
  line: string[];
  /** The moves up to and including one of the user's that has yet to be judged. */
  tried: string[] | null;
  verdict: Verdict | null;
  comment: string | null;
  /** Whether the board has yet to reach `line` after a verdict. */
  isMoving: boolean;
  isFinished: boolean;
}

/** A drill in the browser's storage. */
export interface SavedDrill {
  format: 1;
  id: string;
  name: string;
  fileName: string;
  /** The file of puzzles or lines, in base64. */
  games: string;
  /** For games that do not name their variant. */
  variant: string;
  /** The user's side, or "" for the one that starts each game. */
  side: string;
  /** The engine's reply to `drill progress`, or "" before the first exercise. */
  progress: string;
  left: number;
  total: number;
  /** In milliseconds since 1970. */
  usedAt: number;
}

/** The part of a game's state that the page holds, and the engine does not. */
export interface UiState {
  /** Names the game's entry in the browser's history, and is also its key in `sessionStorage`. */
  historyKey: string;
  tab: Tab;
  isRotated: boolean;
  /** The user's side, if the game is an exercise. */
  practiceSide: string | null;
  exercise: Exercise | null;
  review: Review | null;
  commentDraft: CommentDraft | null;
  editor: EditorState | null;
}

/**
 * A game in the browser's storage. UiState may gain a key that has a default. Any other change to these shapes needs a
 * new format and a migration.
 */
export interface SavedGame {
  format: 2;
  /** The engine's reply to `snapshot`. */
  snapshot: string;
  /** The time that the mover has used since the snapshot. */
  unreportedSeconds: number;
  ui: UiState;
}

/** Controls the board while its tab is selected. The position editor is a mode too. */
export interface Mode {
  /** Is called after every change to the game. */
  render(data: GameData): void;
  /** Is called when the user clicks a square or a pit, or types a move. */
  onSelect(move: string): unknown;
  /** Stops the mode's background work. Is called before any mode renders again. */
  stop?(): void;
}
