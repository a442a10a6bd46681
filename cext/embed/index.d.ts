/** Ranks are 1 to 13. The layout is in dealing order, with null for a gap. Both piles are listed from the top. */
export interface Table {
  layout: ArrayLike<number | null>;
  stock: ArrayLike<number>;
  /** Empty if it is left out. */
  waste?: ArrayLike<number>;
  /** All of them if it is left out. */
  recyclesLeft?: number;
}

/** Each option changes the preset, which is "basic" if it is left out. */
export interface Rules {
  preset?: string;
  draw?: 1 | 2 | 3;
  /** Infinity for unlimited passes. */
  passes?: number;
  stockPlayable?: boolean;
  wastePlayable?: boolean;
  goal?: "pyramid" | "all";
  coverPairs?: boolean;
  openingDraw?: boolean;
  /** Such as "pyramid6", "pyramid7+piles7x1" or ".x...x/x.x.x.x". */
  layout?: string;
  /** In place of a layout: for each slot, the slots that lie on it. */
  covers?: readonly (readonly number[])[];
  wastes?: 1;
  cells?: 0;
  /** It makes no difference, since every answer knows every card. */
  faceDown?: boolean;
}

export interface Limits {
  /** None if it is left out. */
  nodeLimit?: number;
  /** In bytes: 256 MB if it is left out. */
  memoryLimit?: number;
}

export interface Move {
  kind: "pair" | "king" | "draw" | "recycle";
  /** Each is a slot's number, or the top of a pile. */
  cards: (number | "stock" | "waste")[];
}

/** "unwinnable" is a proof. Past a `limit` the verdict is "unknown", and the moves are the best line so far. */
export interface Result {
  verdict: "winnable" | "unwinnable" | "unknown";
  moves: Move[];
  nodes: number;
  limit: "nodes" | "memory" | null;
}

export interface Grade {
  level: "easy" | "medium" | "hard" | "expert" | "master" | "unwinnable" | "unknown";
  /** The chance of a player who takes every match, picking at random. */
  casualOdds: number | null;
  /** The fewest matches that a win must pass by. */
  declines: number | null;
  nodes: number;
  limit: Result["limit"];
}

/** Each method throws an Error for a table that cannot occur, or for bad rules or limits. */
export interface Solver {
  /** The verdict, and the moves of some win. */
  solve(table: Table, rules: Rules | string, limits?: Limits): Result;
  /** The same, with a win in the fewest moves. */
  shortestWin(table: Table, rules: Rules | string, limits?: Limits): Result;
  /** The best score, and moves that reach it. */
  fewestLeft(table: Table, rules: Rules | string, limits?: Limits): Result & { cardsLeft: number | null };
  /** For the start of a deal. */
  grade(table: Table, rules: Rules | string, limits?: Limits): Grade;
}

/** A solver with its own memory. */
export function load(): Promise<Solver>;
