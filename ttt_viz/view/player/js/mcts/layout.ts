/**
 * Where the nodes of a Monte Carlo tree stand: the root's moves, the current path and the thick branches. Lengths are
 * in ems. This mirrors draw/mcts/layout.py, which explains each part.
 */

import { textWidth } from "../marks";
import type { Point } from "../types";
import * as M from "./measures";
import type { Moment } from "./record";
import { ANSWER } from "./record";
import { countsText, nameOf, sum } from "./words";

/** Where a node's counts stand, and how they are written. */
export interface Spot {
  x: number;
  y: number;
  /** The node that it hangs from. */
  above: number;
  size: number;
  lines: number;
  /** The height of the board above the counts. */
  board: number;
}

/** The nodes that hang from each node of a row. */
type Families = [above: number, family: number[]][];

const ROLLOUT = -1; // Stands for the rollout among the nodes of a row.

/** The spot of one line of writing, with no board. */
export const plainSpot = (x: number, y: number, size: number): Spot => ({ x, y, above: -1, size, lines: 1, board: 0 });

/** Half the height of the box around a node's counts. */
export const halfOf = (spot: Spot) => M.HALF * spot.size * spot.lines;

/** The y of the top of a node's board, or else of its counts. */
export const headOf = (spot: Spot) => spot.y - halfOf(spot) - (spot.board ? spot.board + 3 * M.GAP : 0);

/** The width of a box around a text. On two lines, it breaks at its slash. */
export function labelWidth(text: string, size: number, lines = 1) {
  const parts = lines === 2 ? text.split("/") : [text];
  return Math.max(1.8, ...parts.map((part) => textWidth(part, size) + M.PADDING));
}

/**
 * The centres of things in a row: as near to the wanted ones as they can be without overlapping or leaving the room.
 */
export function spread(wanted: number[], widths: number[], room: number) {
  let total = 0;
  const runs: [number, number][] = [];
  const offsets = widths.map((width, i) => {
    const offset = total + width / 2;
    total += width;
    let [shift, n] = [wanted[i] - offset, 1];
    for (let last = runs.at(-1); last && last[0] / last[1] > shift / n; last = runs.at(-1)) {
      [shift, n] = [shift + last[0], n + last[1]];
      runs.pop();
    }
    runs.push([shift, n]);
    return offset;
  });
  const shifts = runs.flatMap(([shift, n]) => Array(n).fill(Math.max(0, Math.min(room - total, shift / n))));
  return offsets.map((offset, i) => shifts[i] + offset);
}

export class Layout {
  spots: Map<number, Spot> = new Map();
  trail: Point[] = [];
  record;
  visits;
  room;
  lit;
  noted;
  pinned;
  kept;
  isSmall;
  most;
  bestLine = [0];
  first;
  pitch;
  ys;
  lines;

