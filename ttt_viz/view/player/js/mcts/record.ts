/** The counts of a Monte Carlo tree search at any step, as in record/mcts.py. Every choice is Python's. */

import { CHANCE_NODE, MAX_NODE } from "../constants";
import type { Counts, Data } from "./types";

export const START = 0;
export const SELECTION = 1;
export const EXPANSION = 2;
export const SIMULATION = 3;
export const BACK_PROPAGATION = 4;
export const ANSWER = 5;

export class MCTSRecord {
  /** The last counts that were worked out, after how many iterations. */
  #known: [number, Counts];
  isExercise;
  children: number[][];
  plies = [0];
  /** The depth of the tree, once it has each node. */
  depths = [0];
  sizes;
  starts = [1];
  last;

  constructor(public data: Data) {
    const { parents, indices, leaves, given } = data;
    this.#known = [0, given];
    this.isExercise = given[1].length > 1;
    this.children = parents.map(() => []);
    for (let node = 1; node < parents.length; node++) {
      this.children[parents[node]].push(node);
      this.plies.push(this.plies[parents[node]] + 1);
      this.depths.push(Math.max(this.depths[node - 1], this.plies[node]));
    }
    for (const children of this.children) children.sort((a, b) => indices[a] - indices[b]);
    this.sizes = [given[1].length];
    leaves.forEach((leaf, iteration) => {
      this.sizes.push(Math.max(this.sizes[iteration], leaf + 1));
      this.starts.push(this.starts[iteration] + Math.max(1, this.choices(iteration)) + 3);
    });
    this.last = this.starts[leaves.length];
  }

  /** How many children an iteration selects on its way down. */
  choices(iteration: number) {
    return this.plies[this.data.leaves[iteration]] - (this.sizes[iteration + 1] - this.sizes[iteration]);
  }

  path(node: number) {
    const path = [];
    for (let above = node; above >= 0; above = this.data.parents[above]) path.push(above);
    return path.reverse();
  }

  /** The counts after `done` iterations, added up from those after fewer. */
  countsFrom(done: number, [first, start]: [number, Counts]): Counts {
    const { parents, sides, leaves, utilities, bounds } = this.data;
    const [wins, visits] = start.map((column) => column.concat(Array(this.sizes[done] - column.length).fill(0)));
    for (let iteration = first; iteration < done; iteration++) {
      const result = (utilities[iteration] - bounds[0]) / (bounds[1] - bounds[0]);
      for (let node = leaves[iteration]; node >= 0; node = parents[node]) {
        wins[node] += sides[node] === MAX_NODE ? result : 1 - result;
        visits[node]++;
      }
    }
    return [wins, visits];
  }

  counts(done: number) {
    this.#known = [done, this.countsFrom(done, this.#known[0] <= done ? this.#known : [0, this.data.given])];
    return this.#known[1];
  }

  ucb1Terms(node: number, [wins, visits]: Counts) {
    const { exploration, parents } = this.data;
    return [wins[node] / visits[node], exploration * Math.sqrt(Math.log(visits[parents[node]]) / visits[node])];
  }

  /** The child that a player would choose at a node. Of several, it is the first with the most wins. */
  mostVisited(node: number, [wins, visits]: Counts): number | null {
    const known = this.children[node].filter((child) => child < visits.length);
    if (!known.length || this.data.kinds[node] === CHANCE_NODE) return null;
    return known.reduce((best, child) => {
      const lead = visits[child] - visits[best] || wins[child] - wins[best];
      return lead > 0 ? child : best;
    });
  }
}

/** How the search stands at one step: its phase, the path so far, and the counts before and after the iteration. */
export class Moment {
  iteration;
  path;
  phase;
  reached;
  node;
  choice;
  before;
  after;
  counts;
  size;
  rolledOut;
  /** The node whose moves are compared, its visited children, and the one of those that the step is about. */
  fork;
  branches;
  taken;

  constructor(
    public record: MCTSRecord,
    step: number,
  ) {
    const { starts, last, data } = record;
    const iteration = Math.max(
      0,
      starts.findLastIndex((start) => start <= step),
    );
    const between = step === 0 || step === last;
    this.iteration = iteration;
    this.path = between ? [] : record.path(data.leaves[iteration]);
    this.phase = step ? ANSWER : START;
    if (!between) this.phase = Math.max(SELECTION, BACK_PROPAGATION + step + 1 - starts[iteration + 1]);
    const selecting = this.phase === SELECTION;
    this.reached = selecting ? Math.min(step - starts[iteration] + 1, record.choices(iteration)) : this.path.length - 1;
    this.node = this.path[this.reached] ?? 0;
    this.choice = selecting && this.reached > 0 ? this.node : null;
    this.before = record.counts(iteration);
    this.after = between ? this.before : record.countsFrom(iteration + 1, [iteration, this.before]);
    this.counts = this.phase === BACK_PROPAGATION ? this.after : this.before;
    this.size = (this.phase >= EXPANSION ? this.after : this.before)[1].length;
    this.rolledOut = this.phase === SIMULATION || this.phase === BACK_PROPAGATION;
    this.fork = this.choice === null ? 0 : data.parents[this.choice];
    this.branches = record.children[this.fork].filter((child) => child < this.counts[1].length);
    this.taken = this.choice;
    if (this.phase === BACK_PROPAGATION) this.taken = this.path.at(1) ?? null;
    if (this.phase === ANSWER) this.taken = record.mostVisited(0, this.counts);
  }
}
