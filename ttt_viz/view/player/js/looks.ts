/** What each node of a picture shows at one step, as in draw/looks.py. */

import { CHANCE_NODE, CHOICE_KINDS, MAX_LISTED, PLAYER_NODES, UNKNOWN, WORDS } from "./constants";
import { fill } from "./dom";
import type { Snapshot } from "./snapshot";
import type { Look, VertexFacts } from "./types";

/**
 * The lines to write beside a node on the current path.
 * @param between What stands between a bound's name and its value.
 */
export function windowOf(snapshot: Snapshot, node: number, between = " ") {
  const { alpha, beta, v } = snapshot.progress(node);
  const [{ window, tags, hidden }, kind] = [snapshot.record.head, snapshot.record.kinds[node]];
  const hasOne = CHOICE_KINDS.includes(kind) || (kind === CHANCE_NODE && tags.includes("bounded"));
  if (alpha === UNKNOWN || !hasOne) return [];
  if (hidden.includes("windows") || (tags.includes("one_player") && v === beta)) return [];
  return window.map((name, i) => name + between + [alpha, beta][i]);
}

/** The lines that stay beside a node: its window on entry, its latest, or each bound's whole history. */
function keptWindow(snapshot: Snapshot, node: number) {
  const { alpha, beta, old } = snapshot.progress(node);
  const { window, keptWindows } = snapshot.record.head;
  return windowOf(snapshot, node).map((_, i) => {
    let values = [...old[i], [alpha, beta][i]];
    if (keptWindows !== "history") values = keptWindows === "entry" ? values.slice(0, 1) : values.slice(-1);
    if (values.length > MAX_LISTED) values = [values[0], "…", ...values.slice(2 - MAX_LISTED)];
    return [window[i], ...values].join(" ");
  });
}

/** In a game, a passing window is written only where it differs from the one above it, or causes a cutoff. */
function repeatsWindow(snapshot: Snapshot, node: number) {
  const { head, parents } = snapshot.record;
  if (head.explicit || parents[node] < 0 || snapshot.blamed === node) return false;
  return String(windowOf(snapshot, node)) === String(windowOf(snapshot, parents[node]));
}

/**
 * What one node of a picture, and the edge above it, show at a step.
 * @param belowNode Whether the vertex's parent was entered.
 */
export function lookOf(snapshot: Snapshot, { node, skipped, value, research }: VertexFacts, belowNode: boolean): Look {
  if (research !== null && snapshot.isHidden(research)) {
    return { status: "hidden", edge: "hidden", value: "", window: [], slashed: false, blamed: false };
  }
  const status = node !== null ? snapshot.status(node) : skipped ? snapshot.skippedStatus(...skipped) : "unvisited";
  if (node === null || status === "unvisited") {
    return { status, edge: status, value, window: [], slashed: status !== "unvisited" && belowNode, blamed: false };
  }
  const [onPath, parent] = [status !== "finished", snapshot.record.parents[node]];
  const { label, v, interval, cut } = snapshot.progress(node);
  const { keptWindows } = snapshot.record.head;
  const passing = onPath && !repeatsWindow(snapshot, node) ? windowOf(snapshot, node) : [];
  const cutLabel = snapshot.record.text("cuts", node);
  const judge = parent >= 0 && snapshot.record.closes[node] <= snapshot.at ? parent : node;
  return {
    status,
    edge: onPath ? "path" : parent >= 0 && snapshot.progress(parent).best === node ? "best" : "searched",
    value: label || intervalText(interval) || (v === UNKNOWN ? value : fill(WORDS.sum, { value: v })),
    window: keptWindows ? keptWindow(snapshot, node) : passing,
    lit: snapshot.blamed === node && onPath && keptWindows !== "entry",
    cut: cut && cutLabel !== UNKNOWN ? cutLabel.split("\n") : [],
    slashed: false,
    blamed: snapshot.blamed === node,
    compared: PLAYER_NODES.indexOf(snapshot.record.kinds[judge]),
  };
}

export function intervalText(interval: string[] | null) {
  return interval ? fill(WORDS.interval, { low: interval[0], high: interval[1] }) : "";
}
