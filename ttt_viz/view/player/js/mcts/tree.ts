/** The shapes of a Monte Carlo tree at one step. The current path is *lit*. It mirrors draw/mcts/tree.py. */

import { CHANCE_NODE, KINDS, MAX_NODE } from "../constants";
import { along, textWidth } from "../marks";
import type { Point, Shape } from "../types";
import type { Spot } from "./layout";
import { halfOf, headOf, Layout, labelWidth, plainSpot, spread } from "./layout";
import { EDGE, FOOT, GAP, LINE, MORE, NAME, SPOKEN, TOP } from "./measures";
import type { Colour } from "./painting";
import { circle, label, line, polygon, rect } from "./painting";
import type { Moment } from "./record";
import { BACK_PROPAGATION } from "./record";
import { countsText, gains, sum } from "./words";

/** The box around a text. */
function box(text: string, spot: Spot, fill: Colour, stroke: string, thickness: number, radius = 0.5) {
  const width = labelWidth(text, spot.size, spot.lines);
  return rect(spot.x - width / 2, spot.y - halfOf(spot), width, 2 * halfOf(spot), fill, stroke, thickness, radius);
}

/** A text in a box, in the colours of the side whose wins it counts. On two lines, it is written as a fraction. */
function boxed(text: string, spot: Spot, side: number, radius = 0.5) {
  const { x, y, size, lines } = spot;
  const [fill, stroke, ink] = side === MAX_NODE ? ["max", "max", "paper"] : ["min_soft", "min", "ink"];
  const around = box(text, spot, fill, stroke, 0.1, radius);
  if (lines === 1) return [around, label(x, y, text, size, ink)];
  const [wins, visits] = text.split("/");
  const reach = labelWidth(text, size, 2) / 2 - 0.3;
  const rule = line(
    [-reach, reach].map((dx) => [x + dx, y]),
    ink,
    0.07,
  );
  return [
    around,
    label(x, y - halfOf(spot) / 2, wins, size, ink),
    rule,
    label(x, y + halfOf(spot) / 2, visits, size, ink),
  ];
}

export class TreePicture {
  /** Everything but the boards, from back to front, in ems. */
  shapes: Shape[] = [];
  data;
  layout;

  constructor(
    public moment: Moment,
    public width: number,
    height: number,
  ) {
    this.data = moment.record.data;
    const strip = Math.max(0, ...Object.values(this.data.notes).map((lines) => lines.length * LINE + 0.6));
    this.layout = new Layout(moment, width, height - strip);
    const { spots, lit } = this.layout;
    const nodes = [...spots.keys()];
    for (const node of nodes) this.#fold(node);
    this.#legend();
    this.#notes(height - strip);
    for (const isLit of [false, true])
      for (const node of nodes) if (node && lit.includes(node) === isLit) this.#edge(node);
    if (moment.rolledOut) this.#rollout();
    for (const node of nodes) this.#node(node);
    if (moment.phase === BACK_PROPAGATION) for (const node of lit) if (spots.has(node)) this.#gain(node);
  }

