// The data that the drawing code is given. Apart from Note, Overlay and Renderer, these are JSON shapes of protocol.md.

export interface Variant {
  name: string;
  game: string;
  sides: string[];
  /** The width of an Othello board, or null in a game with pits. */
  size: number | null;
  /** What the score counts: "disc" or "seed". */
  counter: string;
  top_score: number;
}

/** The last move and its effects. */
export interface LastMove {
  move: string;
  side: string;
  /** The pits that received a seed, in order. "store" is the mover's store. */
  sown?: string[];
  captured?: string[];
  /** The pits that a grand slam would have captured. */
  spared?: string[];
  /** Whether the same side moves again. */
  again?: boolean;
  /** The seeds that each side collected from the board when the game ended. */
  swept?: { side: string; pits: string[]; seeds: number }[];
}

/** Everything that is needed to draw one position. */
export interface Frame {
  position: string;
  score: number[];
  /** The side to move, or null if the game is over. */
  turn: string | null;
  last: LastMove | null;
}

export interface Outcome {
  winner: string | null;
  reason: string | null;
}

/** Why a move was a mistake. */
export interface Reason {
  kind: string;
  /** The rest of a sentence about the move. */
  text: string;
  /** The squares or pits concerned. */
  places: string[];
  /** The moves that show it, beginning with the played move or the better one. */
  line: string[];
}

export interface ReviewedMove {
  number: number;
  side: string;
  move: string;
  value: number;
  result: string | null;
  best: string;
  best_value: number;
  best_result: string | null;
  loss: number;
  exact: boolean;
  mark: "mistake" | "blunder" | null;
  /** The principal variation, which starts with the best move. */
  line: string[];
  /** Whether the move belongs to an opening that the players did not choose. */
  given: boolean;
  /** A review that an earlier release stored has neither this nor the next. */
  reasons?: Reason[];
  /** The mover's chance of winning between people, after the move. */
  win_chance?: number;
}

/** A short text on a square or a pit. */
export interface Note {
  text: string;
  className: string;
  ariaLabel: string;
}

/** What is shown on top of a position. */
export interface Overlay {
  /** The places that the user can click. */
  legal?: string[];
  notes?: Map<string, Note>;
  /** The places that a reason is about. */
  concerned?: string[];
}

/** Draws the board of one game. A "place" is a square or a pit. */
export interface Renderer {
  element: HTMLElement;
  /** The element of each place, by its name in the protocol. */
  places: Map<string, HTMLElement>;
  /** Describes what is on a place, for a screen reader. */
  describePlace(position: string, place: string): string;
  render(position: string): void;
  /** Animates the move that leads to `frame`. The animation is abandoned once `isCurrent` returns false. */
  animate(previousPosition: string, frame: Frame, isCurrent: () => boolean): Promise<void>;
}
