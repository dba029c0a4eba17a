/** The large view: the current line and its siblings, with finished subtrees folded to value and size. */

import { mover } from "./caption.js";
import { INNER_KINDS, MAX_NODE } from "./constants.js";
import { count, grouped, html, svg } from "./dom.js";
import { rowsIn } from "./line-layout.js";
import { LineRow } from "./line-row.js";
import { windowOf } from "./looks.js";
import { textWidth } from "./marks.js";
import { Timeline } from "./timeline.js";

/** @import { Snapshot } from "./snapshot.js" */
/** @import { SearchRecord } from "./record.js" */
/** @import { Point } from "./types.js" */

export class LineView {
  /** @type {Map<string, LineRow>} The rows of the last step. Most serve the next one too. */
  #rows = new Map();
  #size = { width: 0, height: 0, em: 16 };

  /**
   * @param {SearchRecord} record
   * @param {(at: number) => void} seek
   */
  constructor(record, seek) {
    this.record = record;
    this.picture = svg("svg", { class: "picture", role: "img", "aria-label": "The current line of the search" });
    this.margin = svg("g");
    this.timeline = new Timeline(record, seek);
    const canvas = html("div", { class: "canvas" }, this.picture);
    this.element = html("div", { class: "view line-view" }, canvas, this.timeline.element);
    const { texts, labelLists, total, window } = record.head;
    const longest = Math.min(6, Math.max(2, ...texts.slice(0, 500).map((text) => text.length)));
    this.lengths = { valueLength: longest + 1, sizeLength: grouped(Math.round(total.nodes / 6)).length };
    this.windowCharacters = !record.columns.alphas ? 0 : window.join("").length + window.length * (longest + 1) + 2;
    const movers = new Set(record.head.players);
    record.kinds.subarray(0, 5000).forEach((kind, node) => {
      if (INNER_KINDS.includes(kind)) movers.add(mover(record, node));
    });
    this.nameWidth = Math.max(...[...movers].map((name) => textWidth(name, 1)));
    const siblings = labelLists.reduce((most, labels) => Math.max(most, labels.length), 0);
    /** The width at which the longest row has room for its values, beside the margin. */
    this.wantedEms = Math.max(36, 0.6 * this.windowCharacters + 2 + Math.min(12, siblings) * (3 + 0.7 * longest));
  }

  resize() {
    const em = Number.parseFloat(getComputedStyle(this.picture).fontSize);
    this.#size = { width: this.picture.clientWidth, height: this.picture.clientHeight, em };
    this.#rows.clear();
    this.timeline.resize();
  }

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    const [record, { width, height, em }] = [this.record, this.#size];
    if (!width) return;
    const parents = [-1, ...snapshot.path.filter((node) => record.moveLabels(node).length && !record.isFolded(node))];
    const { slots, rowHeight } = rowsIn(parents.length, record.plies + 1, height, em);
    const font = Math.max(11, Math.min(em * 0.95, rowHeight * (this.#narrow() ? 0.32 : 0.42)));
    const characters = this.windowCharacters / (this.#narrow() ? record.head.window.length || 1 : 1);
    const left = Math.max(characters && characters * 0.62 + 1, this.nameWidth + 1) * font + 12;
    const room = { left, width: width - left, rowHeight, em, ...this.lengths };
    const skipped = Math.max(0, parents.length - slots);

    /** @type {Map<string, LineRow>} */
    const rows = new Map();
    /** @type {Point | null} */
    let from = null;
    this.margin.replaceChildren();
    parents.slice(skipped).forEach((parent, i) => {
      const nodes = parent < 0 ? [snapshot.path[0]] : record.children(parent);
      const hidden = nodes.filter((node) => snapshot.isHidden(node));
      const [key, y, onPath] = [
        `${parent} ${snapshot.path[0]} ${rowHeight} ${hidden.length}`,
        (i + 0.5) * rowHeight,
        snapshot.path[skipped + i],
      ];
      const row = this.#rows.get(key) ?? new LineRow(record, parent, nodes, hidden, room);
      const index = Math.max(0, row.nodes.indexOf(onPath ?? snapshot.progress(parent).child ?? -1));
      row.reveal(index);
      row.show(snapshot, y, from);
      rows.set(key, row);
      const centre = row.centre(index);
      from = [centre[0], y + centre[1] + row.cells.tall / 2];
      if (onPath !== undefined) this.#annotate(snapshot, onPath, y, font, left, rowHeight);
    });
    if (skipped) {
      const place = { x: width, y: font * 0.6, "text-anchor": "end", "font-size": font * 0.85 };
      this.margin.append(svg("text", { class: "size", ...place }, `${count(skipped, "ply", "plies")} above`));
    }
    this.#rows = rows;
    const wanted = [...[...rows.values()].map((row) => row.element).reverse(), this.margin];
    if (wanted.some((element, i) => element !== this.picture.children[i])) this.picture.replaceChildren(...wanted);
    this.timeline.show(snapshot.at);
  }

  /**
   * In the left margin: whose turn it is at a node on the line, and its window.
   * @param {Snapshot} snapshot
   * @param {number} node
   * @param {number} y
   * @param {number} font
   * @param {number} left
   * @param {number} rowHeight
   */
  #annotate(snapshot, node, y, font, left, rowHeight) {
    const [kind, window] = [this.record.kinds[node], windowOf(snapshot, node)];
    if (!INNER_KINDS.includes(kind)) return;
    const [symbol, style] = [this.record.head.symbols[kind], `font-size:${font}px`];
    const tint = `tint-${symbol.colour}`;
    const lines = this.#narrow() ? Math.max(1, window.length) : 1;
    const height = font * (1.1 * lines + 0.3);
    const named = !window.length || rowHeight > height + 2.4 * font;
    if (named) {
      const place = { x: 2, y: window.length ? y - height / 2 - font * 0.7 : y, style };
      this.margin.append(svg("text", { class: `level ${tint}`, ...place }, mover(this.record, node)));
    }
    if (!window.length) return;
    const inner = left - 12 - font;
    const texts = window.map((text, i) => {
      const place = lines > 1 ? { x: font + 6, y: y + (i - 0.5) * font * 1.1 } : { x: font + 6 + (i * inner) / 2, y };
      return svg("text", { class: i ? "beta" : "alpha", style, ...place }, text);
    });
    const box = svg("rect", { x: 1, y: y - height / 2, width: left - 6, height, rx: font / 2 });
    // The symbol says whose turn it is, even where there is no room for the name.
    const corners = kind === MAX_NODE ? "M0-5L5 4H-5z" : "M0 5L5-4H-5z";
    const sign = svg("path", {
      class: `badge ${tint}`,
      d: corners,
      transform: `translate(${font / 2 + 4} ${y}) scale(${font / 14})`,
    });
    const classes = `window${snapshot.blamed === node ? " blamed" : ""}`;
    this.margin.append(svg("g", { class: classes, "data-window": node }, box, sign, ...texts));
  }

  /** In a narrow view, β goes under α. */
  #narrow() {
    return this.#size.width < 34 * this.#size.em;
  }
}
