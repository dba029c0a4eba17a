/** One row of the large view: the moves of one node on the current line. */

import { BOARD_NOTES, CHANCE_NODE, KINDS, STUB, WORDS } from "./constants.js";
import { grouped, set, svg, write } from "./dom.js";
import { cellsIn } from "./line-layout.js";
import { lookOf } from "./looks.js";
import { NodeMark, slashPath, textWidth } from "./marks.js";

/** @import { Snapshot } from "./snapshot.js" */
/** @import { SearchRecord } from "./record.js" */
/** @import { StateInfo, Point, Room } from "./types.js" */

/** @type {StateInfo} */
const BLANK = ["", "", ""];

export class LineRow {
  /**
   * @param {SearchRecord} record
   * @param {number} parent -1 for the row that holds the root.
   * @param {number[]} nodes The children that the search enters.
   * @param {number[]} hidden Those of them that get no room yet, since a gap would give a re-search away.
   * @param {Room} room
   */
  constructor(record, parent, nodes, hidden, room) {
    this.record = record;
    this.parent = parent;
    this.nodes = nodes.filter((node) => !hidden.includes(node));
    this.hidden = hidden.length;
    this.room = room;
    this.moves = parent < 0 ? [""] : record.moveLabels(parent).filter((_, i) => !hidden.includes(nodes[i]));
    this.cells = cellsIn(this.moves.length, record.head.symbols[0], room);
    this.first = -1;
    /** @type {ReturnType<LineRow["draw"]>[]} */
    this.drawn = [];
    this.edges = svg("g");
    this.element = svg("g", { class: "row" });
  }

  /**
   * Scroll, a page at a time, so that this child is in sight.
   * @param {number} index
   */
  reveal(index) {
    const { shown } = this.cells;
    const first = Math.min(Math.floor(index / shown) * shown, this.moves.length - shown);
    if (first === this.first) return;
    this.first = first;
    this.drawn = Array.from({ length: shown }, (_, i) => this.draw(first + i));
    this.edges.replaceChildren(...this.drawn.map((cell) => cell.edge));
    this.element.replaceChildren(this.edges, ...this.drawn.map((cell) => cell.group));
    const [{ left, width }, { lines, height }] = [this.room, this.cells];
    const band = { class: "band", x: left, y: (-lines * height) / 2 - 2, width, height: lines * height + 4, rx: 8 };
    if (lines > 1) this.element.prepend(svg("rect", band));
    const ends = [first, this.moves.length - first - shown];
    ends.forEach((n, side) => {
      // Write "3 more", since "+3" would be taken for a value.
      const size = Math.max(11, 0.7 * this.room.em);
      const place = { class: "size", x: left + side * width, "text-anchor": side ? "end" : "start", "font-size": size };
      const words = [grouped(n), "more"].map((word, i) => svg("text", { ...place, y: (i - 0.5) * size }, word));
      if (n) this.element.append(...words);
    });
  }

  /**
   * The centre of a child, relative to the middle of the row.
   * @param {number} index
   * @returns {Point}
   */
  centre(index) {
    const { pitch, columns, lines, height, beside, words, below } = this.cells;
    const [column, line] = [(index - this.first) % columns, Math.floor((index - this.first) / columns)];
    const shift = beside && this.moves.length > 1 ? words / 2 : 0;
    const x = this.room.left + this.room.width / 2 + (column - (columns - 1) / 2) * pitch - shift;
    return [x, (line - (lines - 1) / 2) * height - below / 2];
  }

  /**
   * What a move leads to. A move that is never searched is drawn in full if the record has a preview of it.
   * @param {number} index
   */
  child(index) {
    const [record, node] = [this.record, this.nodes[index]];
    if (node !== undefined) return { kind: record.kinds[node], info: record.info(node) };
    const preview = record.head.previews[this.parent]?.[index - this.nodes.length];
    return preview ? { kind: preview[0], info: record.head.infos[preview[1]] } : { kind: STUB, info: BLANK };
  }

