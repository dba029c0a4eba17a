/** What each node of a picture shows at one step, as in draw/looks.py. */

import { CHANCE_NODE, UNKNOWN } from "./codes.js";

/** @import { Snapshot } from "./snapshot.js" */
/** @import { Look } from "./types.js" */

/**
 * The lines to write beside a node on the current path.
 * @param {Snapshot} snapshot
 * @param {number} node
 */
export function windowOf(snapshot, node) {
  const { alpha, beta, v } = snapshot.progress(node);
  if (alpha === UNKNOWN || snapshot.record.kinds[node] >= CHANCE_NODE) return [];
  if (snapshot.record.head.algorithm === "max_search") return v === beta ? [] : [`best ${alpha}`];
  return [`α ${alpha}`, `β ${beta}`];
}

/**
 * @param {Snapshot} snapshot
 * @param {{node: number | null, skipped: [number, number] | null, value: string}} vertex
 * @param {boolean} belowNode Whether the vertex's parent was entered.
 * @returns {Look}
 */
export function lookOf(snapshot, { node, skipped, value }, belowNode) {
  const status = node !== null ? snapshot.status(node) : skipped ? snapshot.skippedStatus(...skipped) : "unvisited";
  if (node === null || status === "unvisited") {
    return { status, edge: status, value, window: [], slashed: status !== "unvisited" && belowNode, blamed: false };
  }
  const [onPath, parent] = [status !== "finished", snapshot.record.parents[node]];
  return {
    status,
    edge: onPath ? "path" : parent >= 0 && snapshot.progress(parent).best === node ? "best" : "searched",
    value: snapshot.progress(node).label || value,
    window: onPath ? windowOf(snapshot, node) : [],
    slashed: false,
    blamed: snapshot.blamed === node,
  };
}
