// What page.py sends.

import type { AnySettings } from "../../view/player/js/any-player";
import type { Wanted } from "./accepted";
import type { Syntax } from "./spelling";

/** What a student has written, by each field's name: "value 3". */
export type Answers = Record<string, string>;

/** A place for an answer. question.py explains each part of this, and of the key. */
export interface Field {
  name: string;
  part: string;
  vertex: number;
  about: string;
  syntax: Syntax;
  choices: [answer: string, label: string][];
  covered_by: string;
  depends_on: string;
  /** The answers to `depends_on` for which it is on the sheet. */
  shown_after: string[];
}

export interface Answer {
  shown: string;
  accepts: Wanted[];
  why: string;
  step: number | null;
  traps: { wanted: Wanted; remark: string }[];
}

export interface KeyField extends Field {
  task: string;
  weight: number;
  answer: Answer;
  after: Record<string, Answer>;
  cutoff: number | null;
}

export interface Key {
  fields: KeyField[];
  method: Method | null;
  rival: { key: Key; wholly: string; so_far: string } | null;
}

/** As in follow_through.py. An infinite number is sent as a word. */
export interface Method {
  nodes: MethodNode[];
  players: number;
  prunes: boolean;
  prune_ties: boolean;
  fail_hard: boolean;
  bounds: (number | string)[] | null;
  final_windows: boolean;
  has_averages: boolean;
}

export interface MethodNode {
  takes: "max" | "min" | "average" | "given";
  children: number[];
  value: (number | string)[] | null;
  chances: number[];
  player: number;
  negated: boolean;
}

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
