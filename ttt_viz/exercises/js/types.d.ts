// What page.py sends.

import type { MCTSSettings } from "../../player/js/mcts/types.js";
import type { Point, Settings as ReplaySettings, Shape, Tree } from "../../player/js/types.js";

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

export interface Item extends Entry {
  part: "edge" | "alpha" | "beta" | "value" | "move" | "leaves" | "chosen for" | "pruned for";
  vertex: number;
  about: string;
}

export interface Question extends Entry {
  then: number;
  prompt: string;
  hint: string;
  choices: Choice[];
}

interface Common {
  title: string;
  rule: string;
  tree: Tree;
}

export interface ExamData extends Common {
  mode: "exam";
  /** A tree with unknowns has none. */
  replay: ReplaySettings | null;
  task: string;
  moves: Choice[];
  key: Item[];
  otherKey: Item[] | null;
  rightByOtherRule: string;
  rightSoFarByOtherRule: string;
}

export interface PredictData extends Common {
  mode: "predict";
  replay: ReplaySettings;
  questions: Question[];
}

type Answer = [about: string, shown: string, why: string, step: number];

export interface SelectionData {
  mode: "selection";
  title: string;
  rule: string;
  replay: MCTSSettings;
  task: string;
  /** In words, for screen readers. */
  tree: string;
  width: number;
  height: number;
  shapes: Shape[];
  /** The last is the node that is added. `selected` is for a student who selects this node. */
  nodes: { name: string; edge: Point[]; path: number[]; counts: Answer; selected: Answer }[];
  leaves: number[];
  path: number[];
  unselected: Answer;
  pattern: string;
  noCounts: string;
}

export interface Settings {
  exercises: (ExamData | PredictData | SelectionData)[];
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

export interface Marked {
  order: number;
  item: Item;
  given: string;
  right: boolean;
}

/** What an exercise may ask of the page around it. */
export interface Desk {
  score(text: string): void;
}
