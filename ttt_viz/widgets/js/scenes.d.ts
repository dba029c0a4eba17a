// What play_view.py and explore_view.py send.

import type { Board, Tree } from "../../view/player/js/types";

export interface Choices {
  label: string;
  options: string[];
  chosen: number;
}

export interface PlayBoard extends Board {
  /** Pieces fall down columns, so all of a column can be clicked. */
  drops: boolean;
  /** The numbers and letters of the places. */
}

export interface Hint {
  tone: "good" | "even" | "bad";
  mark: string;
  words: string;
  rank: number;
}

export interface LegalMove {
  label: string;
  phrase: string;
  places: number[];
  hint: Hint | null;
}

export interface Search {
  ply: number;
  label: string;
  side: string;
  nodes: number;
  minimax: number | null;
  colour: string; // Of its bar, as the theme names it.
  move: string;
  value: string;
  work: string;
  haste: string;
}

export interface PlayScene {
  edition: number;
  picture: string;
  text: string;
  moves: LegalMove[];
  last: number[];
  status: string;
  tone: string;
  score: string;
  news: string;
  advice: string;
  error: string;
  searches: Search[];
  plain: string;
  menus: Record<string, Choices>;
  estimates: boolean;
  prune: boolean;
  hints: boolean;
  /** The settings that the engine's search does not have. */
  unused: string[];
  canUndo: boolean;
  canRedo: boolean;
  over: boolean;
  running: boolean;
  paused: boolean;
}

/** A node of a tree that can be edited. Its texts are as they would be typed, and empty if it has none. */
export interface TreeNode {
  children: TreeNode[];
  value: string;
  kind: string;
  name: string;
  /** Of the move to it. */
  label: string;
  /** Of the move to it. Null unless its parent is a chance node. */
  chance: string | null;
}

/** A tree without a search, in each way that it can be arranged. */
export interface BareTree {
  ways: Tree[];
  board: Board | null;
}

export interface Editable {
  root: TreeNode;
  kinds: string[];
  hasTuples: boolean;
  /** For each vertex of the search's picture, the child indices that lead to its node. */
  paths: number[][] | null;
  /** The picture to edit in, if there are no `paths`. */
  bare: BareTree | null;
  /** Whether the picture has children in another order than the tree. */
  reordered: boolean;
}

/** The words in the menus to start again from, and a sample of each way to write a tree. */
export interface Starts {
  shapes: string[];
  trees: string[];
  games: string[];
  forms: Record<string, string>;
}

export interface ExploreScene {
  label: string | null;
  text: string;
  /** Whether the text cannot be used. */
  hasSlip: boolean;
  isTree: boolean;
  /** If not, the player still has an earlier search, and the bare tree is shown in its place. */
  isSearched: boolean;
  editable: Editable | null;
  played: string;
  canGoBack: boolean;
  canUndo: boolean;
  canRedo: boolean;
  moves: string[];
  menus: Record<string, Choices>;
  /** The menus that the algorithm has no use for. */
  unused: string[];
  hidden: string[];
  unknowns: [label: string, value: number | null][];
  weights: [feature: string, weight: number][];
  estimates: boolean;
  counts: string;
  code: string;
  error: string;
  /** The control whose change led to this scene, and the id of its message. */
  source: string;
  answers: number | null;
}