  constructor(
    public moment: Moment,
    width: number,
    height: number,
  ) {
    const { record, path, phase } = moment;
    const { notes, words } = record.data;
    this.record = record;
    this.visits = moment.after[1];
    this.room = width - 2 * M.EDGE;
    this.lit = phase === ANSWER ? record.path(moment.taken ?? 0) : path.slice(0, moment.reached + 1);
    this.noted = Object.keys(notes)
      .map(Number)
      .filter((node) => node < this.visits.length);
    this.pinned = this.noted.flatMap((node) => record.path(node));
    this.kept = new Set([...path, ...this.lit, ...this.pinned]);
    this.isSmall = record.isExercise || this.visits.length <= M.SMALL_TREE;
    this.most = Math.max(0, ...this.#children(0).map((child) => this.visits[child]));
    if (phase === ANSWER) {
      for (let best = moment.taken; best !== null; best = record.mostVisited(best, moment.counts))
        this.bestLine.push(best);
    }

    const root = plainSpot(width / 2, M.TOP + (words.labels[0] ? M.NAME : 0), M.SPOKEN);
    this.first = this.#firstRow(root.y, height);
    const top = this.first.y + halfOf(this.first) - M.HALF;
    const plies = record.depths[this.visits.length - 1];
    const rest = height - top - M.FOOT;
    const deeper = Math.min(plies - 1, Math.max(1, Math.floor(rest / M.LEAST_PITCH + 1e-9)));
    this.pitch = Math.min(M.MOST_PITCH, rest / Math.max(1, deeper));
    this.ys = plies ? [root.y, this.first.y] : [root.y];
    for (let row = 1; row <= deeper; row++) this.ys.push(top + row * this.pitch);
    this.lines = this.#isCrowded() && this.pitch >= M.LEAST_PITCH + 2 ? 2 : 1;

    this.spots.set(0, root);
    this.#place(this.#chooseRows());
    if (path.length)
      this.trail.push([this.#trailX(), Math.min(height - 0.9, Math.max(top, ...this.ys) + M.MOST_PITCH)]);
    for (const node of this.spots.keys()) if (!this.#isShown(node)) this.spots.delete(node);
  }

  /** The spot of a node that has one. */
  at(node: number) {
    return this.spots.get(node) as Spot;
  }

  #children(node: number) {
    return this.record.children[node].filter((child) => child < this.visits.length);
  }

  #isCrowded() {
    const { plies, isExercise, data } = this.record;
    if (isExercise || plies.length > M.SMALL_TREE) return false;
    const longest = Math.max(...plies.map((ply) => plies.filter((other) => other === ply).length));
    return longest * labelWidth(data.words.widest, 1) > this.room;
  }

  #isThick(node: number) {
    const { record, visits } = this;
    if (this.isSmall || record.plies[node] <= 1) return true;
    return visits[node] >= M.LEAST_VISITS && (visits[node] * M.THIN >= this.most || this.bestLine.includes(node));
  }

  #isShown(node: number) {
    return node < this.moment.size && (this.#isThick(node) || this.lit.includes(node) || this.pinned.includes(node));
  }

  /** What the spots of the root's moves have in common. */
  #firstRow(rootY: number, height: number): Spot {
    const { widths, words, board } = this.record.data;
    const slot = this.room / Math.max(1, widths[0]);
    const ways: [size: number, lines: number][] = [
      [M.SPOKEN, 1],
      [1, 1],
      [M.SPOKEN, 2],
    ];
    const largest = ways.find((way) => labelWidth(words.widest, ...way) + M.GAP <= slot) ?? [1, 2];
    const [size, lines] = this.record.isExercise ? [1, 1] : largest;
    const fan = Math.max(1.2, Math.min(3.2, height / 12));
    const first = {
      x: 0,
      y: rootY + M.HALF * (M.SPOKEN + size * lines) + fan + M.NAME,
      above: 0,
      size,
      lines,
      board: 0,
    };
    let spare = height - first.y - halfOf(first) + M.HALF - M.LEAST_PITCH - M.FOOT - 3 * M.GAP;
    if (!board || spare < M.LEAST_BOARD) return first;
    const least = Math.max(M.LEAST_BOARD, M.LEAST_SQUARE * board.height);
    if (spare - M.LEAST_PITCH >= least) spare -= M.LEAST_PITCH;
    const inSlot = ((slot - 4 * M.GAP) * board.height) / board.width;
    const wanted = Math.max(least, Math.min(inSlot, height / 5, M.MOST_BOARD));
    const tall = Math.min(wanted, spare, ((this.room / 2) * board.height) / board.width);
    return { ...first, y: first.y + tall + 3 * M.GAP, board: tall };
  }

  /** The node that stands for the end of the path. */
  get end() {
    const { path, reached } = this.moment;
    return path[Math.min(path.length - 1, Math.max(this.ys.length - 1, reached))];
  }

  /** What is written above a node. */
  name(node: number) {
    return nameOf(this.record.data.words, node, Math.max(0, this.record.plies[node] - this.ys.length + 1));
  }

