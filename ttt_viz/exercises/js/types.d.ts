// What page.py sends.

import type { AnySettings } from "../../view/player/js/any-player";
import type { Board, Box, Point, SearchSettings, Shape, Tree } from "../../view/player/js/types";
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

/** How many marks were right, and of how many. */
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
  details: string;
  /** The lecturer's own wording. */
  text: string;
  /** A rule of CSS with its colours, its font and its size. */
  style: string;
  points: number | null;
  /** On a feedback page, what was handed in. */
  given?: Answers;
}

/** Where a field lies in a picture. */
export interface Place {
  /** What takes a tap. */
  target: Box;
  /** For a switch on an edge, the stretch that takes taps too. */
  line?: [Point, Point];
  /** What is drawn: a box, or a square to tick. */
  frame?: Box;
  /** Of the writing in a box. */
  size?: number;
  /** The letter before a box, or the name of a switch. */
  label?: string;
  /** Where its tick or cross goes. */
  mark: Point;
}

export type Picture = ({ tree: Tree; board: Board | null } | { shapes: Shape[]; description: string }) & {
  width: number;
  height: number;
  /** The size of the smallest. */
  writing: number;
  /** By each field's name. A field with no place goes under the picture. */
  places: Record<string, Place>;
  /** Short labels for fields under the picture, which then stand in one row. Any other has a line to itself. */
  labels: Record<string, string>;
  /** Answers that can be chosen by a tap on the picture, and what is then drawn. */
  options?: { field: string; answer: string; target: Box; shapes: Shape[] }[];
};

/** A question with no key. */
export interface Question extends Heading {
  mode: "exam";
  instructions: string;
  picture: Picture;
  fields: Field[];
}

export interface ExamData extends Question {
  key: Key;
  /** A tree with unknowns has none. */
  replay: AnySettings | null;
}

export interface PredictData extends Heading {
  mode: "predict";
  instructions: string;
  picture: { stops: { step: number; hint: string }[] };
  key: Key;
  replay: SearchSettings;
}

interface Page {
  name: string;
  title: string;
  instructions: string;
}

export interface HomeworkSettings extends Page {
  format: number;
  longestId: number;
  variants: Question[][];
}

export interface Settings extends Page {
  exercises: (ExamData | PredictData)[];
  first: number;
}

export interface Exercise {
  element: HTMLElement;
  close?(): void;
  /** What the speaker's window and the projector share of it. See view/player/js/embed.ts. */
  view?(): object;
  showView?(view: object): void;
}

/** What an exercise gets from the series around it. */
export interface Desk {
  work: Work;
  keep(answers: Answers, score?: Score | null): void;
  /** Say how it stands, in the heading. */
  tally(text: string): void;
  clear(): void;
}
