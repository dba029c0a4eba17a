/**
 * One row of the folded tree: the words on its cells, and the largest way to draw them that fits.
 *
 * A *cell* is one branch, or a *stack* of siblings that are not drawn one by one. Lengths are in pixels.
 */

import type { Branch } from "./branch";
import { BOARD_NOTES, INNER_KINDS, KINDS, PILL_GAP, PILL_HEIGHT, TERMINAL } from "./constants";
import { grouped } from "./dom";
import type { Frame } from "./frame";
import { boldWidth, pillWidths, textWidth } from "./marks";

export const SPOKEN = 1.25; // Ems: the size of values, moves and windows.
export const LINE = 1.1; // From one line of writing to the next, as a share of its size.
const BOARD = { least: 2.4, most: 7.5 }; // Ems across.
const PLACE = 1.3; // Ems across that are enough for one place, on a board that is only one or two places tall.
const LONGEST_WORDS = 16; // Characters of a move or a name. The tooltip has the rest.

export interface Cell {
  branches: Branch[];
  isStack: boolean;
  isOpen: boolean;
  /** The middle of its node, and how far it reaches to each side of that with its words. */
  x: number;
  left: number;
  right: number;
}

/** How the cells of one row are drawn. */
export interface RowStyle {
  /** Of the nodes' symbols, and the height that they then have. */
  scale: number;
  tall: number;
  /** Whether the words stand beside a node, or else beneath it. */
  beside: boolean;
  noteLines: number;
  /** The heights of the move above a node, and of the words beneath it. */
  above: number;
  below: number;
}

/** The words, or their start and their end, since moves often differ only there. */
export function shortened(words: string, most = LONGEST_WORDS) {
  const [characters, half] = [[...words], Math.floor((most - 1) / 2)];
  if (characters.length <= most) return words;
  return [...characters.slice(0, most - 1 - half), "…", ...characters.slice(characters.length - half)].join("");
}

/** The move that is written above a branch. A board shows its own move, but not a re-search. */
export function moveAbove({ facts, sources, parent, index }: Branch) {
  const label = parent?.node == null ? "" : sources.record.moveLabels(parent.node)[index];
  return sources.record.head.board && facts.info[0] && facts.move === label ? "" : shortened(facts.move);
}

/** The width and the height of all that is written above a branch: its move and its probability. */
export function sizeAbove(branch: Branch, em: number) {
  const [move, { chance }, size] = [moveAbove(branch), branch.facts, SPOKEN * em];
  if (!chance) return { width: textWidth(move, size), height: move ? size : 0 };
  const [moveWidth, width] = pillWidths(move, chance, size);
  return { width: moveWidth + width, height: (PILL_HEIGHT + PILL_GAP) * size };
}

/** The note on a branch, in up to this many lines: its size, or why it has no children. */
export function noteOn(frame: Frame, branch: Branch, lines: number) {
  const [{ kind, info }, { record, at }] = [branch.facts, frame.whole];
  if (!lines || record.head.explicit || branch.node === null || record.closes[branch.node] > at) return [];
  if (INNER_KINDS.includes(kind)) return lines > 1 ? frame.size(branch) : [frame.size(branch).join(" ")];
  const note = kind === TERMINAL ? info[2] : record.head.board && BOARD_NOTES[KINDS[kind]];
  return note && note.length <= LONGEST_WORDS ? [note] : [];
}

/** The working that a style leaves on a branch: its window, and the reason for its cutoff. */
export function workingOn(frame: Frame, branch: Branch) {
  const { window, cut } = frame.look(branch);
  return { window: frame.own.record.head.keptWindows ? window : [], reason: cut?.slice(1) ?? [] };
}

/** The lines on a stack: "7", "more"; or once they are pruned, "7 cut", "48,692", "nodes". */
export function stackLines(frame: Frame, { branches }: Cell) {
  const [{ parent, node }, moves] = [branches[0], grouped(branches.length)];
  if (!parent || node !== null || !frame.look(branches[0]).slashed) return [moves, "more"];
  if (frame.look(branches[0]).status === "dropped") return [moves, "dropped"];
  const holdsAllCut = branches.length === parent.children.filter((child) => child.node === null).length;
  const saved = holdsAllCut && !frame.part ? frame.saved(parent) : 0;
  return saved > branches.length ? [`${moves} cut`, grouped(saved), "nodes"] : [moves, "cut"];
}

export function stackWidth(frame: Frame, cell: Cell, em: number) {
  return Math.max(...stackLines(frame, cell).map((line) => textWidth(line, em))) + 0.4 * em;
}

