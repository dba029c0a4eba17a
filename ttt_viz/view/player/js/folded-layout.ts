/**
 * What the folded tree shows, and where, in pixels. It depends on the room, so the browser works it out at each step.
 *
 * Each ply is a row of cells. Writing is never shrunk and nothing is cut: plies and siblings are folded away until the
 * rest fits. A *family* is the children of one branch.
 */

import type { Branch } from "./branch";
import type { Browsing } from "./browsing";
import { canOpen, childrenOf } from "./browsing";
import { STUB } from "./constants";
import type { Cell, RowStyle } from "./folded-row";
import { SPOKEN, styleOf, widthOf } from "./folded-row";
import type { Frame } from "./frame";

// The height of a row in ems: the least, if every ply is then in sight, and otherwise the usual.
const ROW = { board: [5.2, 7], labelled: [5.6, 6.4], plain: [4.2, 5], most: 12 };
const TRIANGLE = 3; // Ems tall.
const GAP = 1.5; // Ems between two rows that are several plies apart.
const MOST_CELLS = 40; // In a row.

interface Room {
  width: number;
  height: number;
  em: number;
  /** The width of the left margin in a row of this ply. */
  margin: (ply: number) => number;
}

export interface Row {
  ply: number;
  /** The middle of its nodes. */
  y: number;
  cells: Cell[];
  style: RowStyle;
}

export class FoldedLayout {
  rows: Row[] = [];
  /** The branches to keep in sight, the most important first. */
  #wanted: Branch[];
  #focus;
  #rowHeight;

  constructor(
    public frame: Frame,
    public browsing: Browsing,
    public room: Room,
  ) {
    this.#focus = browsing.focus(frame);
    this.#wanted = browsing.chosen ? [browsing.chosen, frame.current] : [...frame.named(), ...this.#endOfBestLine()];
    const plies = this.#plies();
    const gap = plies[1] > plies[0] + 1 ? GAP * room.em : 0;
    this.#rowHeight = Math.min((room.height - gap) / plies.length, ROW.most * room.em);
    for (const [slot, ply] of plies.entries()) {
      const above = this.rows.at(-1);
      const row = this.#row(ply, above?.ply === ply - 1 ? above : null, slot && gap + slot * this.#rowHeight);
      if (!row) break;
      this.rows.push(row);
    }
    if (gap) this.rows[0].cells[0].isOpen = true;
    if (frame.whole.record.head.explicit) this.#centreParents();
  }

