/**
 * The events that Python produced, indexed so that any of them can be reached at once.
 *
 * `at` is an index into the events on this page. It is the same as Python's step, unless deep plies
 * were folded to keep the page small.
 */

import { boundOf, eventOf, firstWhere } from "./codes";
import { CACHE_HIT, CHANCE_NODE, CUTOFF, ENTER, LEAF, MAX_NODE, RETURN, UNKNOWN, UNPROVEN } from "./constants";
import type { Column, Counts, Head } from "./types";

const BLOCK = 128; // The counts are stored once for this many events.

export class SearchRecord {
  head;
  columns;
  codes;
  kinds;
  length;
  phrases;
  /** Whether any edge has a move or a probability written on it. */
  hasEdgeLabels;
  rightToLeft;
  nodeAt;
  parents;
  opens;
  closes;
  ends;
  roots: number[] = [];
  blocks: (Counts & { step: number })[] = [];
  plies = 0;
  /** For each node, what the nodes before it save. */
  #savedBefore;

  constructor({ head, columns }: { head: Head; columns: Record<string, Column> }) {
    this.head = head;
    this.columns = columns;
    this.codes = columns.codes;
    this.kinds = columns.kinds;
    this.length = this.codes.length;
    this.phrases = new Map(head.phrases);
    this.hasEdgeLabels = head.labelLists.some((labels) => labels.some(Boolean)) || this.kinds.includes(CHANCE_NODE);
    this.rightToLeft = head.tags.includes("right_to_left");
    const nodes = this.kinds.length;
    this.nodeAt = new Uint32Array(this.length);
    this.parents = new Int32Array(nodes);
    this.opens = new Uint32Array(nodes);
    this.closes = new Uint32Array(nodes).fill(this.length);
    this.ends = new Uint32Array(nodes).fill(nodes);
    this.#savedBefore = new Float64Array(columns.saved ? nodes + 1 : 0);
    columns.saved?.forEach((saved, node) => {
      this.#savedBefore[node + 1] = this.#savedBefore[node] + saved;
    });
    this.#index();
  }