/** The width of a branch's symbol or board, before it is scaled. */
export function nodeWidth({ sources, facts }: Branch) {
  const { symbols } = sources.record.head;
  return symbols[0].board ? 2 * (3 - symbols[0].board[0]) : symbols[facts.kind].width;
}

/**
 * The best way to draw a row's cells, which leaves their reaches set. Large nodes are best, and notes make up for smaller ones.
 * @param room `height` includes the edges to the next row.
 * @param mustFit Whether to give up, with null, if nothing fits.
 */
export function styleOf(
  frame: Frame,
  cells: Cell[],
  room: { width: number; height: number; em: number },
  mustFit: boolean,
): RowStyle | null {
  const [{ em }, { symbols, board, valueSize }] = [room, frame.whole.record.head];
  const branches = cells.filter(({ isStack }) => !isStack).map((cell) => cell.branches[0]);
  const above = Math.max(0, ...branches.map((branch) => sizeAbove(branch, em).height));
  const height = room.height - above - Math.max(0.9 * em, 0.3 * room.height - 0.5 * em - above);
  const [wide, tall] = [
    nodeWidth(cells[0].branches[0]),
    board ? -2 * symbols[0].top : symbols[0].bottom - symbols[0].top,
  ];
  // A plain symbol has its value inside, and so has just one size.
  const placeSize = symbols[0].board?.[2] ?? 0;
  const legible = Math.min(BOARD.least / Math.min(wide, tall), PLACE / placeSize) * em;
  const least = board ? Math.min(legible, height / tall) : (SPOKEN * em) / valueSize;
  const most = board ? (BOARD.most * em) / Math.sqrt(wide * tall) : least;
  const spokenLines = Number(Boolean(board)) + Number(branches.some(({ facts }) => facts.info[1]));
  const workingLines = Math.max(0, ...branches.map((branch) => Object.values(workingOn(frame, branch)).flat().length));

  // Windows on every node leave no attention for notes.
  const hasNotes = workingLines < 2 && branches.some((branch) => noteOn(frame, branch, 2).length);

  const styles = [false, true].flatMap((beside) =>
    (hasNotes ? [0, 1, 2] : [0]).flatMap((noteLines) => {
      const words = (spokenLines * SPOKEN + workingLines + noteLines) * LINE * em;
      const below = beside || !words ? 0 : words + 0.25 * em;
      const largest = Math.min(most, below ? (height - below) / tall : Math.max(least, height / tall));
      if (largest < least || (beside && noteLines && words > height + 0.3 * em)) return [];
      const scales = [0, 1, 2, 3, 4, 5, 6].map((sixths) => largest - ((largest - least) * sixths) / 6);
      return [...new Set(scales)].map((scale) => ({ scale, tall: tall * scale, beside, noteLines, above, below }));
    }),
  );
  const merit = ({ scale, noteLines }: RowStyle) => scale * (noteLines ? 2.2 : 1);
  styles.sort((a, b) => merit(b) - merit(a));
  const fitting = styles.find((style) => measure(frame, cells, style, em) <= room.width);
  return fitting ?? (mustFit ? null : styles[styles.length - 1]);
}

/** Set how far each cell reaches to either side, and return the width of them all. */
function measure(frame: Frame, cells: Cell[], { scale, beside, noteLines }: RowStyle, em: number) {
  const { board, valueWidth, valueSize } = frame.whole.record.head;
  for (const cell of cells) {
    const [branch] = cell.branches;
    if (cell.isStack) {
      cell.left = cell.right = stackWidth(frame, cell, em) / 2 + 0.45 * em;
      continue;
    }
    const value = board ? 1.04 * (valueWidth / valueSize) * SPOKEN * em : 0;
    const name = textWidth(shortened(branch.facts.info[1]), SPOKEN * em);
    const notes = noteOn(frame, branch, noteLines).map((line) => 0.9 * textWidth(line, em));
    const working = Object.values(workingOn(frame, branch)).flatMap((lines) =>
      lines.map((line) => boldWidth(line, em)),
    );
    const words = Math.max(value, name, ...notes, ...working);
    const node = nodeWidth(branch) * scale + 0.35 * em;
    cell.left = Math.max(node, sizeAbove(branch, em).width, beside ? 0 : words) / 2 + 0.15 * em;
    cell.right = Math.max(cell.left, beside ? node / 2 + words + 0.4 * em : 0);
  }
  return widthOf(cells);
}

export function widthOf(cells: Cell[]) {
  return cells.reduce((sum, { left, right }) => sum + left + right, 0);
}
