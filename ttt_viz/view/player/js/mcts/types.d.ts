// What player/mcts.py sends.

import type { Board, Settings } from "../types";

export interface MCTSSettings extends Settings {
  mcts: string;
}

export type Counts = [wins: number[], visits: number[]];
export type Notes = Record<number, string[]>;

export interface Words {
  labels: string[];
  phrases: string[];
  movers: string[];
  chances: Record<number, string>;
  utilities: Record<number, string>;
  exploration: string;
  legend: string[];
  widest: string;
  headings: string[];
  templates: Record<string, string>;
  start: string;
  answer: string;
  /** These three hold indices into `table`: for each phase and iteration, each iteration, and each of its sides. */
  sentences: number[][];
  results: number[];
  gains: number[];
  table: string[];
}

export interface Data {
  title: string;
  details: string[];
  exploration: number;
  bounds: [number, number];
  given: Counts;
  parents: number[];
  indices: number[];
  kinds: number[];
  widths: number[];
  sides: number[];
  chances: Record<number, number>;
  pictures: string[];
  leaves: number[];
  utilities: number[];
  lengths: number[];
  rollouts: string[][];
  lines: string[][];
  board: Board | null;
  hidden: string[];
  notes: Notes;
  words: Words;
}
