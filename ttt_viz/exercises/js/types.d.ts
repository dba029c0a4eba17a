// What page.py sends.

import type { MCTSSettings } from "../../view/player/js/mcts/types";
import type { Board, Point, SearchSettings, Shape, Tree } from "../../view/player/js/types";

export type WantedNumber = { value: number | string; tolerance: number; signs: string };
export type Within = { name: string; parts: [sign: string, end: WantedNumber][][]; bounds: WantedNumber[] };
export type Wanted = string | WantedNumber | Within | { shape: string; numbers: WantedNumber[] };
export type Choice = [answer: string, label: string];

export interface Entry {
  shown: string;
  accepts: Wanted[];
  traps: [Wanted, string][];
  step: number;
  why: string;
}

/** A place for an answer. */
export interface Field {
  part: "edge" | "alpha" | "beta" | "value" | "move" | "leaves" | "chosen for" | "pruned for";
  vertex: number;
  about: string;
}

export interface Item extends Entry, Field {}

export interface Question extends Entry {
  then: number;
  prompt: string;
  hint: string;
  choices: Choice[];
}

/** What a student has written, by a field's part and vertex: "value 3". */
export type Answers = Record<string, string>;
export type Score = [right: number, all: number];

/** What is kept of one exercise. It has a score while its marks are on show. */
export interface Work {
  answers: Answers;
  score?: Score | null;
  /** What Undo brings back. */
  cleared?: Work | null;
}

export interface Heading {
  /** That under which its work is kept. */
  name: string;
  title: string;
  rule: string;
  points: number | null;
  /** On a feedback page, what was handed in. */
  given?: Work;
}

export interface TreeQuestion extends Heading {
  mode: "exam";
  tree: Tree;
  /** That of the game, if the tree was made from one. */
  board: Board | null;
  task: string;
  prunes: boolean;
  moves: Choice[];
  fields: Field[];
  /** How many numbers a value has, if it is a tuple. */
  players: number | null;
  /** The name by which a range is written. */
  unknown: string;
}

export interface CountsQuestion extends Heading {
  mode: "selection";
  task: string;
  /** The tree in words, for screen readers. */
  description: string;
  width: number;
  height: number;
  /** The size of the smallest. */
  writing: number;
  shapes: Shape[];
  /** The last is the node that is added. */
  nodes: { name: string; about: string; edge: Point[]; path: number[] }[];
  leaves: number[];
}

export interface ExamData extends TreeQuestion {
  /** A tree with unknowns has none. */
  replay: SearchSettings | null;
  key: Item[];
  otherKey: Item[] | null;
  rightByOtherRule: string;
  rightSoFarByOtherRule: string;
}

export interface PredictData extends Heading {
  mode: "predict";
  trees: Tree[];
  replay: SearchSettings;
  questions: Question[];
}

type Answer = [about: string, shown: string, why: string, step: number];

export interface SelectionData extends CountsQuestion {
  replay: MCTSSettings;
  /** For each node. `selected` is for a student who selects this one. */
  key: { counts: Answer; selected: Answer }[];
  path: number[];
  unselected: Answer;
}

interface Page {
  name: string;
  title: string;
  instructions: string;
}

export interface HomeworkSettings extends Page, Reading {
  format: number;
  longestId: number;
  variants: (TreeQuestion | CountsQuestion)[][];
}

export interface Settings extends Page, Reading {
  exercises: (ExamData | PredictData | SelectionData)[];
  first: number;
}

export interface Reading {
  counts: string;
  noCounts: string;
  written: string;
  signs: Record<string, string | undefined>;
  among: string;
  spellings: Record<string, string>;
  parts: Record<string, string>;
  flipped: Record<string, string>;
  noRange: string;
  noTuple: string;
  unreadable: string;
  unanswered: string;
}

export type Mark = { name: string; right: boolean };
export type Doubts = { complaints: string[]; empty: number; unchosen: "move" | "leaf" | "" };
export type Marking = { marks: Mark[]; first?: Mark; mistake: string; step: number };

export interface Sheet extends EventTarget {
  view: HTMLElement;
  row(...actions: HTMLElement[]): HTMLElement;
  answers(): Answers;
  showMarks(marks: Mark[], first?: Mark): void;
}

export interface Exercise {
  element: HTMLElement;
  close?(): void;
}

/** What an exercise gets from the series around it. */
export interface Desk {
  work: Work;
  keep(answers: Answers, score?: Score | null): void;
  /** Say how it stands, in the heading. */
  tally(text: string): void;
  clear(): void;
}
