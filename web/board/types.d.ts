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
  nodes: Node[];
  players: (string | null)[];
  notes: string[];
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
  /** The score before the last move. */
  scoreBefore?: number[];
}

export type Tab = "play" | "analyse" | "review" | "openings" | "practice";

/** How a game is being played and looked at. */
export interface Sitting {
  /** The entry of the browser's history that the game belongs to. */
  entry: string;
  tab: Tab;
  isTurned: boolean;
  /** For each side the engine's level, or null for a person. */
  levels: (number | null)[];
  /** Whether the game was begun here, so that what is played is its main line. */
  isOwn: boolean;
  clock: { main: number; increment: number; left: number[] } | null;
  /** A resignation or a loss on time, and the moves after which it came. */
  forfeit: (Ending & { moves: string }) | null;
  /** The side that is practising an endgame. */
  practising: string | null;
  review: Review | null;
}

/** What outlasts a reload. */
export interface Kept {
  format: 1;
  /** The whole tree, as a JSON string for `import`. */
  record: string;
  moves: string[];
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
