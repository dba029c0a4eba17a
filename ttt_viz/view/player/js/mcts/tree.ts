/** The shapes of a Monte Carlo tree at one step. The current path is *lit*. It mirrors draw/mcts/tree.py. */

import { CHANCE_NODE, KINDS, MAX_NODE } from "../constants";
import { textWidth } from "../marks";
import type { Point, Shape } from "../types";
import { labelWidth, layOut, spread } from "./layout";
import { GAP, HALF, LINE, SPOKEN, TOP } from "./measures";
import { circle, label, line, polygon, rect } from "./painting";
import type { Moment } from "./record";
import { ANSWER, BACK_PROPAGATION } from "./record";
import type { Spot } from "./types";
import { countsText, gains } from "./words";

export class TreePicture {
  /** From back to front, in ems. */
  shapes: Shape[] = [];
  spots: Record<number, Spot> = {};
  data;
  trail;
  lit;

  constructor(
    public moment: Moment,
    public width: number,
    height: number,
  ) {
    const { record, path } = moment;
    const { notes, sides } = record.data;
    const strip = Math.max(0, ...Object.values(notes).map((lines) => lines.length * LINE + 0.6));
    const layout = layOut(moment, width, height - strip);
    const best = moment.phase === ANSWER && record.path(record.mostVisited(moment.counts) ?? 0);
    this.data = record.data;
    this.trail = layout.trail;
    this.lit = new Set(best || path.slice(0, moment.reached + 1));
    const nodes = [...layout.spots.keys()].filter((node) => node < moment.size);
    for (const [node, spot] of layout.spots) {
      const labelled = spot.labelled && (spot.common || this.lit.has(node) || node in notes);
      if (node < moment.size) this.spots[node] = { ...spot, labelled };
    }
    const parents = new Set(nodes.map((node) => this.data.parents[node]));
    this.#legend();
    this.#pins(height - strip);
    for (const lit of [false, true]) for (const node of nodes) if (node && this.lit.has(node) === lit) this.#edge(node);
    if (moment.rolledOut) this.#rollout();
    for (const node of nodes) {
      const [{ x, y, labelled }, isMax] = [this.spots[node], sides[node] === MAX_NODE];
      const radius = this.lit.has(node) ? 0.26 : 0.16;
      if (!labelled) this.shapes.push(circle(x, y, radius, isMax ? "max" : "paper", isMax ? "max" : "min", 0.07));
    }
    for (const node of nodes) if (this.spots[node].labelled) this.#node(node, !parents.has(node));
  }

