// What the server sends. The Rust types of the same names are in src/web.

export type Color = "white" | "black";
/** A square's name, such as `e4`. */
export type Square = string;
/** A piece such as `wP` for each square that is named. An empty text is an empty square. */
export type Placement = Record<Square, string>;

export interface Arrow {
  from: Square;
  to: Square;
  tone: "good" | "bad" | "neutral";
}

export interface LegalMove {
  from: Square;
  to: Square;
  uci: string;
  promotion?: string;
  changes: Placement;
}

export interface Choices {
  moves: LegalMove[];
  reach: Record<Square, Square[]>;
}

export interface Ply {
  changes: Placement;
  last?: [Square, Square];
  check?: Square;
  spoken: string;
  remark?: [string, Arrow | null];
}

export interface Position {
  pieces: Placement;
  last?: [Square, Square] | null;
  check?: Square | null;
}

export interface Diagram extends Position {
  orientation: Color;
  arrows: Arrow[];
  marks: Square[];
  headline: string;
  kind: string;
}

export interface Clocks {
  left: Record<Color, number>;
  ticking: Color | null;
  live: boolean;
}

export interface Seat {
  color: Color;
  choices: Choices;
  may_premove: boolean;
  hint: Arrow | null;
  move_button: string;
  shown_button: string | null;
}

export interface GameState {
  revision: number;
  plies: Ply[];
  turn: Color | null;
  clocks: Clocks | null;
  seat: Seat | null;
  analysis: { shared: number; plies: Ply[]; choices: Choices; move_button: string } | null;
  rematch: string | null;
}

export interface Update {
  regions: Record<string, string>;
  game?: GameState;
}

export interface Answer {
  ok: boolean;
  html: string;
  is_done?: boolean;
  diagram?: Diagram | null;
  game?: string | null;
  /** From the puzzle's route alone. */
  open?: { choices: Choices; move_button: string } | null;
}
