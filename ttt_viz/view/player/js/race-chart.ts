/** For two searches side by side: the nodes that each has visited, drawn as far as the slider has come. */

import { grouped, html, set, svg, write } from "./dom";
import type { SearchTrack } from "./track";

const SAMPLES = 300;

export class RaceChart {
  most;
  samples;
  lines;
  numbers;
  element;

  constructor(public track: SearchTrack) {
    this.most = Math.max(...track.records.map((record) => record.head.total.nodes));
    const count = Math.min(SAMPLES, track.last);
    this.samples = Array.from({ length: count + 1 }, (_, i) => this.#sample(Math.round((i * track.last) / count)));
    this.lines = track.records.map((_, side) => svg("polyline", { class: `side${side}` }));
    this.numbers = track.records.map(() => html("b"));
    const legend = track.records.map(({ head }, side) =>
      html("div", { class: `side${side}` }, html("i"), this.numbers[side], html("span", {}, head.title)),
    );
    const plot = { viewBox: `0 0 ${track.last} ${this.most}`, preserveAspectRatio: "none", "aria-hidden": "true" };
    this.element = html(
      "div",
      { class: "race" },
      html("div", { class: "plot" }, svg("svg", plot, ...this.lines), html("span", {}, "nodes visited")),
      html("div", { class: "legend" }, ...legend),
    );
  }

  #sample(position: number) {
    const nodes = this.track.eventsAt(position).map((at, side) => this.track.records[side].counts(at).nodes);
    return { position, nodes };
  }

  show(position: number) {
    const now = this.#sample(position);
    const sofar = [...this.samples.filter((sample) => sample.position < position), now];
    this.lines.forEach((line, side) => {
      set(line, { points: sofar.map((sample) => `${sample.position},${this.most - sample.nodes[side]}`).join(" ") });
      write(this.numbers[side], grouped(now.nodes[side]));
    });
  }
}
