/** For two searches: the nodes that each has visited so far, as two bars on one scale. */

import { tally } from "./caption";
import { html, write } from "./dom";
import type { SearchRecord } from "./record";

export class CountBars {
  #most;
  #rows;
  element;

  /** @param part Which search is part of the other, if either is. */
  constructor(
    public records: SearchRecord[],
    part: number | null,
  ) {
    this.#most = Math.max(...records.map(({ head }) => head.total.nodes));
    this.#rows = records.map(() => ({ bar: html("i"), nodes: html("b"), rest: html("span") }));
    const cells = records.flatMap(({ head }, side) => {
      const { bar, nodes, rest } = this.#rows[side];
      const prunes = part === null ? head.tags.includes("prunes") : side === part;
      return [
        html("strong", {}, head.title),
        html("div", { class: prunes ? "alphabeta" : "minimax" }, bar, nodes, rest),
      ];
    });
    const widest = Math.max(...records.map((record) => tally({ record, at: record.length - 1 }).length));
    const style = `--widest:${0.85 * widest}ch;--digits:${String(this.#most).length * 1.4}ch`;
    this.element = html("div", { class: `count-bars${part === null ? "" : " large"}`, style }, ...cells);
  }

  /** @param events The one that each search has come to. */
  show(events: number[]) {
    this.records.forEach((record, side) => {
      const [{ bar, nodes, rest }, at] = [this.#rows[side], events[side]];
      const [first, ...others] = tally({ record, at }).split(" ");
      bar.style.setProperty("--share", String(record.counts(at).nodes / this.#most));
      write(nodes, first);
      write(rest, ` ${others.join(" ")}`);
    });
  }
}
