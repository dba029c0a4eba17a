/** How things stand at one event, as in record/snapshot.py. */

import { boundOf, eventOf, label } from "./codes";
import {
  CACHE_HIT,
  CHANCE_NODE,
  CHOICE_KINDS,
  CUTOFF,
  DROP,
  ENTER,
  IMPROVE,
  INNER_KINDS,
  LOWER,
  MAX_NODE,
  NARROW_ALPHA,
  NARROW_BETA,
  UNKNOWN,
  UPPER,
} from "./constants";
import type { SearchRecord } from "./record";
import type { NodeProgress } from "./types";

export class Snapshot {
  #progress: Map<number, NodeProgress> = new Map();
  code;
  event;
  value;
  node;
  path;
  /** How many plies up the bound behind this cutoff was set, or 0. */
  causeUp;
  /** The node that filled the cache for this hit, or -1. */
  source;
  blamed;

  constructor(
    public record: SearchRecord,
    public at: number,
  ) {
    this.code = record.codes[at];
    this.event = eventOf(this.code);
    this.value = record.text("values", at);
    this.node = record.nodeAt[at];
    this.path = record.lineage(this.node);
    this.causeUp = this.event === CUTOFF ? (record.columns.causes?.[this.node] ?? 0) : 0;
    this.source = this.event === CACHE_HIT ? (record.columns.sources?.[this.node] ?? 0) - 1 : -1;
    this.blamed = this.causeUp ? this.path[this.path.length - 1 - this.causeUp] : this.source;
    if (this.event === ENTER && record.is("researches", this.node)) {
      this.blamed = record.children(record.parents[this.node])[record.indexOf(this.node) - 1];
    }
  }

  /** The deepest node on the path that has moves to try: the one whose function is running. */
  caller() {
    return this.path.findLast((node) => INNER_KINDS.includes(this.record.kinds[node]));
  }

  status(node: number) {
    if (node === this.node) return "current";
    if (this.record.opens[node] > this.at) return "unvisited";
    return this.record.closes[node] <= this.at ? "finished" : "active";
  }

  /** Whether the search has entered a node by now. Null is one that it never enters. */
  hasReached(node: number | null) {
    return node !== null && this.record.opens[node] <= this.at;
  }

  /** The nodes that a node's own cutoff or cache hit has saved by now. */
  saved(node: number) {
    return this.record.closes[node] <= this.at || this.progress(node).cut ? this.record.saved(node) : 0;
  }

  /** The nodes that have been searched, and those that have been saved, from a node down. */
  work(node: number): { searched: number; saved: number } {
    const { record } = this;
    if (!this.hasReached(node)) return { searched: 0, saved: 0 };
    if (record.closes[node] <= this.at) return { searched: record.size(node), saved: record.savedIn(node) };
    const sum = { searched: 1, saved: this.saved(node) };
    for (const child of record.children(node)) {
      const { searched, saved } = this.work(child);
      sum.searched += searched;
      sum.saved += saved;
    }
    return sum;
  }

  /** Whether a node is a re-search that has not been decided on yet. */
  isHidden(node: number) {
    return this.record.is("researches", node) && this.at < this.record.opens[node] - 1;
  }

  /** The status, at this step, of a move that the search never follows. */
  skippedStatus(parent: number, index: number) {
    const now = this.progress(parent);
    if (index >= this.record.moveLabels(parent).length - this.record.dropped(parent)) {
      return now.dropped ? "dropped" : "unvisited";
    }
    return now.cut ? "pruned" : "unvisited";
  }

  progress(node: number) {
    const now = this.#progress.get(node) ?? this.#apply(node);
    this.#progress.set(node, now);
    return now;
  }

  /** Apply the node's own events so far, leaping over those of its children. */
  #apply(node: number) {
    const record = this.record;
    const [alpha, beta] = [record.text("alphas", node), record.text("betas", node)];
    const now: NodeProgress = {
      node,
      alpha,
      beta,
      old: [[], []],
      v: UNKNOWN,
      previous: UNKNOWN,
      label: "",
      bound: null,
      best: null,
      child: null,
      cut: false,
      dropped: false,
      interval: record.interval(record.opens[node]),
    };
    for (let at = record.opens[node] + 1; at <= Math.min(this.at, record.closes[node]); at++) {
      const [code, value] = [record.codes[at], record.text("values", at)];
      const event = eventOf(code);
      if (event === ENTER) {
        now.child = record.nodeAt[at];
        at = record.closes[now.child];
      } else if (event === IMPROVE) {
        [now.previous, now.v, now.interval] = [now.v, value, record.interval(at)];
        if (record.kinds[node] !== CHANCE_NODE) {
          [now.label, now.bound, now.best] = [label(value, boundOf(code)), boundOf(code), now.child];
        }
      } else if (event === NARROW_ALPHA) {
        now.old[0].push(now.alpha);
        now.alpha = value;
      } else if (event === NARROW_BETA) {
        now.old[1].push(now.beta);
        now.beta = value;
      } else if (event === DROP) {
        now.dropped = true;
      } else if (event === CUTOFF || at === record.closes[node]) {
        now.cut ||= event === CUTOFF;
        // A fail-hard node may return something other than its v.
        if (!(record.head.tags.includes("fail_hard") && CHOICE_KINDS.includes(record.kinds[node]))) now.v = value;
        [now.label, now.bound] = [label(value, boundOf(code)), boundOf(code)];
        now.best = record.head.proofs[node] ?? now.best;
      }
    }
    const wrongSide = (record.kinds[node] === MAX_NODE) !== record.is("negated", now.best ?? -1) ? UPPER : LOWER;
    const mustProve = !record.head.tags.includes("watched") && !record.head.tags.includes("guessing");
    if (now.best !== null && mustProve && record.bound(now.best) === wrongSide) now.best = null;
    return now;
  }
}