  /** Put each parent over the middle of its family, as in a textbook. Where it has no room to go, the family comes. */
  #centreParents() {
    const pairs = this.rows.slice(1).map((below, i) => [this.rows[i], below]);
    for (const [above, below] of pairs.toReversed()) {
      for (const { parent, middle } of familiesIn(above, below)) parent.x = middle;
      this.#separate(above, 0);
    }
    for (const [above, below] of pairs) {
      for (const { parent, family, middle } of familiesIn(above, below))
        for (const cell of family) cell.x += parent.x - middle;
      this.#separate(below, 0);
    }
  }

  /** Once the search is over, the last branch of its best line. */
  #endOfBestLine() {
    const { frame } = this;
    if (frame.own.record.closes[frame.own.path[0]] > frame.own.at) return [];
    let end = frame.root;
    for (let best = frame.best(end); best; best = frame.best(best)) end = best;
    return [end];
  }

  /** How many rows there are, in a tree of this many plies. */
  #slots(plies: number) {
    const { head, hasEdgeLabels } = this.frame.whole.record;
    const [least, usual] = ROW[head.board ? "board" : hasEdgeLabels ? "labelled" : "plain"];
    // A square or a circle grows with its values, and may be taller than the triangle that the rows are made for.
    const taller = head.board ? 0 : Math.max(0, (2 * SPOKEN * head.symbols[0].bottom) / head.valueSize - TRIANGLE);
    const fit = (ems: number) => Math.floor(this.room.height / ((ems + taller) * this.room.em));
    if (plies < fit(least)) return plies + 1;
    // Four rows hold the current node, its parent, its children, and an ancestor that the caption names.
    const fewest = Math.max(2, Math.min(4, fit(head.board ? 4 : least)));
    // Near the root of a game there is room to draw larger.
    const opened = [...this.browsing.wishes.keys()].map(({ ply }) => ply + 1);
    const needed = 1 + Math.max(...this.#wanted.map(({ ply }) => ply), ...opened);
    if (!head.explicit && this.#focus.ply < 2) return Math.min(fewest, Math.max(3, needed));
    return Math.max(fewest, fit(usual));
  }

  /** The ply of each row. */
  #plies() {
    const [{ whole, root }, focus] = [this.frame, this.#focus];
    const deepest = Math.max(whole.record.plies, ...root.sources.vertices.map(({ ply }) => ply));
    const slots = this.#slots(deepest);
    const needed = focus.ply + Number(this.#isOpen(focus));
    const endingAt = (last: number) => Array.from({ length: slots }, (_, slot) => last - (slots - 1) + slot);
    if (Math.min(deepest, focus.ply + Number(slots > 3)) < slots && needed < slots) return endingAt(slots - 1);
    if (slots < 3) return endingAt(needed);

    // The rows move down a few plies at a time, so that most steps leave them where they are.
    const stride = slots - 3;
    const spare = Math.max(0, deepest - focus.ply - 1);
    const [, ...lower] = endingAt(stride ? deepest - Math.floor(spare / stride) * stride : needed);
    // The first row keeps the root, or the ancestor that the caption names.
    const ancestor = this.#wanted.find((branch) => branch.ply < lower[0] && focus.at(branch.ply) === branch);
    return [ancestor?.ply ?? 0, ...lower];
  }

  /** How much a branch matters: its place among the wanted ones if it leads to one. Most have Infinity. */
  #rank(branch: Branch) {
    const rank = this.#wanted.findIndex((wanted) => wanted.at(branch.ply) === branch);
    if (rank >= 0) return rank;
    const isBest = branch.parent && this.frame.best(branch.parent) === branch;
    const matters = isBest || this.browsing.wishes.get(branch) || this.frame.whole.record.head.notes[branch.place];
    return matters ? this.#wanted.length : Infinity;
  }

  #isOpen(branch: Branch) {
    const leadsOn = this.#wanted.some((wanted) => wanted.parent?.at(branch.ply) === branch);
    return (
      canOpen(this.frame, branch) && (this.browsing.wishes.get(branch) ?? (leadsOn || branch === this.frame.current))
    );
  }

  #style(ply: number, cells: Cell[], mustFit: boolean) {
    const { width, em, margin } = this.room;
    return styleOf(this.frame, cells, { width: width - margin(ply), height: this.#rowHeight, em }, mustFit);
  }

  /** @param above The row of the ply before, if that is in sight. */
  #row(ply: number, above: Row | null, top: number): Row | null {
    const { lineage } = this.#focus;
    let families = [[lineage[ply]]];
    if (above) families = this.#families(above);
    else if (this.rows.length) families = [childrenOf(this.frame, lineage[ply - 1])];

    // Unfold as many siblings as fit. If one that matters would not, close the least important family.
    for (; families.length; families.pop()) {
      const ranked = this.#ranked(families);
      const fewest = families.length > 1 ? ranked.filter((branch) => this.#rank(branch) < Infinity).length : 1;
      const last = Math.min(fewest, ranked.length);
      for (let shown = Math.min(ranked.length, MOST_CELLS); shown >= last; shown--) {
        const cells = inSearchOrder(families).flatMap((family) => this.#cells(family, ranked.slice(0, shown)));
        if (this.frame.whole.record.rightToLeft) cells.reverse();
        const style = this.#style(ply, cells, families.length > 1 || shown > last);
        // The room for the edges lies under the nodes.
        if (style)
          return this.#place({ ply, y: top + 0.4 * this.room.em + style.above + style.tall / 2, cells, style }, above);
      }
    }
    return null;
  }

  /** The families under a row, the most important first. */
  #families(above: Row) {
    const { frame, browsing } = this;
    const parents = above.cells.filter((cell) => !cell.isStack).map(({ branches }) => branches[0]);
    const nearest = parents.indexOf(this.#focus.lineage[above.ply]);
    const distance = (parent: Branch) => Math.abs(parents.indexOf(parent) - nearest);
    const ranked = parents.toSorted((a, b) => this.#rank(a) - this.#rank(b) || distance(a) - distance(b));
    const families = ranked.filter((parent) => this.#isOpen(parent)).map((parent) => childrenOf(frame, parent));
    // Of a small search, or a tree that was written down, more is opened while that folds nothing: cutoffs first.
    const isSmall = frame.root.sources.vertices.length <= MOST_CELLS && frame.root.vertex === 0;
    const hasCut = (parent: Branch) => Number(parent.children.some((child) => frame.look(child).slashed));
    const more = isSmall || frame.whole.record.head.explicit ? ranked.toSorted((a, b) => hasCut(b) - hasCut(a)) : [];
    for (const parent of more) {
      if (this.#isOpen(parent) || browsing.wishes.has(parent) || !canOpen(frame, parent)) continue;
      const all = [...families.flat(), ...childrenOf(frame, parent)];
      if (all.length > MOST_CELLS || !this.#style(above.ply + 1, this.#cells(all, all), true)) break;
      families.push(childrenOf(frame, parent));
    }
    return families;
  }

  /** The branches that may have a cell of their own, the most important first. */
  #ranked(families: Branch[][]) {
    const { whole } = this.frame;
    const { previewed, explicit } = whole.record.head;
    const scored = families.flatMap((family) => {
      const reached = family.filter(({ node }) => whole.hasReached(node)).length;
      // A game's moves are spread out before the first is tried, unless that would show which are going to be pruned.
      const isSpread = previewed && (explicit || reached === 0 || reached === family.length - 1);
      const middle = family.find((branch) => this.#wanted[0].at(branch.ply) === branch)?.index ?? reached - 1;
      const near = family.filter(({ index }) => Math.abs(index - middle) <= MOST_CELLS);
      const wanted = this.#wanted.flatMap((branch) => family.filter((each) => each === branch.at(each.ply)));
      return [...new Set([...wanted, ...near])]
        .map((branch) => ({ branch, rank: this.#rank(branch), distance: Math.abs(branch.index - middle) }))
        .filter(
          ({ branch: { node, facts }, rank }) =>
            rank < Infinity || whole.hasReached(node) || (isSpread && facts.kind !== STUB),
        );
    });
    return scored.sort((a, b) => a.rank - b.rank || a.distance - b.distance).map(({ branch }) => branch);
  }

  /** A family as cells. Each run of siblings that are not shown, and that the search has treated alike, is a stack. */
  #cells(family: Branch[], shown: Branch[]) {
    const { frame } = this;
    const treatment = (branch: Branch) => {
      if (frame.whole.hasReached(branch.node)) return frame.own.hasReached(frame.ownNode(branch)) ? "both" : "whole";
      const dropped = frame.whole.record.dropped(branch.parent?.node ?? 0);
      return dropped && frame.look(branch).status === "dropped" ? "dropped" : "left";
    };
    const cells: Cell[] = [];
    for (const branch of family) {
      const [last, isStack] = [cells.at(-1), !shown.includes(branch)];
      if (isStack && last?.isStack && treatment(last.branches[0]) === treatment(branch)) last.branches.push(branch);
      else cells.push({ branches: [branch], isStack, isOpen: false, x: 0, left: 0, right: 0 });
    }
    return cells;
  }

  /** Put each family under its parent, as nearly as its neighbours and the two sides allow. */
  #place(row: Row, above: Row | null) {
    const [{ cells }, { width, em }, { explicit }] = [row, this.room, this.frame.whole.record.head];
    const start = this.room.margin(row.ply);
    const mostGap = !explicit ? 1.2 : cells.some(({ branches }) => branches[0].children.length) ? 14 : 0.3;
    const gap = Math.min(Math.max(0, width - start - widthOf(cells)) / cells.length, mostGap * em);
    for (const parent of new Set(cells.map(({ branches }) => branches[0].parent))) {
      const family = cells.filter(({ branches }) => branches[0].parent === parent);
      const parentCell = above?.cells.find(({ branches, isStack }) => !isStack && branches[0] === parent);
      if (parentCell) parentCell.isOpen = true;
      for (const [i, cell] of family.entries()) cell.x = i && family[i - 1].x + family[i - 1].right + gap + cell.left;
      const shift = (parentCell?.x ?? (start + width) / 2) - family[family.length - 1].x / 2;
      for (const cell of family) cell.x += shift;
    }
    this.#separate(row, gap);
    return row;
  }

  /** Push a row's cells at least this far apart, and inside the two sides. Crowded neighbours both give way. */
  #separate({ cells, ply }: Row, gap: number) {
    const pushedRight = (xs: number[]) => {
      let free = this.room.margin(ply);
      for (const [i, cell] of cells.entries()) {
        xs[i] = Math.max(xs[i], free + cell.left);
        free = xs[i] + cell.right + gap;
      }
      return xs;
    };
    const pushedLeft = (xs: number[]) => {
      let free = this.room.width;
      for (const [i, cell] of [...cells.entries()].reverse()) {
        xs[i] = Math.min(xs[i], free - cell.right);
        free = xs[i] - cell.left - gap;
      }
      return xs;
    };
    const rightFirst = pushedLeft(pushedRight(cells.map(({ x }) => x)));
    const leftFirst = pushedRight(pushedLeft(cells.map(({ x }) => x)));
    for (const [i, cell] of cells.entries()) cell.x = (rightFirst[i] + leftFirst[i]) / 2;
  }
}

/** Each cell of a row that has children in the row below, with those and the x of their middle. */
function familiesIn(above: Row, below: Row) {
  return above.cells.flatMap((parent) => {
    const family = below.cells.filter(({ branches }) => branches[0].parent === parent.branches[0]);
    return family.length ? [{ parent, family, middle: (family[0].x + family[family.length - 1].x) / 2 }] : [];
  });
}

function inSearchOrder(families: Branch[][]) {
  return families.toSorted(([a], [b]) => {
    const parting = a.lineage.findIndex((branch, ply) => branch !== b.lineage[ply]);
    return a.lineage[parting].index - b.lineage[parting].index;
  });
}
