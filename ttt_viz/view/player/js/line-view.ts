/** The large view: the current line and its siblings, with finished subtrees folded to value and size. */

import { mover } from "./caption";
import { CHANCE_NODE, INFINITIES, INNER_KINDS } from "./constants";
import { count, html, svg } from "./dom";
import { rowsIn, SPOKEN } from "./line-layout";
import { LineRow } from "./line-row";
import { windowOf } from "./looks";
import { drawNote, drawWindow, textWidth } from "./marks";
import { travel } from "./motion";
import type { SearchRecord } from "./record";
import type { Snapshot } from "./snapshot";
import { Timeline } from "./timeline";
import type { Point } from "./types";

export class LineView {
  /** The rows of the last step. Most serve the next one too. */
  #rows: Map<string, LineRow> = new Map();
  #size = { width: 0, height: 0, em: 16 };
  picture = svg("svg", { class: "picture", role: "img", "aria-label": "The current line of the search" });
  margin = svg("g");
  timeline;
  element;
  valueWidth;
  windowWidth;
  marginWidth;
  siblings;

  constructor(
    public record: SearchRecord,
    seek: (at: number) => void,
  ) {
    this.timeline = new Timeline(record, seek);
    const canvas = html("div", { class: "canvas" }, this.picture);
    this.element = html("div", { class: "view line-view" }, canvas, this.timeline.element);
    const { texts, labelLists, window, players } = record.head;
    const movers = new Set(players);
    record.kinds.subarray(0, 5000).forEach((kind, node) => {
      if (INNER_KINDS.includes(kind)) movers.add(mover(record, node));
    });
    const widest = (some: string[]) => some.reduce((most, text) => Math.max(most, textWidth(text, 1)), 0);
    // These widths are in ems.
    const value = widest(texts.filter((text) => !INFINITIES.includes(text)));
    this.valueWidth = value + textWidth(record.kinds.includes(CHANCE_NODE) ? "Σ" : "≥", 1);
    if (record.columns.lows) this.valueWidth = 2 * widest(texts) + textWidth("[, ]", 1);
    const bound = Math.max(value, widest(INFINITIES));
    const hasWindows = record.columns.alphas && !record.head.hidden.includes("windows");
    this.windowWidth = hasWindows ? SPOKEN * (widest(window.map((name) => `${name} `)) + bound) + 0.6 : 0;
    this.marginWidth = Math.max(this.windowWidth && this.windowWidth + 1, Math.min(9, widest([...movers]))) + 0.6;
    this.siblings = labelLists.reduce((most, labels) => Math.max(most, labels.length), 0);
  }

  /** The width at which the longest row has room for its values, beside the margin. */
  wantedWidth(_width: number, _height: number, em: number) {
    return em * Math.max(34, this.marginWidth + Math.min(12, this.siblings) * (3 + SPOKEN * this.valueWidth));
  }

  resize(em: number) {
    this.#size = { width: this.picture.clientWidth, height: this.picture.clientHeight, em };
    this.#rows.clear();
    this.timeline.resize();
  }

  /** @param since The event that it has just stepped forward from. */
  show(snapshot: Snapshot, since: number | null) {
    const { record } = this;
    const { width, height, em } = this.#size;
    if (!width) return;
    const parents = [-1, ...snapshot.path.filter((node) => record.moveLabels(node).length && !record.isFolded(node))];
    const { slots, top, rowHeight } = rowsIn(parents.length, record.plies + 1, height, em);
    const left = this.marginWidth * em;
    const room = { left, width: width - left, rowHeight, em, valueWidth: this.valueWidth * em };
    const skipped = Math.max(0, parents.length - slots);

    const rows: Map<string, LineRow> = new Map();
    /** Where each child that is in sight stands, by what a note would be pinned to. */
    const places: Map<string, Point> = new Map();
    let from: Point | null = null;
    this.margin.replaceChildren();
    parents.slice(skipped).forEach((parent, i) => {
      const nodes = parent < 0 ? [snapshot.path[0]] : record.children(parent);
      const hidden = nodes.filter((node) => snapshot.isHidden(node));
      const key = `${parent} ${snapshot.path[0]} ${rowHeight} ${hidden.length}`;
      const [y, onPath] = [top + (i + 0.5) * rowHeight, snapshot.path[skipped + i]];
      const row = this.#rows.get(key) ?? new LineRow(record, parent, nodes, hidden, room);
      const now = parent < 0 ? null : snapshot.progress(parent);
      // A node that has returned is spoken of with its best move.
      const spoken = onPath ?? (record.closes[parent] === snapshot.at ? now?.best : null) ?? now?.child ?? -1;
      const index = Math.max(0, row.nodes.indexOf(spoken));
      row.reveal(index);
      row.show(snapshot, y, from);
      rows.set(key, row);
      for (const { node, index } of row.drawn) {
        const [x, dy] = row.centre(index);
        places.set(String(node ?? [parent, index + row.hidden]), [x, y + dy]);
      }
      from = [row.centre(index)[0], row.drawn[index - row.first].foot];
      if (onPath !== undefined) this.#annotate(snapshot, onPath, y, rowHeight);
    });
    if (skipped)
      this.margin.append(svg("text", { class: "size", y: top / 2 }, `↑ ${count(skipped, "ply", "plies")} above`));
    this.#pinNotes(places, snapshot.path, rowHeight);
    this.#rows = rows;
    this.#arrange([...[...rows.values()].map((row) => row.element).reverse(), this.margin]);
    travel(this.margin, snapshot, since, (node) => places.get(String(node)), SPOKEN * em);
    this.timeline.show(snapshot.at);
  }

