/** One row of the large view: the moves of one node on the current line. */

import { BOARD_NOTES, CHANCE_NODE, KINDS, STUB, WORDS } from "./constants";
import { count, grouped, set, svg, write } from "./dom";
import { cellsIn, SPOKEN } from "./line-layout";
import { lookOf } from "./looks";
import { NodeMark, slashPath, textWidth, writeValue } from "./marks";
import type { SearchRecord } from "./record";
import type { Snapshot } from "./snapshot";
import type { Point, Room, StateInfo } from "./types";

const BLANK: StateInfo = ["", "", ""];
const LONGEST_MOVE = 14; // Characters. The tooltip has the rest.

export class LineRow {
  nodes;
  hidden;
  moves;
  cells;
  first = -1;
  drawn: ReturnType<LineRow["draw"]>[] = [];
  edges = ["", "best", "path"].map((kind) => ({ kind, line: svg("path") }));
  element = svg("g", { class: "row" });

  /**
   * @param parent -1 for the row that holds the root.
   * @param nodes The children that the search enters.
   * @param hidden Those of them that get no room yet, since a gap would give a re-search away.
   */
  constructor(
    public record: SearchRecord,
    public parent: number,
    nodes: number[],
    hidden: number[],
    public room: Room,
  ) {
    this.nodes = nodes.filter((node) => !hidden.includes(node));
    this.hidden = hidden.length;
    this.moves = parent < 0 ? [""] : record.moveLabels(parent).filter((_, i) => !hidden.includes(nodes[i]));
    this.cells = cellsIn(this.moves.length, record.head.symbols[0], room, this.#widths());
  }

  /** The widths, in pixels, of the longest words that this row will ever show. */
  #widths() {
    const { em, valueWidth } = this.room;
    const widest = (texts: string[]) => texts.reduce((most, text) => Math.max(most, textWidth(text, em)), 0);
    const notes = this.nodes.map((node) => this.#note(node, true));
    const moves = this.moves.map((_, index) => this.#move(index));
    const again = this.nodes.some((node) => this.record.is("researches", node)) ? em : 0;
    const headline = SPOKEN * (Math.max(valueWidth, widest(moves)) + again);
    return { headline, note: widest(notes), word: widest(notes.flatMap((note) => note.split(" "))) };
  }

  /**
   * What stands by a child until it has a value. A bare "8" would be taken for one, and a board shows that move itself.
   */
  #move(index: number) {
    const [picture, name] = this.child(index).info;
    const move = [...(this.moves[index] || name)];
    if (/^[\d.−-]+$/.test(move.join(""))) return picture ? "" : `→${move.join("")}`;
    return move.length > LONGEST_MOVE ? `${move.slice(0, LONGEST_MOVE - 1).join("")}…` : move.join("");
  }

  /** What stands under a child's value. */
  #note(node: number, finished: boolean) {
    const { record, parent } = this;
    if (record.kinds[parent] === CHANCE_NODE) return `p ${record.text("chances", node)}`;
    if (record.is("researches", node)) return WORDS.again;
    if (finished && record.moveLabels(node).length) return count(record.size(node), "node");
    return (finished && record.head.board && BOARD_NOTES[KINDS[record.kinds[node]]]) || "";
  }

  /** Scroll, a page at a time, so that this child is in sight. */
  reveal(index: number) {
    const { shown } = this.cells;
    const first = Math.min(Math.floor(index / shown) * shown, this.moves.length - shown);
    if (first === this.first) return;
    this.first = first;
    this.drawn = Array.from({ length: shown }, (_, i) => this.draw(first + i));
    this.element.replaceChildren(...this.edges.map(({ line }) => line), ...this.drawn.map((cell) => cell.group));
    const { left, width, em } = this.room;
    [first, this.moves.length - first - shown].forEach((n, side) => {
      // Write "3 more", since "+3" would be taken for a value.
      const place = { class: "size", x: left + side * width, "text-anchor": side ? "end" : "start" };
      const words = [grouped(n), "more"].map((word, i) => svg("text", { ...place, y: (i - 0.5) * em }, word));
      if (n) this.element.append(...words);
    });
  }

  /** The centre of a child, relative to the middle of the row. */
  centre(index: number): Point {
    const { pitch, shown, beside, words, below } = this.cells;
    const shift = beside && (this.moves.length > 1 || words > this.room.width / 3) ? words / 2 : 0;
    return [this.room.left + this.room.width / 2 + (index - this.first - (shown - 1) / 2) * pitch - shift, -below / 2];
  }