  /** @param {number} index */
  draw(index) {
    const { record, cells } = this;
    const { beside, sizes, wide, tall, font } = cells;
    const node = this.nodes[index] ?? null;
    const { kind, info } = this.child(index);
    const symbol = record.head.symbols[kind];
    const mark = new NodeMark(symbol, kind, info, record.head.board, true);
    const scale = kind === STUB ? Math.min(wide, tall) / 28 : cells.scale;
    set(mark.element, { transform: `scale(${scale})` });
    const place = beside ? { x: wide / 2 + cells.inset } : { "text-anchor": "middle" };
    const y = !beside ? tall / 2 + font * 0.75 : sizes ? -font * 0.52 : 0;
    const upper = svg("text", { class: "upper", ...place, y });
    const lower = svg("text", { class: "size", ...place, y: y + font * 1.08, "font-size": font * 0.8 });
    const slash = svg("path", { class: "slash", transform: `scale(${Math.min(2, tall / 26)})` });
    const [tip, centre] = [svg("title"), this.centre(index)];
    const group = svg("g", { transform: `translate(${centre})`, "data-node": node, "data-move": this.moves[index] });
    group.append(mark.element, upper, ...(sizes ? [lower] : []), slash, tip);
    const head = [centre[0], centre[1] + symbol.top * scale];
    return { index, node, kind, info, head, group, mark, upper, lower, slash, tip, edge: svg("path") };
  }

  /**
   * @param {Snapshot} snapshot
   * @param {number} y
   * @param {Point | null} from The foot of the parent, if it is in sight.
   */
  show(snapshot, y, from) {
    const { record, parent, cells } = this;
    set(this.element, { transform: `translate(0 ${y})` });
    const tint = parent < 0 ? "" : `tint-${record.head.symbols[record.kinds[parent]].colour}`;
    for (const { index, node, kind, info, head, group, mark, upper, lower, slash, tip, edge } of this.drawn) {
      const look = lookOf(snapshot, { node, skipped: [parent, index + this.hidden], value: "", research: null }, true);
      const again = node !== null && record.is("researches", node) ? WORDS.again : "";
      const move = this.moves[index] || info[1];
      const finished = node !== null && record.closes[node] <= snapshot.at && record.moveLabels(node).length > 0;
      const size = finished ? grouped(record.size(node)) : "";
      // A bare "8" would be taken for a value. A board shows such a move by itself.
      const numeric = /^[\d.−-]+$/.test(move);
      const said = look.value || (!numeric ? move : info[0] ? "" : `→${move}`);
      const headline = again && !cells.sizes ? WORDS.again_mark + said : said;
      const chance = node !== null && record.kinds[parent] === CHANCE_NODE ? `p ${record.text("chances", node)}` : "";
      const facts = [
        chance,
        move && `move ${move}`,
        again,
        look.value && `value ${look.value}`,
        size && `${size} nodes`,
      ];
      mark.show(look);
      write(upper, headline);
      write(
        lower,
        chance || again || size || (look.value && record.head.board ? (BOARD_NOTES[KINDS[kind]] ?? "") : ""),
      );
      write(tip, facts.filter(Boolean).join(", "));
      const font = Math.min(cells.font, cells.writing / Math.max(1, textWidth(headline, 1.05)));
      set(upper, { "font-size": font.toFixed(1) });
      set(group, { class: `cell ${look.status}${look.value ? " valued" : ""}` });
      set(slash, { d: look.slashed ? slashPath(look.edge) : null });
      // A row of several lines is held together by its band. An edge to each node would hide the others.
      const joined = from && (cells.lines === 1 || look.edge === "path" || look.edge === "best");
      set(edge, { class: `edge ${tint} ${look.edge}`, d: joined ? `M${from[0]} ${from[1] - y}L${head}` : null });
    }
  }
}
