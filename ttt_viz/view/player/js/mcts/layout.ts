/**
 * Where the nodes of a Monte Carlo tree stand. Each ply is a row. Much visited nodes get a label, less visited ones a
 * dot, and the rest are left out. Lengths are in ems. This mirrors draw/mcts/layout.py, which explains the measures.
 */

import { textWidth } from "../marks";
import type { Point } from "../types";
import {
  DOT,
  FOOT,
  GAP,
  LEAST_PITCH,
  MOST_PITCH,
  NAMED_PITCH,
  PADDING,
  RARE_FOR_DOT,
  RARE_FOR_LABEL,
  SMALL_TREE,
  SPOKEN,
  TOP,
  TRAIL,
} from "./measures";
import type { Moment } from "./record";
import type { Spot } from "./types";
import { countsText, gains, sum } from "./words";

/** The width of the box around a node's counts. */
export function labelWidth(text: string, size: number) {
  return Math.max(1.8, textWidth(text, size) + PADDING);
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

/**
 * The height of each row, and whether it has room for labels and for the names of moves.
 * @param focus The ply that must have labels if not all can.
 */
function rowsOf(plies: number, focus: number, height: number, top: number) {
  const room = height - top - FOOT;
  const first = Math.max(NAMED_PITCH, Math.min(MOST_PITCH, room / Math.max(1, plies)));
  const [rest, others] = [Math.max(0, room - first), Math.max(1, plies - 1)];
  const labelled = rest >= LEAST_PITCH * others ? others : Math.floor((0.85 * rest) / LEAST_PITCH);
  const pitch = labelled === others ? Math.min(MOST_PITCH, rest / others) : LEAST_PITCH;
  const start = Math.max(2, Math.min(focus - labelled + 1, plies - labelled + 1));
  const rows = [top, top + first].map((y) => ({ y, hasLabels: true, named: true }));
  for (let ply = 2; ply <= plies; ply++) {
    const hasLabels = start <= ply && ply < start + labelled;
    const gap = hasLabels ? pitch : (rest - labelled * pitch) / (others - labelled);
    rows.push({ y: rows[ply - 1].y + gap, hasLabels, named: hasLabels && pitch >= NAMED_PITCH });
  }
  return rows.slice(0, plies + 1);
}

/** The spot of each node that is drawn, and the points of the rollout's trail. */
export function layOut(moment: Moment, width: number, height: number) {
  const [{ record, path }, visits] = [moment, moment.after[1]];
  const { words, notes } = record.data;
  const noted = Object.keys(notes).filter((node) => Number(node) < visits.length);
  const [onPath, leaf] = [new Set(path), path[path.length - 1]];
  const kept = new Set([...path, ...noted.flatMap((node) => record.path(Number(node)))]);
  const total = record.isExercise || visits.length <= SMALL_TREE ? 0 : visits[0];
  const weights = record.isExercise ? leavesBelow(moment) : visits;
  const badge = path.length ? Math.max(...gains(moment).map((gain) => textWidth(gain, 1))) + GAP : 0;
  const slot = (node: number, named: boolean): number => {
    const size = onPath.has(node) ? SPOKEN : 1;
    const texts = [moment.before, moment.after].map((each) => labelWidth(countsText(each, node), size));
    const counts = Math.max(...texts) + (onPath.has(node) ? badge : 0);
    return Math.max(counts, named ? textWidth(words.labels[node], size) : 0) + GAP;
  };

  const top = TOP + (words.labels[0] ? 1.3 : 0);
  const rows = rowsOf(record.depths[visits.length - 1], moment.reached, height, top);
  const spots: Map<number, Spot> = new Map([[0, { x: width / 2, y: top, labelled: true, named: true, common: true }]]);
  const trail: Point[] = [];
  const shares: Record<number, Point> = { 0: [0, width] };
  let row = [0];
  for (let ply = 1; ply < rows.length; ply++) {
    const [{ y, hasLabels, named }, hasTrail] = [rows[ply], path.length > 0 && path.length <= ply];
    const candidates = row.flatMap((parent) => shareOut(moment, parent, weights, shares));
    let room = width - (hasTrail ? TRAIL : 0);
    const widths: Record<number, number> = {};
    const isCommon = (node: number) => ply === 1 || visits[node] * RARE_FOR_LABEL >= total;
    const ranked = candidates.toSorted((a, b) => +kept.has(b) - +kept.has(a) || visits[b] - visits[a] || a - b);
    ranked.forEach((node, rank) => {
      const forDots = Math.min(width / 4, DOT * (ranked.length - rank - 1));
      if (hasLabels && (kept.has(node) || (isCommon(node) && slot(node, named) <= room - forDots)))
        widths[node] = slot(node, named);
      else if (kept.has(node) || (room >= DOT && (ply === 1 || visits[node] * RARE_FOR_DOT >= total)))
        widths[node] = DOT;
      room -= widths[node] ?? 0;
    });
    row = candidates.filter((node) => node in widths);
    const things = row.map((node) => [sum(shares[node]) / 2, widths[node], node]);
    if (hasTrail) things.push([sum(shares[leaf]) / 2, TRAIL, -1]);
    if (hasTrail) things.sort((a, b) => a[0] - b[0]);
    const [wanted, sizes] = [0, 1].map((i) => things.map((thing) => thing[i]));
    spread(wanted, sizes, width).forEach((x, i) => {
      const [, own, node] = things[i];
      const shift = own > DOT && onPath.has(node) ? badge / 2 : 0;
      if (node < 0) trail.push([x, y]);
      else spots.set(node, { x: x - shift, y, labelled: own > DOT, named, common: isCommon(node) });
    });
  }
  if (path.length) trail.push([trail.at(-1)?.[0] ?? spots.get(leaf)?.x ?? 0, rows[rows.length - 1].y + FOOT - 0.9]);
  return { spots, trail };
}

/** Divide a parent's share of the width among its children, by their weights. Returns the children. */
function shareOut({ record }: Moment, parent: number, weights: number[], shares: Record<number, Point>) {
  const [[left, right], { widths, indices }] = [shares[parent], record.data];
  const children = record.children[parent].filter((child) => child < weights.length);
  const unit = (right - left) / Math.max(1, sum(children.map((child) => weights[child] - 1)) + widths[parent]);
  let extra = 0;
  for (const child of children) {
    const start = left + (indices[child] + extra) * unit;
    shares[child] = [start, start + weights[child] * unit];
    extra += weights[child] - 1;
  }
  return children;
}

/** For each node, how many leaves its subtree has. */
function leavesBelow({ record, after }: Moment) {
  const below = after[1].map(() => 0);
  for (let node = below.length - 1; node > 0; node--) {
    below[node] ||= 1;
    below[record.data.parents[node]] += below[node];
  }
  return below;
}
