/** α, β and v on a number line. The window is the part between α and β, and a v beyond it is a cutoff. */

import { INFINITIES, KINDS, LINE_LENGTH, UNKNOWN } from "./constants";
import { html, set, write } from "./dom";
import { intervalText, windowOf } from "./looks";
import { boldWidth } from "./marks";
import type { SearchRecord } from "./record";
import type { Snapshot } from "./snapshot";

export class NumberLine {
  #room = { width: 0, em: 16 };
  #drawnWidth = 0;
  places;
  band = html("i", { class: "open" });
  span = html("i", { class: "span" });
  ticks;
  labels;
  element;

  constructor(record: SearchRecord) {
    this.places = new Map(record.head.texts.map((text, i) => [text, record.columns.places[i] / LINE_LENGTH]));
    const names = ["alpha", "beta", "v"];
    this.ticks = names.map((name) => html("i", { class: `tick ${name}` }));
    this.labels = names.map((name) => html("b", { class: name }));
    const parts = [html("i", { class: "axis" }), this.band, this.span, ...this.ticks, ...this.labels];
    this.element = html(
      "div",
      { class: "number-line", role: "group", "aria-label": "The window of the current node, on a number line" },
      ...parts,
    );
  }

  resize(em: number) {
    this.#room = { width: this.element.clientWidth, em };
  }

  /** Pixels from the left. Numbers that differ stay in their order, and far enough apart to be seen so. */
  #spots(texts: string[]) {
    const { width, em } = this.#room;
    const shares = texts.map((text) => this.places.get(text) ?? Number(text === INFINITIES[1]));
    const order = [...new Set(shares)].sort((a, b) => a - b);
    const spots = order.map((share) => 0.5 * em + share * (width - em));
    for (let i = 1; i < spots.length; i++) spots[i] = Math.max(spots[i], spots[i - 1] + em);
    for (let i = spots.length - 1; i >= 0; i--) spots[i] = Math.min(spots[i], (spots[i + 1] ?? width + em / 2) - em);
    return shares.map((share) => spots[order.indexOf(share)]);
  }

  show(snapshot: Snapshot) {
    const node = snapshot.caller();
    const names = node === undefined ? [] : windowOf(snapshot, node, " = ");
    if (node === undefined || !names.length) {
      set(this.element, { class: "number-line empty" });
      for (const label of this.labels) write(label, "");
      for (const part of [this.band, this.span, ...this.ticks, ...this.labels]) set(part, { style: null });
      return;
    }
    const { alpha, beta, v, cut, interval } = snapshot.progress(node);
    const kind = KINDS[snapshot.record.kinds[node]];
    // With bounds, a chance node has an interval in place of v.
    const [atAlpha, atBeta, lo, hi] = this.#spots([
      alpha,
      beta,
      ...(interval ?? Array(2).fill(v === UNKNOWN ? alpha : v)),
    ]);
    const spots = [atAlpha, atBeta, (lo + hi) / 2];
    const said = interval ? intervalText(interval) : v === UNKNOWN ? "" : `v = ${v}`;
    const { width, em } = this.#room;
    const widthOf = (text: string) => boldWidth(text, 1.25 * em);
    // Bounds that are too long to stand side by side are only named. The tree has their values.
    const bounds = widthOf(names.join(" ")) > width ? snapshot.record.head.window : names;
    const texts = [...bounds, said + (cut ? ": cutoff" : "")];
    const widths = texts.map(widthOf);
    const lefts = spots.map((x, i) => Math.max(0, Math.min(width - widths[i], x - widths[i] / 2)));
    // α and β share a line, so they give way to each other.
    const [low, high] = spots[0] <= spots[1] ? [0, 1] : [1, 0];
    const both = widths[low] + em / 2 + widths[high];
    if (lefts[low] + widths[low] + em / 2 > lefts[high]) {
      lefts[low] = Math.max(0, Math.min(width - both, (spots[low] + spots[high] - both) / 2));
      lefts[high] = lefts[low] + both - widths[high];
    }
    texts.forEach((text, i) => {
      write(this.labels[i], text);
      set(this.labels[i], { style: `translate:${lefts[i].toFixed(1)}px;width:${widths[i].toFixed(1)}px` });
      set(this.ticks[i], { style: text ? `translate:${spots[i].toFixed(1)}px` : "visibility:hidden" });
    });
    if (lo < hi) set(this.ticks[2], { style: "visibility:hidden" });
    set(this.span, { style: lo < hi ? `translate:${lo.toFixed(1)}px;width:${(hi - lo).toFixed(1)}px` : null });
    // At a cutoff nothing is left of the window: it closes onto the bound that v has reached.
    const [from, to] = cut
      ? Array(2).fill(spots[snapshot.record.maximises(node) || (interval && hi > atAlpha) ? 1 : 0])
      : [spots[0], Math.max(spots[0], spots[1])];
    set(this.band, { style: `translate:${from.toFixed(1)}px;scale:${((to - from) / width).toFixed(4)} 1` });
    set(this.element, { class: `number-line tint-${kind}${cut ? " cut" : ""}` });
    // The marks slide when a step moves them, and not when the line is first drawn or changes its width.
    if (width !== this.#drawnWidth) for (const slide of this.element.getAnimations({ subtree: true })) slide.finish();
    this.#drawnWidth = width;
  }
}