  /** How much of its row a node takes. */
  #width(node: number) {
    const { moment, first } = this;
    const { board } = this.record.data;
    const texts = [moment.before, moment.after].map((counts) => countsText(counts, node));
    const name = textWidth(this.name(node), 1);
    if (this.record.plies[node] > 1) {
      const size = moment.path.includes(node) ? M.SPOKEN : 1;
      const gap = this.isSmall ? M.GAP : 3 * M.GAP;
      return Math.max(name, ...texts.map((text) => labelWidth(text, size, this.lines))) + gap;
    }
    const picture = board ? (first.board * board.width) / board.height + 2 * M.GAP : 0;
    return Math.max(name, picture, ...texts.map((text) => labelWidth(text, first.size, first.lines))) + M.GAP;
  }

  /** The candidates that a row holds: those that must be kept, and then the most visited while they fit. */
  #fitting(candidates: number[], room: number) {
    const rank = (node: number) => 2 * Number(this.kept.has(node)) + Number(this.bestLine.includes(node));
    const ranked = candidates.toSorted((a, b) => rank(b) - rank(a) || this.visits[b] - this.visits[a] || a - b);
    const chosen = new Set();
    for (const node of ranked) {
      room -= this.#width(node);
      if (this.kept.has(node) || room >= 0) chosen.add(node);
    }
    return candidates.filter((node) => chosen.has(node));
  }

  #chooseRows() {
    const { record, noted } = this;
    const { path } = this.moment;
    const last = this.ys.length - 1;
    const deep = [...new Set(path.length ? [this.end, ...noted] : noted)].filter((node) => record.plies[node] >= last);
    const isTooDeep = [...path, ...noted].some((node) => record.plies[node] > last);
    const rows: Families[] = [];
    let upper = [0];
    for (let ply = 1; ply <= last; ply++) {
      const below = (above: number) =>
        ply === last && isTooDeep ? deep.filter((node) => record.path(node).includes(above)) : this.#children(above);
      const families: Families = upper.map((above) => [above, below(above)]);
      const candidates = upper.flatMap(below).filter((node) => this.kept.has(node) || this.#isThick(node));
      upper = this.#fitting(candidates, this.room - (path.length && path.length <= ply ? M.TRAIL : 0));
      if (ply === 1 && upper.length < candidates.length) upper = this.#fitting(candidates, this.room - M.MORE);
      rows.push(families.map(([above, family]) => [above, family.filter((node) => upper.includes(node))]));
    }
    return rows;
  }

  /** Give each node of the rows a spot, as near to its place under its parent as its neighbours allow. */
  #place(rows: Families[]) {
    const { record } = this;
    const { path } = this.moment;
    const breadths: Record<number, number> = {};
    const breadthOf = (family: number[]) => sum(family.map((node) => breadths[node]));
    for (const [above, family] of rows.toReversed().flat()) {
      for (const node of family) breadths[node] = Math.max(breadths[node] ?? 0, this.#width(node));
      breadths[above] = breadthOf(family);
    }
    const stretch = Math.min(1.5, this.room / breadths[0]);
    rows.forEach((families, row) => {
      const ply = row + 1;
      const order = families.flatMap(([, family]) => family);
      const room = ply === 1 && order.length < this.#children(0).length ? this.room - M.MORE : this.room;
      const wanted: Record<number, number> = {};
      const aboves: Record<number, number> = {};
      for (const [above, family] of families) {
        let left = this.at(above).x - M.EDGE - (stretch * breadthOf(family)) / 2;
        for (const node of family) {
          const ownPlace = (room * (record.data.indices[node] + 0.5)) / record.data.widths[0];
          wanted[node] = ply === 1 && !record.isExercise ? ownPlace : left + (stretch * breadths[node]) / 2;
          aboves[node] = above;
          left += stretch * breadths[node];
        }
      }
      if (path.length && path.length <= ply) {
        wanted[ROLLOUT] = this.at(this.end).x - M.EDGE;
        const toTheLeft = order.filter((node) => this.at(aboves[node]).x < this.#trailX());
        order.splice(toTheLeft.length, 0, ROLLOUT);
      }
      const widths = order.map((node) => (node === ROLLOUT ? M.TRAIL : this.#width(node)));
      const xs = spread(
        order.map((node) => wanted[node]),
        widths,
        room,
      );
      order.forEach((node, i) => {
        const x = M.EDGE + xs[i];
        const size = this.lit.includes(node) ? M.SPOKEN : 1;
        if (node === ROLLOUT) this.trail.push([x, this.ys[ply]]);
        else if (ply === 1) this.spots.set(node, { ...this.first, x });
        else this.spots.set(node, { x, y: this.ys[ply], above: aboves[node], size, lines: this.lines, board: 0 });
      });
    });
  }

  #trailX() {
    return this.trail.at(-1)?.[0] ?? this.at(this.end).x;
  }
}
