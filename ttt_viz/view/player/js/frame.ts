/**
 * All that a view is to show at one step: how each branch of the tree looks, and how much work lies below it.
 *
 * In a *nested* comparison one search, the *part*, enters only some of the nodes of the other, the *whole*. The tree is
 * then the whole's. draw/nested.py does the same for still pictures.
 */

import type { Branch } from "./branch";
import { CHANCE_NODE, ENTER, RULE_NODE } from "./constants";
import { count, grouped } from "./dom";
import { lookOf } from "./looks";
import type { Snapshot } from "./snapshot";
import type { Look } from "./types";

export class Frame {
  /** The search whose windows and savings are shown. */
  own;
  /** The search that the caption is about. */
  speaker;
  current;

  /** @param partWaits Whether only the whole has come to this step. */
  constructor(
    public root: Branch,
    public whole: Snapshot,
    public part: Snapshot | null = null,
    public partWaits = false,
  ) {
    this.own = part ?? whole;
    this.speaker = partWaits ? whole : this.own;
    this.current = this.branchOf(this.speaker.node);
  }

  /** The branch of a node of the speaker's record. */
  branchOf(node: number) {
    const numberOf = (branch: Branch) => (this.speaker === this.whole ? branch.node : branch.twin);
    const [, ...line] = this.speaker.record.lineage(node);
    return line.reduce((above, next) => above.children.find((child) => numberOf(child) === next) ?? above, this.root);
  }

  /** A branch's node in the record of `own`, or null if that search never enters it. */
  ownNode(branch: Branch) {
    return this.part ? branch.twin : branch.node;
  }

  /** The branches that the caption speaks of, the most important first. */
  named() {
    const { node, blamed, event } = this.speaker;
    const { child, best } = this.speaker.progress(node);
    const hasReturned = this.speaker.record.closes[node] === this.speaker.at;
    const others = [hasReturned ? best : event === ENTER ? null : child, blamed];
    return [this.current, ...others.flatMap((other) => (other === null || other < 0 ? [] : [this.branchOf(other)]))];
  }

  look({ facts, parent, twin, index }: Branch): Look {
    const look = lookOf(this.whole, facts, parent?.node !== null);
    if (!this.part) return look;
    if (twin === null) {
      const above = parent?.twin ?? null;
      const isCut = above !== null && this.part.skippedStatus(above, index) !== "unvisited";
      return { ...look, window: [], cut: [], slashed: look.slashed || isCut, by: "whole" };
    }
    const own: Look = { ...lookOf(this.part, { ...facts, node: twin }, true), by: "part" };
    if (!this.partWaits) return own;
    // The caption is the whole's, so the path and the values on it are the whole's too.
    const isOnPath = look.edge === "path";
    const { edge, value } = isOnPath || own.edge === "path" ? look : own;
    return { ...own, status: look.status, edge, value, blamed: look.blamed, lit: look.lit };
  }

  /** The move that a finished or unfinished choice favours so far. */
  best(branch: Branch) {
    const [node, { record }] = [this.ownNode(branch), this.own];
    if (node === null || [CHANCE_NODE, RULE_NODE].includes(record.kinds[node])) return undefined;
    const { best } = this.own.progress(node);
    return best === null ? undefined : branch.children.find((child) => this.ownNode(child) === best);
  }

  /** How many nodes a finished branch took, as two groups of words: "610", "of 55,505". Otherwise nothing. */
  size(branch: Branch) {
    const own = this.ownNode(branch);
    const [node, { record, at }] = own === null ? [branch.node, this.whole] : [own, this.own];
    if (node === null || record.closes[node] > at || !record.moveLabels(node).length) return [];
    const [searched, saved] = [record.size(node), record.savedIn(node)];
    return saved ? [grouped(searched), `of ${grouped(searched + saved)}`] : count(searched, "node").split(" ");
  }

  /** The nodes that a branch's cutoff or cache hit has saved by now. */
  saved(branch: Branch) {
    const node = this.ownNode(branch);
    return node === null ? 0 : this.own.saved(node);
  }
}