  /** Go through the events once, to find each node's parent, first event and last event. */
  #index() {
    const counts = { step: -1, nodes: 0, leaves: 0, cutoffs: 0, hits: 0 };
    let [node, next, ply] = [-1, 0, -1];
    for (let at = 0; at < this.length; at++) {
      if (at % BLOCK === 0) this.blocks.push({ ...counts });
      const event = eventOf(this.codes[at]);
      if (event === ENTER) {
        if (node < 0) this.roots.push(next);
        this.parents[next] = node;
        this.opens[next] = at;
        node = next++;
        if (++ply > this.plies) this.plies = ply;
      }
      this.nodeAt[at] = node < 0 ? this.roots[this.roots.length - 1] : node;
      this.#count(counts, at);
      if (event === LEAF || event === CACHE_HIT || event === RETURN) {
        this.closes[node] = at;
        this.ends[node] = next;
        node = this.parents[node];
        ply--;
      }
    }
  }

  /** Add one event to the counts, with whatever was folded away just before it. */
  #count(counts: Counts & { step: number }, at: number) {
    const event = eventOf(this.codes[at]);
    counts.step++;
    if (event === ENTER) counts.nodes++;
    else if (event === LEAF) counts.leaves++;
    else if (event === CUTOFF) counts.cutoffs++;
    else if (event === CACHE_HIT) counts.hits++;
    if (this.head.foldedAt !== null && at > 0 && eventOf(this.codes[at - 1]) === ENTER) {
      const [node, columns] = [this.nodeAt[at - 1], this.columns];
      counts.step += columns.hiddenSteps[node];
      counts.nodes += columns.hiddenNodes[node];
      counts.leaves += columns.hiddenLeaves[node];
      counts.cutoffs += columns.hiddenCutoffs[node];
      counts.hits += columns.hiddenHits[node];
    }
  }

  counts(at: number) {
    const counts = { ...this.blocks[Math.floor(at / BLOCK)] };
    for (let i = at - (at % BLOCK); i <= at; i++) this.#count(counts, i);
    return counts;
  }

  /** Python's step for an event on this page. */
  stepOf(at: number) {
    return this.head.foldedAt === null ? at : this.counts(at).step;
  }

  /** The last event on this page that is not after Python's step. */
  atStep(step: number) {
    return this.head.foldedAt === null ? step : firstWhere(this.length, (at) => this.stepOf(at) > step) - 1;
  }

  /** The event that finishes a node, or the last event if none does. */
  closing(node: number) {
    return Math.min(this.closes[node], this.length - 1);
  }

  /** How many nodes the subtree holds. */
  size(node: number) {
    if (this.head.foldedAt === null) return this.ends[node] - node;
    return this.counts(this.closing(node)).nodes - this.counts(this.opens[node]).nodes + 1;
  }

  /** The nodes that this node's cutoff or cache hit saves, or 0 if they were not counted. */
  saved(node: number) {
    return this.columns.saved?.[node] ?? 0;
  }

  /** The nodes that are saved in a node's whole subtree, if they and the searched ones add up to minimax's. */
  savedIn(node: number) {
    return this.head.mapped ? this.#savedBefore[this.ends[node]] - this.#savedBefore[node] : 0;
  }

  /** The events of the cutoffs that save the most, the biggest first, in the iteration that gives the answer. */
  cutoffsByPrice(most: number) {
    const price = (at: number) => this.saved(this.nodeAt[at]);
    const priced = [];
    const root = this.roots[this.head.answerRoot];
    for (let at = this.opens[root]; at < this.closing(root); at++) {
      if (eventOf(this.codes[at]) === CUTOFF && price(at)) priced.push(at);
    }
    return priced.sort((a, b) => price(b) - price(a)).slice(0, most);
  }

  isFolded(node: number) {
    return this.columns.hiddenNodes?.[node] > 0;
  }

  children(node: number) {
    const children = [];
    for (let child = node + 1; child < this.ends[node]; child = this.ends[child]) children.push(child);
    return children;
  }

  /** The nodes from a root down to this one. */
  lineage(node: number) {
    const nodes = [];
    for (let above = node; above >= 0; above = this.parents[above]) nodes.unshift(above);
    return nodes;
  }

  /** Which of its parent's children a node is. */
  indexOf(node: number) {
    return this.children(this.parents[node]).indexOf(node);
  }

  /** Which of its parent's moves in the picture leads to a node, from the left. A re-search is no new move. */
  moveNumber(node: number) {
    const children = this.children(this.parents[node]);
    const tried = children.filter((child) => !this.is("researches", child));
    const number = tried.filter((child) => child <= node).length;
    const skipped = this.moveLabels(this.parents[node]).length - children.length;
    return this.rightToLeft ? tried.length + skipped + 1 - number : number;
  }

  /** Whether the mover at a player's node wants the largest value. In negamax's signs, MIN does too. */
  maximises(node: number) {
    return this.kinds[node] === MAX_NODE || this.is("negated", node);
  }

  /** Whether a node is marked in one of the columns of yes and no. See payload.py. */
  is(column: "negated" | "probes" | "researches" | "standing" | "unexplained", node: number) {
    return this.columns[column]?.[node] === 1;
  }

  info(node: number) {
    return this.head.infos[this.columns.infos[node]];
  }

  /** The labels of a node's moves: those searched, then those not. */
  moveLabels(node: number) {
    return this.head.labelLists[this.columns.labelLists[node]];
  }

  dropped(node: number) {
    return this.columns.dropped?.[node] ?? 0;
  }

  /** The text that a column holds for a node or an event. */
  text(column: string, index: number) {
    return column in this.columns ? this.head.texts[this.columns[column][index]] : UNKNOWN;
  }

  interval(at: number) {
    return this.text("lows", at) === UNKNOWN ? null : [this.text("lows", at), this.text("highs", at)];
  }

  returned(node: number) {
    return this.closes[node] < this.length ? this.text("values", this.closes[node]) : UNKNOWN;
  }

  bound(node: number) {
    return this.closes[node] < this.length ? boundOf(this.codes[this.closes[node]]) : UNPROVEN;
  }

  /** The first cutoff after an event, or null. */
  nextCutoff(at: number) {
    for (let i = at + 1; i < this.length; i++) if (eventOf(this.codes[i]) === CUTOFF) return i;
    return null;
  }

  /** The end of the subtree that has just been entered, or is about to be. */
  over(at: number) {
    const entering = [at, at + 1].find((i) => i < this.length && eventOf(this.codes[i]) === ENTER);
    if (entering === undefined) return Math.min(at + 1, this.length - 1);
    // Stepping over the root would skip the whole search: step over its first child.
    const node = this.nodeAt[entering];
    const skipsAll = this.parents[node] < 0 && this.ends[node] > node + 1 && !this.head.tags.includes("deepening");
    return this.closing(skipsAll ? node + 1 : node);
  }

  /** The end of the innermost node that is being searched, leaves apart. */
  out(at: number) {
    const open = this.lineage(this.nodeAt[at]).filter((node) => this.closes[node] > at && this.moveLabels(node).length);
    return open.length ? this.closing(open[open.length - 1]) : Math.min(at + 1, this.length - 1);
  }
}