  /** The size of a node's writing, in ems. */
  #size(node: number) {
    return this.lit.has(node) && this.moment.path.length ? SPOKEN : 1;
  }

  /** A box with text in it, in the colours of the side whose wins it counts. */
  #label(text: string, [x, y]: Point, size: number, side: number, radius: number) {
    const width = labelWidth(text, size);
    const [fill, stroke, ink] = side === MAX_NODE ? ["max", "max", "paper"] : ["min_soft", "min", "ink"];
    const box = rect(x - width / 2, y - HALF * size, width, 2 * HALF * size, fill, stroke, 0.1, radius);
    return [box, label(x, y, text, size, ink)];
  }

  #legend() {
    const { words } = this.data;
    words.legend.forEach((text, side) => {
      const half = labelWidth(text, 1) / 2 + 0.1;
      this.shapes.push(...this.#label(text, [side ? this.width - half : half, TOP], 1, side, 0.5));
    });
  }

  /** The edge above a node. It thickens with the node's visits. */
  #edge(node: number) {
    const [{ parents, kinds }, visits, lit] = [this.data, this.moment.counts[1], this.lit.has(node)];
    const [upper, lower, inset] = [this.spots[parents[node]], this.spots[node], HALF - 0.2];
    const ends: Point[] = [
      [upper.x, upper.y + inset * this.#size(parents[node]) * +upper.labelled],
      [lower.x, lower.y - (inset + 1.5 * +lower.named) * this.#size(node) * +lower.labelled],
    ];
    const thickness = 0.04 + 0.55 * Math.sqrt((visits[node] ?? 0) / Math.max(40, visits[0]));
    if (lit) this.shapes.push(line(ends, "current", thickness + 0.3));
    this.shapes.push(line(ends, kinds[parents[node]] === CHANCE_NODE ? "chance" : lit ? "ink" : "faint", thickness));
  }

  /**
   * A labelled node: its move, its counts, and what the iteration adds to them.
   * @param last Whether none of its children is drawn.
   */
  #node(node: number, last: boolean) {
    const [{ moment, shapes }, { x, y, named }, size] = [this, this.spots[node], this.#size(node)];
    const [{ words, kinds, sides }, lit] = [this.data, this.lit.has(node)];
    const text = countsText(moment.counts, node);
    const name = words.labels[node];
    if (node in this.data.notes)
      shapes.push({ ...this.#label(text, [x, y], size, MAX_NODE, 0.5)[0], fill: null, stroke: "good", width: 0.8 });
    if (named && name) {
      const [above, wide] = [y - (HALF + 0.6) * size, textWidth(name, size)];
      shapes.push(rect(x - wide / 2, above - 0.45 * size, wide, 0.95 * size, "paper", null, 0.06, 0.3));
      shapes.push(label(x, above, name, size, lit ? "ink" : "muted", "middle", lit));
    }
    const foot = y + HALF * size;
    if (last && moment.record.children[node].some((child) => child < moment.size)) {
      const corners = [0, 0.45, -0.45].map((dx) => [x + dx, dx ? foot + 0.5 : foot] as Point);
      shapes.push(polygon(corners, "faint"));
    }
    if (named && node in words.utilities && !(lit && moment.rolledOut))
      shapes.push(label(x, foot + 0.65, words.utilities[node], 1, "ink", "middle", true));
    const [box, counts] = this.#label(text, [x, y], size, sides[node], KINDS[kinds[node]] === "terminal" ? 0 : 0.5);
    const updated = lit && moment.phase === BACK_PROPAGATION;
    if (updated || (lit && node === moment.node)) shapes.push({ ...box, fill: null, stroke: "current", width: 0.5 });
    shapes.push(box, counts);
    if (!updated) return;
    const gain = gains(moment)[sides[node]];
    const [left, wide] = [x + labelWidth(text, size) / 2 + GAP, textWidth(gain, 1)];
    shapes.push(rect(left, y - 0.55, wide, 1.1, "current_soft", null, 0.06, 0.3));
    shapes.push(label(left + wide / 2, y, gain, 1, sides[node] === MAX_NODE ? "max" : "min", "middle", true));
  }

  /** A wavy line from the new node down to the rollout's result. */
  #rollout() {
    const [{ words, lengths }, { iteration, node }] = [this.data, this.moment];
    const text = words.table[words.results[iteration]];
    const sway = lengths[iteration] ? 0.3 : 0;
    let { x, y } = this.spots[node];
    const points: Point[] = [[x, y]];
    for (const [nextX, nextY] of this.trail) {
      const turns = Math.floor((nextY - y) / 0.4 + 0.51);
      for (let turn = 1; turn <= turns; turn++) {
        const side = points.length % 2 ? sway : -sway;
        points.push([x + ((nextX - x) * turn) / turns + side, y + ((nextY - y) * turn) / turns]);
      }
      [x, y] = [nextX, nextY];
    }
    const half = labelWidth(text, SPOKEN) / 2;
    x = Math.max(half + 0.1, Math.min(this.width - half - 0.1, x));
    const box = rect(x - half, y - HALF * SPOKEN, 2 * half, 2 * HALF * SPOKEN, "current_soft", "current", 0.12);
    this.shapes.push(line(points, "current", sway ? 0.2 : 0.06), box, label(x, y, text, SPOKEN));
  }

  /** The lecturer's notes, in a strip under the tree. */
  #pins(top: number) {
    const [{ notes }, { spots, shapes }] = [this.data, this];
    const nodes = Object.keys(notes)
      .map(Number)
      .filter((node) => node in spots)
      .sort((a, b) => spots[a].x - spots[b].x || a - b);
    const widths = nodes.map((node) => Math.max(...notes[node].map((text) => textWidth(text, 1))) + 0.8);
    const wanted = nodes.map((node) => spots[node].x);
    spread(wanted, widths, this.width).forEach((x, i) => {
      const [lines, wide, spot] = [notes[nodes[i]], widths[i], spots[nodes[i]]];
      const pin: Point = [spot.x, spot.y];
      shapes.push(line([[x, top], pin], "good", 0.1));
      shapes.push(rect(x - wide / 2 + 0.2, top, wide - 0.4, lines.length * LINE + 0.4, "paper", "good", 0.1, 0.3));
      shapes.push(...lines.map((text, n) => label(x, top + 0.2 + (n + 0.5) * LINE, text, 1, "good")));
    });
  }
}
