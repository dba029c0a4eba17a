// What play_view.py and explore_view.py send.

import type { Board } from "../../view/player/js/types";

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

export interface TreeVertex {
  path: number[];
  siblings: number;
  leaf: string | null;
  name: string;
}

export interface ExploreScene {
  label: string | null;
  text: string;
  isTree: boolean;
  played: string;
  canGoBack: boolean;
  moves: string[];
  menus: Record<string, Choices>;
  /** The menus that the algorithm has no use for. */
  unused: string[];
  hidden: string[];
  unknowns: [label: string, value: number | null][];
  weights: [feature: string, weight: number][];
  estimates: boolean;
  vertices: TreeVertex[];
  reordered: boolean;
  rightToLeft: boolean;
  counts: string;
  code: string;
  error: string;
  /** The control whose change led to this scene. */
  source: string;
}
