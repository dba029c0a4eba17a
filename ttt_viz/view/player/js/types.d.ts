// What the Python of view/player/ sends.

export type Point = [number, number];

export type Box = [left: number, top: number, right: number, bottom: number];

export interface Shape {
  form: "rect" | "circle" | "line" | "polygon" | "text";
  points: Point[];
  fill: string | null;
  stroke: string | null;
  width: number;
  size: number;
  dashed: boolean;
  text: string;
  anchor: string;
  bold: boolean;
}

export interface Board {
  width: number;
  height: number;
  places: Point[];
  background: Shape[];
  pieces: Record<string, Shape[]>;
  wins: Record<string, number[][]>;
  outlines: Record<string, number>;
  coordinates: Shape[];
  /** For each of the coordinates, the place whose piece would cover it, if any. */
  coveredBy: (number | null)[];
}

export interface NodeSymbol {
  colour: string;
  outline: Shape[];
  width: number;
  top: number;
  bottom: number;
  value_at: Point;
  room: number;
  badge: Shape[];
  board: [left: number, top: number, scale: number] | null;
  name_at: Point;
}

export type StateInfo = [picture: string, name: string, remark: string];

/** What is known of a vertex wherever it is drawn. See draw/vertices.py. */
export interface VertexFacts {
  kind: number;
  move: string;
  /** The probability of that move, below a chance node. */
  chance: string;
  info: StateInfo;
  node: number | null;
  skipped: [parent: number, index: number] | null;
  value: string;
  research: number | null;
}

export interface Vertex extends VertexFacts {
  parent: number | null;
  ply: number;
  x: number;
  y: number;
  nameBeside: boolean;
}

export interface Note {
  vertex: number;
  lines: string[];
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Tree {
  vertices: Vertex[];
  symbols: NodeSymbol[];
  sizes: { value: number; note: number; spoken: number };
  windowWidth: number;
  /** The room under each node for the label of a cutoff, or 0. */
  cutWidth: number;
  cutHeight: number;
  rightToLeft: boolean;
  windowsInMargin: boolean;
  gutter: number;
  notes: Note[];
  levels: [y: number, name: string, colour: string][];
  width: number;
  height: number;
}

export interface Counts {
  nodes: number;
  leaves: number;
  cutoffs: number;
  hits: number;
}

export type Listing = [text: string, keys: string[]][];

export interface Head {
  title: string;
  tags: string[];
  window: string[];
  counted: [name: keyof Counts, one: string, many: string][];
  details: string[];
  symmetric: boolean;
  slots: Record<string, string>;
  /** Which of the roots gives the answer. */
  answerRoot: number;
  charged: boolean;
  total: Counts;
  explicit: boolean;
  players: string[];
  phrases: [label: string, phrase: string][];
  board: Board | null;
  pseudocode: Record<string, Listing> | null;
  source: string[] | null;
  foldedAt: number | null;
  texts: string[];
  infos: StateInfo[];
  labelLists: string[][];
  proofs: Record<number, number>;
  previews: Record<number, [kind: number, info: number][]>;
  /** Whether the moves that are never made can be drawn like the others. */
  previewed: boolean;
  /** The symbols of the folded tree, the size of the values in them, and the width of the widest. */
  symbols: NodeSymbol[];
  valueSize: number;
  valueWidth: number;
  /** In a game of three outcomes, a value in words: "≤0" is "a draw at best for X". */
  meanings: Record<string, string>;
  /** Whether it has a map of what it saves, and whether that is its last picture. */
  mapped: boolean;
  endsOnMap: boolean;
  /** For each iteration, the ways to arrange its tree. */
  trees: Tree[][];
  hidden: string[];
  /** Which α and β stay on a node after it has returned, if any do. */
  keptWindows: "entry" | "final" | "history" | null;
  notes: Record<string, string>;
  columns: [name: string, bytes: number, length: number][];
}

export type Column = Uint8Array | Uint16Array | Uint32Array | Float64Array;

export interface Runs {
  starts: number[];
  movers: number[];
  steps: number[][];
  reasons: string[];
  length: number;
}

export interface SearchSettings extends Settings {
  payloads: string[];
  schedule: Runs | null;
  bars: boolean;
  /** If one search is part of the other: which it is, and the last caption. */
  nested: { part: number; verdict: Caption } | null;
}

export interface Caption {
  heading: string;
  text: string;
}

/** What every player is sent. */
export interface Settings {
  note: string;
  start: number;
  stops: string;
  steps: "all" | "key" | "chosen";
  captions: Record<number, (string | null)[]>;
}

export interface Film {
  game: string;
  players: string[];
  ending: string;
  frames: Frame[];
}

export type Frame = [
  picture: string,
  caption: string,
  score: string,
  mover: string,
  colour: string,
  move: string,
  value: string,
];

export interface FilmSettings extends Settings {
  films: Film[];
  /** One for each film that is in sight. */
  boards: (Board | null)[];
}

/** What one node has found by some step. Values are the texts to show. */
export interface NodeProgress {
  node: number;
  alpha: string;
  beta: string;
  /** The values that α and β have had here before. */
  old: [alphas: string[], betas: string[]];
  v: string;
  previous: string;
  label: string;
  bound: number | null;
  best: number | null;
  child: number | null;
  cut: boolean;
  dropped: boolean;
  /** The least and the most that a chance node's average can still be, given bounds. */
  interval: string[] | null;
}

/** What one node of a picture, and the edge above it, show at some step. */
export interface Look {
  status: string;
  edge: string;
  value: string;
  window: string[];
  /** Whether the window is what causes this step's cutoff. */
  lit?: boolean;
  /** The name of its cutoff, and the reason. */
  cut?: string[];
  slashed: boolean;
  blamed: boolean;
  /** In a general game: the player whose part of the value is marked. */
  compared?: number;
  /** In a nested comparison: whether the part enters the node, or only the whole. */
  by?: "part" | "whole";
}