  /** What a move leads to. A move that is never searched is drawn in full if the record has a preview of it. */
  child(index: number) {
    const [record, node] = [this.record, this.nodes[index]];
    if (node !== undefined) return { kind: record.kinds[node], info: record.info(node) };
    const preview = record.head.previews[this.parent]?.[index - this.nodes.length];
    return preview ? { kind: preview[0], info: record.head.infos[preview[1]] } : { kind: STUB, info: BLANK };
  }

  /** The elements of one child. `show` fills in their words. */
  draw(index: number) {
    const [{ record, cells }, { em }] = [this, this.room];
    const { beside, noteLines, wide, tall } = cells;
    const node = this.nodes[index] ?? null;
    const { kind, info } = this.child(index);
    const symbol = record.head.symbols[kind];
    const mark = new NodeMark(symbol, kind, info, record.head.board, null);
    const scale = kind === STUB ? Math.min(wide, tall) / 28 : cells.scale;
    set(mark.element, { transform: `scale(${scale})` });
    const place = beside ? { x: wide / 2 + cells.inset } : { "text-anchor": "middle" };
    const y = beside ? -0.53 * em * noteLines : tall / 2 + 2 + 0.6 * SPOKEN * em;
    const upper = svg("text", { class: "upper", ...place, y });
    const notes = Array.from({ length: noteLines }, (_, i) =>
      svg("text", { class: "size", ...place, y: y + (1.15 + 1.02 * i) * em }),
    );
    const slash = svg("path", { class: "slash" });
    const [tip, centre] = [svg("title"), this.centre(index)];
    const group = svg("g", { transform: `translate(${centre})`, "data-node": node, "data-move": this.moves[index] });
    group.append(mark.element, upper, ...notes, set(slash, { transform: `scale(${Math.min(2, tall / 26)})` }), tip);
    const head = [centre[0], centre[1] + symbol.top * scale];
    return { index, node, head, group, mark, upper, notes, slash, tip, move: this.#move(index), foot: 0 };
  }

  /** @param from The foot of the parent, if it is in sight. */
  show(snapshot: Snapshot, y: number, from: Point | null) {
    const { record, parent, cells } = this;
    set(this.element, { transform: `translate(0 ${y})` });
    // Edges go down, across and down again, and so keep to the gap between the rows, where nothing is written.
    const across = -cells.below / 2 - cells.tall / 2 - Math.min(cells.gap / 2 + 1, this.room.em);
    const lines = { "": "", best: "", path: "" };
    for (const cell of this.drawn) {
      const { index, node, head, group, mark, upper, notes, slash, tip } = cell;
      const look = lookOf(snapshot, { node, skipped: [parent, index + this.hidden], value: "", research: null }, true);
      const note = node === null ? "" : this.#note(node, record.closes[node] <= snapshot.at);
      const headline = (note === WORDS.again && !notes.length ? WORDS.again_mark : "") + (look.value || cell.move);
      const words = notes.length > 1 ? note.split(" ") : [note];
      mark.show(look);
      if (look.value) writeValue(upper, headline, look.compared);
      else write(upper, headline);
      notes.forEach((element, i) => {
        write(element, words[i] ?? "");
      });
      const facts = [this.moves[index] && `move ${this.moves[index]}`, look.value && `value ${look.value}`, note];
      write(tip, facts.filter(Boolean).join(", "));
      set(group, { class: `cell ${look.status}${look.value ? " valued" : ""}` });
      set(slash, { d: look.slashed ? slashPath(look.edge) : null });
      const under = note && notes.length ? cells.below : headline ? Math.min(cells.below, 1.6 * this.room.em) : 0;
      cell.foot = y - cells.below / 2 + cells.tall / 2 + under;
      const edge = look.edge === "best" || look.edge === "path" ? look.edge : "";
      if (from) lines[edge] += `M${from[0]} ${from[1] - y}V${across}H${head[0]}V${head[1]}`;
    }
    const tint = parent < 0 ? "" : `tint-${record.head.symbols[record.kinds[parent]].colour}`;
    Object.values(lines).forEach((d, i) => {
      set(this.edges[i].line, { class: `edge ${tint} ${this.edges[i].kind}`, d: d || null });
    });
  }
}
