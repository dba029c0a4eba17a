/** Over one search: its title and options, its counts, and the buttons that concern it alone. */

import { tally } from "./caption.js";
import { MESSAGES } from "./constants.js";
import { button, count, fill, html, set, write } from "./dom.js";

/** @import { SearchRecord } from "./record.js" */
/** @import { Snapshot } from "./snapshot.js" */

export class Header {
  /**
   * @param {SearchRecord} record
   * @param {HTMLElement[]} switches
   * @param {(at: number) => void} seek
   */
  constructor(record, switches, seek) {
    const { title, details, foldedAt, tags, hidden } = record.head;
    const folded = foldedAt === null ? [] : [fill(MESSAGES.folded, { plies: count(foldedAt, "ply", "plies") })];
    const [name, options] = hidden.includes("heading") ? ["", folded] : [title, [...details, ...folded]];
    this.counts = html("span", { class: "counts", hidden: hidden.includes("counts") ? "" : null });
    this.iterations = (tags.includes("deepening") ? record.roots : []).map((root, i) =>
      set(
        button(String(i + 1), () => seek(record.opens[root])),
        { "aria-label": `Depth ${i + 1}` },
      ),
    );
    this.element = html(
      "div",
      { class: "header" },
      html("span", { class: "title" }, html("strong", {}, name), " ", html("span", {}, options.join(" · "))),
      ...(this.iterations.length ? [html("span", { class: "iterations" }, "depth", ...this.iterations)] : []),
      this.counts,
      html("span", { class: "switches" }, ...switches),
    );
    // The counts have room for their last figures from the start, so that the title never wraps anew.
    this.counts.style.setProperty("--widest", `${0.85 * tally({ record, at: record.length - 1 }).length}ch`);
  }

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    write(this.counts, tally(snapshot));
    this.iterations.forEach((element, i) => {
      set(element, { "aria-pressed": String(snapshot.record.roots[i] === snapshot.path[0]) });
    });
  }
}
