/** The whole search at a glance: time runs across, and depth down. Click or drag to go there. */

import { html } from "./dom";
import type { SearchRecord } from "./record";

export class Timeline {
  lastStep;
  canvas = html("canvas");
  future = html("div", { class: "future" });
  element = html(
    "div",
    { class: "timeline", title: "The whole search: time across, depth down. Click or drag to go there." },
    this.canvas,
    this.future,
  );

  constructor(
    public record: SearchRecord,
    seek: (at: number) => void,
  ) {
    this.lastStep = Math.max(1, record.stepOf(record.length - 1));
    const go = (event: PointerEvent) => {
      const { left, width } = this.element.getBoundingClientRect();
      seek(this.#at((event.clientX - left) / width));
    };
    this.element.addEventListener("pointerdown", (event) => {
      this.element.setPointerCapture(event.pointerId);
      go(event);
    });
    this.element.addEventListener(
      "pointermove",
      (event) => this.element.hasPointerCapture(event.pointerId) && go(event),
    );
  }

  /** @param share Of the way through the search. */
  #at(share: number) {
    return this.record.atStep(Math.round(Math.max(0, Math.min(1, share)) * this.lastStep));
  }

  /** Each column of pixels shows the line that was being searched at its moment. */
  resize() {
    const { record, canvas } = this;
    canvas.width = Math.round(this.element.clientWidth * devicePixelRatio);
    canvas.height = Math.round(this.element.clientHeight * devicePixelRatio);
    const context = canvas.getContext("2d");
    if (!context) return;
    const colours = record.head.symbols.map(({ colour }) => {
      canvas.style.color = `var(--${colour === "ink" ? "muted" : colour})`;
      return getComputedStyle(canvas).color;
    });
    const band = canvas.height / (record.plies + 1);
    const thickness = band > 3 ? band - 1 : band;
    const lines = Array.from({ length: canvas.width }, (_, x) =>
      record.lineage(record.nodeAt[this.#at((x + 0.5) / canvas.width)]),
    );
    for (let ply = 0; ply <= record.plies; ply++) {
      for (let [start, x] = [0, 1]; x <= canvas.width; x++) {
        const node = lines[start][ply];
        if (lines[x]?.[ply] === node) continue;
        if (node !== undefined) {
          context.fillStyle = colours[record.kinds[node]];
          context.fillRect(start, ply * band, x - start - (x - start > 2 ? 1 : 0.25), thickness);
        }
        start = x;
      }
    }
  }

  show(at: number) {
    this.future.style.left = `${(100 * this.record.stepOf(at)) / this.lastStep}%`;
  }
}