  #legend() {
    this.data.words.legend.forEach((text, side) => {
      const half = labelWidth(text, 1) / 2 + 0.1;
      this.shapes.push(...boxed(text, plainSpot(side ? this.width - half : half, TOP, 1), side));
    });
  }

  /** A wedge for a node's children that are not shown. The root's are counted. */
  #fold(node: number) {
    const { layout, shapes } = this;
    const [, visits] = this.moment.counts;
    const folded = this.moment.record.children[node].filter(
      (child) => child < visits.length && !layout.spots.has(child),
    );
    if (folded.length && node === 0) {
      const x = this.width - EDGE - MORE / 2;
      shapes.push(label(x, layout.first.y - 0.6, `+${folded.length}`, 1, "muted"));
      shapes.push(label(x, layout.first.y + 0.6, "more", 1, "muted"));
    } else if (folded.length) {
      const spot = layout.at(node);
      const extent = Math.sqrt(sum(folded.map((child) => visits[child])) / Math.max(20, layout.most));
      const reach = Math.min(0.3 + 1.5 * extent, spot.x, this.width - spot.x);
      const drop = Math.min(0.5 + 3.5 * extent, layout.pitch - 2.8, FOOT - halfOf(spot));
      const foot = spot.y + halfOf(spot);
      const corners = [0, reach, -reach].map((dx): Point => [spot.x + dx, dx ? foot + drop : foot]);
      shapes.push(polygon(corners, this.data.sides[folded[0]] === MAX_NODE ? "max_soft" : "min_soft", "faint"));
    }
  }

  /** The edge above a node. It thickens with the node's visits. Dots stand for folded nodes. */
  #edge(node: number) {
    const { layout, shapes } = this;
    const [, visits] = this.moment.counts;
    const lower = layout.at(node);
    const upper = layout.at(lower.above);
    const start: Point = [upper.x, upper.y + halfOf(upper) - 0.2];
    const end: Point = [lower.x, headOf(lower) - NAME];
    const thickness = 0.06 + 0.55 * Math.sqrt((visits[node] ?? 0) / Math.max(40, visits[0]));
    const isLit = layout.lit.includes(node);
    if (isLit) shapes.push(line([start, end], "current", thickness + 0.3));
    if (lower.above !== this.data.parents[node]) {
      shapes.push(...[0.3, 0.6, 0.9].map((share) => circle(...along(start, end, share), 0.13, "ink")));
    } else if (this.data.kinds[lower.above] === CHANCE_NODE) shapes.push(line([start, end], "chance", thickness));
    else shapes.push(line([start, end], isLit ? "ink" : "faint", thickness));
  }

  /** A node with its counts, and what is written around it. */
  #node(node: number) {
    const { moment, layout, shapes } = this;
    const { words, kinds, sides, notes, board } = this.data;
    const spot = layout.at(node);
    const text = countsText(moment.counts, node);
    const name = layout.name(node);
    const isLit = layout.lit.includes(node);
    if (node in notes) shapes.push(box(text, spot, null, "good", 0.8));
    if (name) {
      const y = headOf(spot) - 0.75;
      const width = textWidth(name, 1);
      shapes.push(rect(spot.x - width / 2, y - 0.45, width, 0.95, "paper", null, 0.06, 0.3));
      shapes.push(label(spot.x, y, name, 1, isLit ? "ink" : "muted", "middle", isLit));
    }
    if (board && spot.board) {
      const width = (spot.board * board.width) / board.height + 2 * GAP;
      const frame = rect(spot.x - width / 2, headOf(spot), width, spot.board + 2 * GAP, "paper", "faint", 0.08, 0.3);
      shapes.push(isLit ? { ...frame, stroke: "current", width: 0.25 } : frame);
    }
    if (node in words.utilities && !(isLit && moment.rolledOut))
      shapes.push(label(spot.x, spot.y + halfOf(spot) + 0.65, words.utilities[node], 1, "ink", "middle", true));
    const radius = KINDS[kinds[node]] === "terminal" ? 0 : 0.5;
    if (isLit && (moment.phase === BACK_PROPAGATION || node === layout.lit.at(-1)))
      shapes.push(box(text, spot, null, "current", 0.5, radius));
    shapes.push(...boxed(text, spot, sides[node], radius));
  }

  /** What back-propagation adds to a node's wins. */
  #gain(node: number) {
    const spot = this.layout.at(node);
    const side = this.data.sides[node];
    const gain = gains(this.moment)[side];
    const width = textWidth(gain, 1) + 0.3;
    const shift = node in this.data.words.utilities ? -width / 2 : 0.6;
    const left = Math.max(0, Math.min(spot.x + shift, this.width - width));
    const y = spot.y + halfOf(spot) + 0.55;
    this.shapes.push(rect(left, y - 0.55, width, 1.1, "current_soft", "current", 0.06, 0.3));
    this.shapes.push(label(left + width / 2, y, gain, 1, side === MAX_NODE ? "max" : "min", "middle", true));
  }

  /** A wavy line from the new node down to the rollout's result. */
  #rollout() {
    const [{ words, lengths }, { iteration, node }] = [this.data, this.moment];
    const text = words.table[words.results[iteration]];
    const sway = lengths[iteration] ? 0.3 : 0;
    let { x, y } = this.layout.at(node);
    const points: Point[] = [[x, y]];
    for (const [nextX, nextY] of this.layout.trail) {
      const turns = Math.floor((nextY - y) / 0.4 + 0.51);
      for (let turn = 1; turn <= turns; turn++) {
        const side = points.length % 2 ? sway : -sway;
        points.push([x + ((nextX - x) * turn) / turns + side, y + ((nextY - y) * turn) / turns]);
      }
      [x, y] = [nextX, nextY];
    }
    const half = labelWidth(text, SPOKEN) / 2;
    x = Math.max(half + EDGE, Math.min(this.width - half - EDGE, x));
    const around = box(text, plainSpot(x, y, SPOKEN), "current_soft", "current", 0.12, 0);
    this.shapes.push(line(points, "current", sway ? 0.2 : 0.06), around, label(x, y, text, SPOKEN));
  }

  /** The lecturer's notes, in a strip under the tree. */
  #notes(top: number) {
    const { layout, shapes } = this;
    const { notes } = this.data;
    const nodes = layout.noted.filter((node) => layout.spots.has(node));
    nodes.sort((a, b) => layout.at(a).x - layout.at(b).x || a - b);
    const widths = nodes.map((node) => Math.max(...notes[node].map((text) => textWidth(text, 1))) + 0.8);
    const wanted = nodes.map((node) => layout.at(node).x);
    spread(wanted, widths, this.width).forEach((x, i) => {
      const [lines, wide, spot] = [notes[nodes[i]], widths[i], layout.at(nodes[i])];
      const pin: Point = [spot.x, spot.y];
      shapes.push(line([[x, top], pin], "good", 0.1));
      shapes.push(rect(x - wide / 2 + 0.2, top, wide - 0.4, lines.length * LINE + 0.4, "paper", "good", 0.1, 0.3));
      shapes.push(...lines.map((text, n) => label(x, top + 0.2 + (n + 0.5) * LINE, text, 1, "good")));
    });
  }
}
