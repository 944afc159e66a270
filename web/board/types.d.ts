// The JSON of protocol.md, and what the page keeps.

import type { Ending, Frame, Judged, Variant as DrawnVariant } from "../drawing/types.js";

export interface Variant extends DrawnVariant {
  start: string;
  rules: string;
  formats: string[];
  options: { name: string; value: string; default: string; values: { value: string; meaning: string }[] }[];
}

export interface State extends Frame, Ending {
  variant: string;
  legal: string[];
  over: boolean;
  moves: string[];
  opening: string | null;
  clocks: number[] | null;
  result: Ending | null;
}

export interface Node {
  parent: number | null;
  ply: number;
  side: string | null;
  move: string | null;
  comment: string | null;
  children: number[];
  redo: number | null;
}

export interface Tree extends Ending {
  start: string;
  current: number;
  end: number;
  nodes: Node[];
  players: (string | null)[];
  notes: string[];
  play: { live: boolean; timed: boolean; levels: (number | null)[]; increment: number | null; can_take_back: boolean };
}

export interface Judgement {
  move: string;
  result: "win" | "draw" | "loss" | null;
  retry: boolean;
  text: string;
}

export interface Valued {
  move: string;
  score: number;
  proof: "exact" | "at-least" | "at-most" | null;
  result: "win" | "draw" | "loss" | null;
  pv: string[];
}

export interface Analysis {
  depth: number;
  nodes: number;
  moves: Valued[];
}

export interface Review {
  moves: Judged[];
  totals: { loss: number; moves: number; best_moves: number; mistakes: number; blunders: number }[];
}

export interface Statistics {
  games: number;
  moves: { move: string; games: number; wins: number; draws: number; losses: number }[];
  list?: { game: number; players: (string | null)[]; score: number[]; date: string | null }[];
}

/** Sends one command, and gives the text of its reply. */
export type Ask = (command: string, onInfo?: (text: string) => void) => Promise<string>;

/** All that the engine has said of the game as it stands. */
export interface View {
  variant: Variant;
  state: State;
  tree: Tree;
  /** The result that stands in this position, or else its end by the rules. */
  ending: Ending | null;
  /** The score before the last move. */
  scoreBefore?: number[];
}

export type Tab = "play" | "analyse" | "review" | "openings" | "practice";

/** A comment that has been typed, and is not yet in the game. */
export interface Draft {
  /** The way to the move that it is about. */
  moves: string[];
  text: string;
}

/** A position that is being set up. */
export interface Editing {
  cells: string[];
  mover: string;
  brush: string;
  /** The position as it is written in the form, where it can be changed too. */
  text: string;
}

/** The page's own state: how a game is being looked at. */
export interface Sitting {
  /** The entry of the browser's history that the game belongs to. */
  entry: string;
  tab: Tab;
  isTurned: boolean;
  /** The side that is practising an endgame. */
  practising: string | null;
  review: Review | null;
  draft: Draft | null;
  editing: Editing | null;
}

/** What outlasts a reload. */
export interface Kept {
  format: 2;
  /** The game and the state of its play, for `restore`. */
  snapshot: string;
  /** The seconds that the mover has used since then. */
  unreported: number;
  sitting: Sitting;
}

/** The part of the page that has the board while its tab is chosen. */
export interface Mode {
  /** Is called whenever the game has changed. */
  show(view: View): void;
  /** A square or a pit has been chosen. */
  pick(move: string): unknown;
  leave?(): void;
}