  /** Rows that stay are left in place, since putting one back would have the browser lay it out again. */
  #arrange(wanted: Element[]) {
    for (const old of [...this.picture.children]) if (!wanted.includes(old)) old.remove();
    wanted.forEach((element, i) => {
      if (element !== this.picture.children[i]) this.picture.insertBefore(element, this.picture.children[i] ?? null);
    });
  }

  /**
   * There is no free spot here, so a note lies over the gap above its node. Of two that would overlap, the one
   * nearer to the current node is shown.
   */
  #pinNotes(places: Map<string, Point>, path: number[], rowHeight: number) {
    const [{ width: whole, em }, left] = [this.#size, this.marginWidth * this.#size.em];
    const noted = [...places].filter(([place]) => this.record.head.notes[place]);
    const taken: { x: number; y: number; width: number; height: number }[] = [];
    for (const [place, [x, y]] of noted.sort(([a], [b]) => path.indexOf(Number(b)) - path.indexOf(Number(a)))) {
      const text = this.record.head.notes[place];
      const columns = Math.floor(Math.min(34, (whole - left) / em / 0.7));
      const lines = (text.match(new RegExp(`\\S.{0,${columns - 1}}(?=\\s|$)|\\S{${columns}}`, "gu")) ?? []).map(String);
      const [width, height] = [
        Math.max(...lines.map((line) => textWidth(line, em))) * 0.96 + 14,
        1.2 * em * lines.length + 10,
      ];
      const corner = { x: Math.max(left, Math.min(whole - width - 1, x - width / 2)), y: y - rowHeight * 0.3 - height };
      if (corner.y < 1) Object.assign(corner, { x: Math.max(1, x - width - rowHeight * 0.6), y: 1 });
      const overlaps = taken.some(
        (box) =>
          Math.max(box.x, corner.x) < Math.min(box.x + box.width, corner.x + width) &&
          Math.max(box.y, corner.y) < Math.min(box.y + box.height, corner.y + height),
      );
      if (overlaps) continue;
      taken.push({ ...corner, width, height });
      this.margin.append(
        ...drawNote({ lines, width, height, ...corner }, [x, Math.max(y - rowHeight * 0.2, 1 + height / 2)], em),
      );
    }
  }

  /** In the left margin: whose turn it is at a node on the line, and its window. */
  #annotate(snapshot: Snapshot, node: number, y: number, rowHeight: number) {
    const [kind, window, { em }] = [this.record.kinds[node], windowOf(snapshot, node), this.#size];
    if (!INNER_KINDS.includes(kind)) return;
    const tint = `tint-${this.record.head.symbols[kind].colour}`;
    const height = window.length && window.length * (SPOKEN * em + 4) + 6;
    const named = !window.length || rowHeight > height + 1.3 * em;
    const name = [...mover(this.record, node)];
    const short = name.length > 13 ? `${name.slice(0, 12).join("")}…` : name.join("");
    if (named) this.margin.append(svg("text", { class: `level ${tint}`, x: 2, y: y - height / 2 }, short));
    if (!window.length) return;
    const middle = y + (named ? 0.6 * em : 0);
    const box = drawWindow(
      { window, blamed: snapshot.blamed === node },
      [em, middle],
      this.windowWidth * em,
      SPOKEN * em,
    );
    // The symbol says whose turn it is, even where there is no room for the name.
    const corners = ["M0-5L5 4H-5z", "M0 5L5-4H-5z", "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0"][kind];
    const transform = `translate(${0.45 * em} ${middle}) scale(${em / 15})`;
    box.append(svg("path", { class: `badge ${tint}`, d: corners, transform }));
    box.dataset.window = String(node);
    this.margin.append(box);
  }
}
