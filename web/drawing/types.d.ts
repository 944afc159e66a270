// What the drawings are given. Apart from the marks, these are shapes of protocol.md.

export interface Variant {
  name: string;
  game: string;
  sides: string[];
  size: number | null;
  counter: string;
  top_score: number;
}

/** All that a move changed. */
export interface Last {
  move: string;
  side: string;
  sown?: string[];
  captured?: string[];
  spared?: string[];
  again?: boolean;
  swept?: { side: string; pits: string[]; seeds: number }[];
}

export interface Frame {
  position: string;
  score: number[];
  turn: string | null;
  last: Last | null;
}

export interface Ending {
  winner: string | null;
  reason: string | null;
}

/** A move of a review. */
export interface Judged {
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
  line: string[];
  given: boolean;
}

/** What is written on a square or a pit. `style` holds class names, and `spoken` is for a screen reader. */
export interface Note {
  text: string;
  style: string;
  spoken: string;
}

export interface Marks {
  /** The places that can be picked. */
  legal?: string[];
  notes?: Map<string, Note>;
}

/** One game's picture. */
export interface Drawing {
  element: HTMLElement;
  /** Each square or pit, by its name in the protocol. */
  places: Map<string, HTMLElement>;
  /** What lies on a place, in words. */
  contents(position: string, place: string): string;
  show(position: string): void;
  /** Shows how a move came about, and gives up once `isWanted` is false. */
  act(before: string, frame: Frame, isWanted: () => boolean): Promise<void>;
}
