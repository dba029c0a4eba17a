/** The tree of a search that is too large for its room: the current line and its siblings, with the rest folded. */

import type { Branch } from "./branch";
import type { Browsing } from "./browsing";
import { canOpen, moveName } from "./browsing";
import { mover } from "./caption";
import { INFINITIES, INNER_KINDS, STUB } from "./constants";
import { count, html, set, svg, write } from "./dom";
import type { Row } from "./folded-layout";
import { FoldedLayout } from "./folded-layout";
import type { Cell, RowStyle } from "./folded-row";
import {
  LINE,
  moveAbove,
  nodeWidth,
  noteOn,
  SPOKEN,
  shortened,
  sizeAbove,
  stackLines,
  stackWidth,
  workingOn,
} from "./folded-row";
import type { Frame } from "./frame";
import { windowOf } from "./looks";
import {
  boldWidth,
  boundIn,
  drawBound,
  drawNote,
  drawPill,
  drawWindow,
  EdgeMark,
  NodeMark,
  textWidth,
  writeValue,
} from "./marks";
import { travel } from "./motion";
import { describe } from "./outline";
import type { SearchRecord } from "./record";
import type { Point } from "./types";

/** The elements of a branch. They are kept from step to step, since a board is slow to draw. */
type Drawn = { scale: number; group: SVGGElement; mark: NodeMark; words: SVGGElement };

export class FoldedView {
  #size = { width: 0, height: 0, em: 16 };
  #drawn: Map<Branch, Drawn> = new Map();
  /** The width of a window in the margin, in ems. It is 0 if windows stay on their nodes, or are not shown. */
  #windowWidth;
  #edges = svg("g");
  #nodes = svg("g");
  #marks = svg("g");
  picture = svg("svg", { class: "picture", "aria-hidden": "true" }, svg("g", { class: "tree" }));
  element = html("div", { class: "view folded-view" }, html("div", { class: "canvas" }, this.picture));

