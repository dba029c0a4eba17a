/** Brief motion after a step forward. The step is already drawn: what moves is a copy, which then fades. */

import { eventOf } from "./codes";
import { ENTER, IMPROVE } from "./constants";
import { svg } from "./dom";
import { windowOf } from "./looks";
import { textWidth } from "./marks";
import type { Snapshot } from "./snapshot";
import type { Point } from "./types";

const DURATION = 380; // Milliseconds.
const REDUCED = matchMedia("(prefers-reduced-motion: reduce)");

export const mayMove = () => !REDUCED.matches;

/** What has gone along an edge since an earlier event: a window down to a new node, or a value up that changed v. */
function traveller(snapshot: Snapshot, since: number): { from: number; to: number; text: string } | null {
  const { record, node, at } = snapshot;
  const parent = record.parents[node];
  if (snapshot.event === ENTER) {
    const text = at > since && parent >= 0 && windowOf(snapshot, node).join("  ");
    return text ? { from: parent, to: node, text } : null;
  }
  const { child } = snapshot.progress(node);
  const taken = child === null ? -1 : record.closes[child] + 1;
  if (child === null || taken <= since || taken > at || eventOf(record.codes[taken]) !== IMPROVE) return null;
  return { from: child, to: node, text: record.returned(child) };
}

/**
 * @param layer It is emptied at the next step.
 * @param size Of the writing.
 */
export function travel(
  layer: Element,
  snapshot: Snapshot,
  since: number | null,
  placeOf: (node: number) => Point | undefined,
  size: number,
) {
  const what = since !== null && mayMove() && traveller(snapshot, since);
  const [from, to] = what ? [placeOf(what.from), placeOf(what.to)] : [];
  if (!what || !from || !to) return;
  const [width, height] = [textWidth(what.text, size) + 0.6 * size, 1.4 * size];
  const pill = svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2 });
  const token = svg("g", { class: "traveller", "aria-hidden": "true" }, pill);
  token.append(svg("text", { "font-size": size }, what.text));
  layer.append(token);
  const [start, end] = [from, to].map(([x, y]) => `translate(${x}px, ${y}px)`);
  const frames = { transform: [start, end], opacity: [1, 1, 1, 1, 0] };
  token.animate(frames, { duration: DURATION, easing: "ease-in-out" }).onfinish = () => token.remove();
}