  /** @param record The search whose windows are shown. */
  constructor(
    public record: SearchRecord,
    public browsing: Browsing,
  ) {
    this.picture.firstElementChild?.append(this.#edges, this.#nodes, this.#marks);
    const { window, hidden, keptWindows, valueWidth, valueSize } = record.head;
    const bound = Math.max(valueWidth / valueSize - textWidth("≥", 1), textWidth(INFINITIES[0], 1));
    const hasWindows = record.columns.alphas && !hidden.includes("windows") && !keptWindows;
    this.#windowWidth = hasWindows ? SPOKEN * (textWidth(`${window[0]} `, 1) + bound) + 0.7 : 0;
  }

  /** The width at which a long row has room for its values. A written tree, or one with its working, can use any. */
  wantedWidth(_width: number, _height: number, em: number) {
    if (this.record.head.explicit || this.record.head.keptWindows) return Infinity;
    const siblings = this.record.head.labelLists.reduce((most, labels) => Math.max(most, labels.length), 0);
    return em * Math.max(36, 3 + 5.1 * Math.min(9, siblings));
  }

  resize(em: number) {
    this.#size = { width: this.picture.clientWidth, height: this.picture.clientHeight, em };
    set(this.picture, { style: `--note:${SPOKEN * em}px;--spoken:${SPOKEN * em}px` });
  }

  /** @param since The event that it has just stepped forward from. */
  show(frame: Frame, since: number | null = null) {
    const { width, em } = this.#size;
    if (!width) return;
    const focus = this.browsing.focus(frame);
    const margin = (ply: number) => this.#margin(frame, focus, ply);
    const { rows } = new FoldedLayout(frame, this.browsing, { ...this.#size, margin });
    const [before, feet, middles] = [this.#drawn, new Map<Branch, Point>(), new Map<Branch, Point>()];
    this.#drawn = new Map();
    this.#edges.replaceChildren();
    this.#marks.replaceChildren();
    rows.forEach((row, i) => {
      if (i && rows[i - 1].ply < row.ply - 1) this.#gap(focus, rows[i - 1], row, feet);
      for (const cell of row.cells) {
        const [branch] = cell.branches;
        const { scale, tall, above } = row.style;
        const label = !cell.isStack && sizeAbove(branch, this.#size.em).height ? above : 0;
        const isPlain = !cell.isStack && !label && !this.record.head.board;
        const rise = isPlain ? -this.record.head.symbols[branch.facts.kind].top * scale : tall / 2;
        const head = row.y - rise - label;
        this.#edge(frame, cell, branch.parent && feet.get(branch.parent), [cell.x, head], row);
        if (cell.isStack) {
          this.#marks.append(this.#stack(frame, cell, row));
        } else {
          feet.set(branch, this.#branch(frame, cell, row, before.get(branch)));
          middles.set(branch, [cell.x, row.y]);
        }
      }
      this.#annotate(frame, focus, row, rows[i - 1]);
    });
    if (rows[0].ply) this.#skippedMoves(focus.lineage.slice(1, rows[0].ply + 1), [width, 0.8 * em], 0.2);
    for (const [branch, { group }] of before) if (this.#drawn.get(branch)?.group !== group) group.remove();
    this.#pinNotes(rows);
    travel(this.#marks, frame.speaker, since, (node) => middles.get(frame.branchOf(node)), SPOKEN * em);
  }

  #edge(frame: Frame, cell: Cell, from: Point | null | undefined, to: Point, { y }: Row) {
    const [branch] = cell.branches;
    if (!from || !branch.parent) return;
    const { colour } = this.record.head.symbols[branch.parent.facts.kind];
    const edge = new EdgeMark(from, to, colour, "", branch.facts.kind === STUB && !cell.isStack ? [to[0], y] : null, 0);
    const look = frame.look(branch);
    edge.show(cell.isStack && look.edge === "best" ? { ...look, edge: "searched" } : look);
    // The path and the best move are drawn over the other edges.
    this.#edges[["path", "best"].includes(look.edge) ? "append" : "prepend"](edge.line);
    this.#marks.append(edge.marks);
  }

  /** Draw one branch, and return the point from which the edges to its children start. */
  #branch(frame: Frame, cell: Cell, { y, style }: Row, old: Drawn | undefined): Point {
    const [[branch], { em }] = [cell.branches, this.#size];
    const drawn = old?.scale === style.scale ? old : this.#drawBranch(branch, style);
    this.#drawn.set(branch, drawn);
    const look = frame.look(branch);
    drawn.mark.show(look, branch === this.browsing.chosen);
    drawn.group.onclick = () => this.browsing.choose(branch, !cell.isOpen);
    drawn.group.onpointerenter = () => write(drawn.group.children[0], describe(frame, branch));
    set(drawn.group, { class: `cell ${look.status}`, transform: `translate(${cell.x} ${y})` });

    const { window, reason } = workingOn(frame, branch);
    const lines = [
      ...window.map((line) => ["bound", line]),
      ...reason.map((line) => [boundIn(line), line]),
      ...noteOn(frame, branch, style.noteLines).map((line) => ["size", line]),
    ];
    if (branch.facts.info[1]) lines.unshift(["name", shortened(branch.facts.info[1])]);
    if (this.record.head.board && look.value) lines.unshift(["upper", look.value]);
    const heights = lines.map(([kind]) => (["upper", "name"].includes(kind) ? LINE * SPOKEN : LINE) * em);
    const total = heights.reduce((sum, height) => sum + height, 0);
    const place = style.beside ? { x: (nodeWidth(branch) * style.scale) / 2 + 0.45 * em } : { "text-anchor": "middle" };
    let top = style.beside ? -total / 2 : style.tall / 2 + 0.25 * em;
    drawn.words.replaceChildren();
    lines.forEach(([kind, text], i) => {
      const middle = top + heights[i] / 2;
      top += heights[i];
      if (kind === "bound") {
        const left = place.x ?? -Math.max(...window.map((line) => textWidth(line, em))) / 2;
        drawn.words.append(svg("g", { class: "window" }, ...drawBound(text, window.indexOf(text), [left, middle], em)));
        return;
      }
      const line = drawn.words.appendChild(svg("text", { class: kind, ...place, y: middle }));
      if (kind === "upper") writeValue(line, text, look.compared);
      else write(line, text);
    });
    const [move, { chance }, head] = [moveAbove(branch), branch.facts, -style.tall / 2];
    if (chance) drawn.words.append(...drawPill(move, chance, [0, head - style.above], SPOKEN * em));
    else if (move) drawn.words.append(svg("text", { class: "move", y: head - 0.55 * SPOKEN * em }, move));

    const { bottom, board } = this.record.head.symbols[branch.facts.kind];
    const foot = lines.length && !style.beside ? top + 0.15 * em : board ? style.tall / 2 : bottom * style.scale;
    // Three short strokes stand for moves that a click would show.
    const fan = `M${-0.5 * em} ${foot + 0.5 * em}L0 ${foot}l${0.5 * em} ${0.5 * em}M0 ${foot}v${0.55 * em}`;
    if (!cell.isOpen && canOpen(frame, branch)) drawn.words.prepend(svg("path", { class: "fan", d: fan }));
    // The edges start under the whole row's words, so that they cross none.
    const fork = Math.max(foot, style.below && style.tall / 2 + style.below);
    const stem = {
      class: `edge ${look.status === "active" ? "path" : "searched"}`,
      d: `M${cell.x} ${y + foot}V${y + fork}`,
    };
    if (cell.isOpen && fork > foot + 1) this.#edges.append(svg("path", stem));
    return [cell.x, y + fork];
  }

  #drawBranch(branch: Branch, { scale, tall }: RowStyle): Drawn {
    const [{ kind, info, move }, { symbols, board, valueSize }] = [branch.facts, this.record.head];
    const mark = new NodeMark(symbols[kind], kind, info, board, board ? null : valueSize, branch.parent?.facts.info[0]);
    set(mark.element, { transform: `scale(${kind === STUB ? tall / 30 : scale})`, "data-vertex": branch.vertex });
    const words = svg("g");
    const group = svg("g", { "data-node": branch.node, "data-move": move, "data-ply": branch.ply });
    group.append(svg("title"), mark.element, words);
    this.#nodes.append(group);
    return { scale, group, mark, words };
  }

  /** A pile of cards, which says how many siblings it stands for. A click brings out the first. */
  #stack(frame: Frame, cell: Cell, { y, style }: Row) {
    const [[first], { em }] = [cell.branches, this.#size];
    const [all, { status, by }] = [stackLines(frame, cell), frame.look(first)];
    const lines = style.tall + style.below >= 3.3 * em || all.length < 3 ? all : all[0].split(" ");
    const [width, height] = [stackWidth(frame, cell, em), lines.length * LINE * em + 0.3 * em];
    const top = -style.tall / 2;
    const card = (shift: number) => svg("rect", { x: shift - width / 2, y: top + shift, width, height, rx: 0.3 * em });
    const cards = [0.36, 0.18, 0].slice(-cell.branches.length).map((shift) => card(shift * em));
    const words = lines.map((line, i) => svg("text", { y: top + (0.15 + LINE * (i + 0.5)) * em }, line));
    const classes = `stack ${status}${by ? ` by-${by}` : ""}`;
    const attributes = { class: classes, "data-count": cell.branches.length, "data-ply": first.ply };
    const stack = svg("g", { ...attributes, transform: `translate(${cell.x} ${y})` }, ...cards, ...words);
    stack.onclick = () => this.browsing.choose(first);
    return stack;
  }

  /** Between two rows that are several plies apart: the moves that lead from one to the other. */
  #gap(focus: Branch, upper: Row, lower: Row, feet: Map<Branch, Point>) {
    const [parent, { em }] = [focus.lineage[lower.ply - 1], this.#size];
    const [x, from] = feet.get(focus.lineage[upper.ply]) ?? [0, 0];
    const y = Math.max(from + 0.9 * em, lower.y - lower.style.tall / 2 - lower.style.above - 1.9 * em);
    this.#skippedMoves(parent.lineage.slice(upper.ply + 1), [x, y], 0.5);
    const edge = this.browsing.chosen ? "searched" : "path";
    this.#edges.append(svg("path", { class: `edge ${edge}`, d: `M${x} ${from}V${y}` }));
    feet.set(parent, [x, y + 0.65 * em]);
  }

  /**
   * Name the moves to branches that are folded away. A click brings the last of them into sight.
   * @param share Of the picture's width, which the words may take.
   */
  #skippedMoves(skipped: Branch[], [x, y]: Point, share: number) {
    const { em, width } = this.#size;
    let text = `after ${skipped.map(moveName).join(", ")}`;
    if (textWidth(text, em) > share * width) text = count(skipped.length, "move");
    const half = textWidth(text, em) / 2 + 0.3 * em;
    const pill = svg("rect", { x: -half, y: -0.65 * em, width: 2 * half, height: 1.3 * em, rx: 0.65 * em });
    const transform = `translate(${Math.min(x, width - half - 1)} ${y})`;
    const label = svg("g", { class: "stack", "data-plies": skipped.length, transform }, pill, svg("text", {}, text));
    label.onclick = () => this.browsing.choose(skipped[skipped.length - 1]);
    this.#marks.append(label);
  }

  /** Who moves at a ply of the line that is being looked at, or "" if nobody does. */
  #mover(frame: Frame, branch: Branch | undefined) {
    if (!branch || !INNER_KINDS.includes(branch.facts.kind)) return "";
    return shortened(mover(frame.whole.record, branch.facts.kind, branch.facts.info));
  }

  /** The width that a row leaves on its left, for who moves and for the window of a node that is being searched. */
  #margin(frame: Frame, focus: Branch, ply: number) {
    const onLine = focus.at(ply);
    let window = onLine && frame.look(onLine).edge === "path" ? this.#windowWidth : 0;
    // A bound may be wider than any value, as −1000000 is.
    const lines = window && onLine && onLine.node !== null ? windowOf(frame.own, onLine.node) : [];
    for (const line of lines) window = Math.max(window, boldWidth(line, SPOKEN) + 0.5);
    return (Math.max(window, textWidth(this.#mover(frame, onLine), 1.05)) + 0.3) * this.#size.em;
  }

  /** In the left margin of a row: whose turn it is, and the window. */
  #annotate(frame: Frame, focus: Branch, { ply, y, style }: Row, above?: Row) {
    const [branch, { em }] = [focus.at(ply), this.#size];
    const name = this.#mover(frame, branch);
    if (!branch || !name) return;
    const [look, node] = [frame.look(branch), frame.ownNode(branch)];
    // A window that only repeats its parent's is needed after all where that parent is folded away.
    if (above?.ply !== ply - 1 && look.edge === "path" && node !== null) look.window = windowOf(frame.own, node);
    const height = this.#windowWidth && look.window.length && look.window.length * (SPOKEN * em + 4) + 6;
    const top = Math.max(y - style.tall / 2 - style.above, y - (height + 1.2 * em) / 2);
    const tint = `tint-${this.record.head.symbols[branch.facts.kind].colour}`;
    this.#marks.append(svg("text", { class: `level ${tint}`, x: 2, y: top + 0.55 * em }, name));
    if (!height) return;
    const box = drawWindow(look, [2, top + 1.2 * em + height / 2], SPOKEN * em);
    this.#marks.append(set(box, { "data-window": branch.node }));
  }

  /** Each of the lecturer's notes takes the side of its node on which it covers least. */
  #pinNotes(rows: Row[]) {
    const { width: whole, height: tallest, em } = this.#size;
    const boxes = rows.flatMap(({ cells, y, style: { tall, above, below } }) =>
      cells.map((cell) => ({
        cell,
        y,
        box: new DOMRect(cell.x - cell.left, y - tall / 2 - above, cell.left + cell.right, above + tall + below),
      })),
    );
    const margin = new DOMRect(0, 0, this.#windowWidth * em, tallest);
    const taken = [margin, ...boxes.map(({ box }) => box)];
    for (const { cell, y, box } of boxes) {
      const [branch] = cell.branches;
      const note = !cell.isStack && branch.sources.record.head.notes[branch.place];
      if (!note) continue;
      const columns = Math.floor(Math.min(22, whole / em / 1.5));
      const lines = (note.match(new RegExp(`\\S.{0,${columns - 1}}(?=\\s|$)|\\S{${columns}}`, "gu")) ?? []).map(String);
      const width = Math.max(...lines.map((line) => textWidth(line, em))) * 0.96 + 14;
      const height = 1.2 * em * lines.length + 10;
      const spots = [box.right + 4, box.left - width - 4, cell.x - width / 2].flatMap((left) =>
        [y - height / 2, box.top - height, box.bottom + 4].map(
          (top) => new DOMRect(within(left, whole - width), within(top, tallest - height), width, height),
        ),
      );
      const covered = (spot: DOMRect) => taken.reduce((sum, other) => sum + overlap(spot, other), 0);
      const [spot] = spots.sort((a, b) => covered(a) - covered(b));
      taken.push(spot);
      const [pin, words] = drawNote({ lines, width, height, x: spot.x, y: spot.y }, [cell.x, y], em);
      this.#edges.append(pin);
      this.#marks.append(words);
    }
  }
}

function within(at: number, most: number) {
  return Math.max(1, Math.min(most - 1, at));
}

/** The area that two boxes share. */
function overlap(a: DOMRect, b: DOMRect) {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return Math.max(0, across) * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
}
