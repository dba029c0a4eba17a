/**
 * The map of what a search saves, in which area means nodes. draw/savings_map.py draws the same as a still picture.
 *
 * It has a *column* for each move of one position, and in that a *block* for each reply. The moves that a cutoff
 * removed share one. In a narrow panel the columns lie on their sides, so lengths are *along* the row of columns and
 * *across* it.
 */

import type { Branch } from "./branch";
import type { Browsing } from "./browsing";
import { canOpen, moveName } from "./browsing";
import { HIT, SMALL_BOARD } from "./constants";
import { count, grouped, html, set, svg, write } from "./dom";
import { shortened } from "./folded-row";
import type { Frame } from "./frame";
import { textWidth } from "./marks";
import { describe } from "./outline";
import type { SearchRecord } from "./record";
import { drawBoard } from "./shapes";

/** A stretch in one direction: where it starts, and its length. */
type Span = [start: number, length: number];

/** A column or a block: one branch, or else what is left of its parent's area, which is cut off or not reached yet. */
type Share = { branch: Branch | null; nodes: number; span: Span };

/** The parts of a column's head, across. One that is left out has no length. */
type HeadParts = Record<"picture" | "name" | "value" | "counts", Span>;

type Line = [kind: string, text: string];

const HEAD = { wide: 4.4, tall: 1.2 }; // Ems. The least room for a head, upright and on its side.

export class MapView {
  #size = { width: 0, height: 0, em: 16 };
  #isUpright = true;
  #boards: Map<Branch, SVGGElement> = new Map();
  headline = html("p", { class: "headline" });
  picture = svg("svg", { class: "picture", "aria-hidden": "true" });
  element;

  /** @param point Is told which branch the pointer is over. */
  constructor(
    public record: SearchRecord,
    public browsing: Browsing,
    public point: (branch: Branch | null) => void,
  ) {
    const key = (kind: string, words: string) => html("span", {}, html("i", { class: kind }), words);
    const deeper = key("deeper", record.head.total.hits ? "pruned or cached deeper" : "pruned deeper");
    const keys = [key("searched", "searched"), key("cutoff", "cutoff"), key("cut", "pruned replies"), deeper];
    const legend = html("p", { class: "key" }, html("span", {}, "Area is nodes:"), ...keys);
    const canvas = html("div", { class: "canvas" }, this.picture);
    this.element = html("div", { class: "view map-view" }, this.headline, canvas, legend);
    this.picture.addEventListener("pointerleave", () => point(null));
  }

  wantedWidth(_width: number, _height: number, em: number) {
    return em * Math.max(36, 6 * Math.min(9, this.record.moveLabels(0).length));
  }

  resize(em: number) {
    const { clientWidth: width, clientHeight: height } = this.picture;
    this.#size = { width, height, em };
  }

  show(frame: Frame) {
    const { width, height, em } = this.#size;
    if (!width) return;
    // A click zooms in as far as there is something to divide.
    const isDivided = (branch: Branch) => frame.own.hasReached(frame.ownNode(branch)) && canOpen(frame, branch);
    const top = this.browsing.chosen?.lineage.findLast(isDivided) ?? frame.root;
    // The columns stand upright unless their heads have room only when they lie on their sides.
    const heads =
      top.children.filter((child) => frame.ownNode(child) !== null).length +
      Number(frame.own.record.saved(frame.ownNode(top) ?? 0) > 0);
    this.#isUpright = (width >= heads * HEAD.wide * em && width > 32 * em) || height < heads * HEAD.tall * em;
    const [along, across] = this.#isUpright ? [width, height] : [height, width];
    const columns = this.#shares(frame, top, [0, along]);
    const parts = this.#headParts(frame, top, along / heads);
    const head = endOf(parts.counts);
    this.picture.replaceChildren();
    // Where a column is too narrow for its head, the heads are spaced evenly, and a line leads to each one's column.
    const [least, even] = [(this.#isUpright ? 5 : 2 * HEAD.tall) * em, along / columns.length];
    const isNarrow = ({ branch, span }: Share) => branch && span[1] < Math.min(least, even - 1);
    const spacesHeads = even >= HEAD.tall * em && columns.some(isNarrow);
    const isAway = ({ span }: Share, i: number) => Math.abs(span[0] + span[1] / 2 - (i + 0.5) * even) > span[1] / 4;
    const reach = spacesHeads && columns.some(isAway) ? 1.2 * em : 0;
    // If "square 5" has no room, every column is named by its number alone.
    const hasRoom = ({ branch, span }: Share) =>
      !branch || 1.05 * textWidth(nameOf(branch), em) + 2 <= (spacesHeads ? even : span[1] - 0.35 * em);
    const naming = !this.#isUpright || columns.every(hasRoom) ? nameOf : moveName;
    for (const [i, column] of columns.entries()) {
      const gap = Math.min(0.35 * em, 0.06 * column.span[1]);
      const span: Span = [column.span[0] + gap / 2, column.span[1] - gap];
      const body: Span = [head + reach, across - head - reach];
      if (!column.branch) {
        this.#remainder(frame, top, column, span, body, "column");
        continue;
      }
      const headSpan: Span = spacesHeads ? [i * even, even] : span;
      this.#head(frame, column.branch, naming(column.branch), headSpan, parts);
      this.#target(frame, column.branch, headSpan, [0, head]);
      this.#column(frame, column.branch, span, body);
      const ends = [
        [(i + 0.5) * even, head],
        [span[0] + span[1] / 2, body[0]],
      ];
      const d = `M${ends.map((end) => (this.#isUpright ? end : end.toReversed())).join("L")}`;
      if (reach) this.picture.append(svg("path", { class: "edge searched", d }));
    }
    const [{ searched }, whole] = [frame.own.work(frame.ownNode(top) ?? 0), this.#whole(frame, top)];
    const where = top.parent ? `After ${top.lineage.slice(1).map(moveName).join(", ")}: ` : "";
    const percent = Number(((100 * searched) / whole).toPrecision(2));
    const share = 0.001 <= percent && percent < 100 ? `: ${percent}%` : "";
    this.headline.replaceChildren(
      where,
      html("b", {}, grouped(searched)),
      ` of ${grouped(whole)} nodes searched${share}`,
    );
  }

  /** The nodes that minimax would enter from a branch down. */
  #whole(frame: Frame, branch: Branch) {
    const [node, { record }] = [frame.ownNode(branch) ?? 0, frame.own];
    return record.size(node) + record.savedIn(node);
  }

  /**
   * Divide a branch's span among the children that the search has come to, and one share for the others. The branch's
   * own node comes first, and is left out of the list.
   */
  #shares(frame: Frame, parent: Branch, [start, length]: Span, withItself = false) {
    const { own } = frame;
    const node = frame.ownNode(parent) ?? 0;
    const reached = parent.children.filter((child) => own.hasReached(frame.ownNode(child)));
    // While every move is searched in the end, those still to come give nothing away, and can be told apart.
    const listed =
      parent.parent || own.record.saved(node)
        ? reached
        : parent.children.filter((child) => frame.ownNode(child) !== null);
    const below = this.#whole(frame, parent) - 1;
    const unit = length / (below + Number(withItself));
    const parts = listed.map((branch): Omit<Share, "span"> => ({ branch, nodes: this.#whole(frame, branch) }));
    const rest = below - parts.reduce((sum, { nodes }) => sum + nodes, 0);
    if (rest) parts.push({ branch: null, nodes: rest });
    let next = start + (withItself ? unit : 0);
    return parts.map((part): Share => {
      next += part.nodes * unit;
      return { ...part, span: [next - part.nodes * unit, part.nodes * unit] };
    });
  }

  /**
   * Where the parts of each column's head lie, across. They are the same at every step.
   * @param room The length that a head has along the row of columns.
   */
  #headParts(frame: Frame, top: Branch, room: number): HeadParts {
    const [{ em, width, height }, { board, valueWidth, valueSize }] = [this.#size, frame.own.record.head];
    const hasBoard = Boolean(board) && (this.#isUpright ? height > 17 * em : room > 2.2 * em);
    const hasName = !hasBoard || (board?.places.length ?? 0) > SMALL_BOARD;
    const longestName = Math.max(...top.children.slice(0, 99).map((child) => textWidth(nameOf(child), em)));
    const whole = textWidth(`of ${grouped(this.#whole(frame, top))}`, em);
    const lengths = this.#isUpright
      ? [3.6 * em, 1.3 * em, 1.3 * em, 2.5 * em]
      : [
          Math.min(room, 3.6 * em),
          Math.min(longestName + em, width / 3),
          (1.1 * em * valueWidth) / valueSize,
          room < 2.4 * em ? 1.7 * whole : whole,
        ];
    const picture: Span = [0, hasBoard ? lengths[0] : 0];
    const name: Span = [endOf(picture), hasName ? lengths[1] : 0];
    const value: Span = [endOf(name), lengths[2]];
    const counts: Span = [endOf(value), lengths[3]];
    return { picture, name, value, counts };
  }

  #rect(kind: string, along: Span, across: Span) {
    const [[x, width], [y, height]] = this.#isUpright ? [along, across] : [across, along];
    return this.picture.appendChild(svg("rect", { class: kind, x, y, width, height }));
  }

  /** Write lines in the middle of a region, if they fit. Returns whether they do. */
  #words(lines: Line[], along: Span, across: Span) {
    const [[x, width], [y, height]] = this.#isUpright ? [along, across] : [across, along];
    const { em } = this.#size;
    // textWidth goes by bold digits. Other digits are narrower, and words more so. A head may use the gaps beside it.
    const fits = ([kind, text]: Line) =>
      textWidth(text, em) * (kind.includes("strong") ? 1.05 : kind ? 0.9 : 0.8) <= width + (kind === "head" ? 4 : -2);
    if (!lines.every(fits) || lines.length * 1.15 * em > height + 2) return false;
    lines.forEach(([kind, text], i) => {
      const place = { x: x + width / 2, y: y + height / 2 + (i - (lines.length - 1) / 2) * 1.2 * em };
      this.picture.append(svg("text", { class: kind, ...place }, text));
    });
    return true;
  }

  /** The region of a branch that answers the pointer. */
  #target(frame: Frame, branch: Branch, along: Span, across: Span) {
    const target = this.#rect(`target${branch === this.browsing.chosen ? " chosen" : ""}`, along, across);
    set(target, { "data-moves": branch.lineage.slice(1).map(moveName).join(" ") });
    target.onclick = () => this.browsing.choose(branch, true);
    target.onpointerenter = () => {
      this.point(branch);
      write(target.firstElementChild ?? target.appendChild(svg("title")), describe(frame, branch));
    };
  }

  #column(frame: Frame, branch: Branch, along: Span, body: Span) {
    const [node, whole] = [frame.ownNode(branch) ?? 0, this.#whole(frame, branch)];
    const isDivided = frame.own.hasReached(node) && !frame.own.record.isFolded(node);
    if (isDivided) this.#rect("searched", along, [body[0], body[1] / whole]);
    else this.#block(frame, branch, along, body);
    const blocks = isDivided ? this.#shares(frame, branch, body, true) : [];
    for (const block of blocks) {
      if (block.branch) this.#reply(frame, block.branch, along, block.span);
      else this.#remainder(frame, branch, block, along, block.span, "block");
    }
    this.#target(frame, branch, along, body);
    for (const block of blocks)
      if (block.branch && block.span[1] > 3) this.#target(frame, block.branch, along, block.span);
  }

  /** The block of one reply, with its board at the far end, if that is small enough to cover only what was saved. */
  #reply(frame: Frame, branch: Branch, [start, length]: Span, across: Span) {
    this.#block(frame, branch, [start, length], across);
    const [side, { board }] = [2.5 * this.#size.em, branch.sources.record.head];
    const { saved } = frame.own.work(frame.ownNode(branch) ?? 0);
    const fits = (length * saved) / this.#whole(frame, branch) >= side && across[1] >= side;
    if (fits && this.#isUpright && board && board.places.length <= SMALL_BOARD) {
      this.#board(branch, [start + length - side - 1, side], [across[0] + (across[1] - side) / 2, side], "unvisited");
    }
  }

  /** A branch's area, divided into what has been searched, what has been saved, and what is still to come. */
  #block(frame: Frame, branch: Branch, [start, length]: Span, across: Span) {
    const { searched, saved } = frame.own.work(frame.ownNode(branch) ?? 0);
    const unit = length / this.#whole(frame, branch);
    const settled = (searched + saved) * unit;
    if (length - settled > 0.01) this.#rect("future", [start + settled, length - settled], across);
    this.#rect("searched", [start, searched * unit], across);
    if (saved) this.#rect("deeper", [start + searched * unit, saved * unit], across);
    if (across[1] > 6) this.#rect("rule", [start, length], [across[0] + across[1] - 1, 2]);
    if (frame.current.at(branch.ply) === branch) this.#rect("here", [start, length], across);
  }

  /** The area of the moves that a branch has not tried. After its cutoff, that says what they would have cost. */
  #remainder(frame: Frame, parent: Branch, { nodes }: Share, along: Span, across: Span, shape: "column" | "block") {
    const isCut = frame.saved(parent) > 0;
    this.#rect(isCut ? "cut" : "future", along, across);
    if (!isCut) return;
    if (shape === "column") this.#rect("cutoff", [along[0], Math.min(3, along[1])], across);
    else this.#rect("cutoff", along, [across[0], Math.min(3, across[1])]);
    const moves = parent.children.filter((child) => frame.ownNode(child) === null).length;
    const isHit = frame.own.record.kinds[frame.ownNode(parent) ?? 0] === HIT;
    const areReplies = shape === "block" && !frame.own.record.head.tags.includes("one_player");
    const skipped = areReplies ? count(moves, "reply", "replies") : count(moves, "move");
    const why = isHit ? "cached" : skipped;
    const price: Line = ["strong", grouped(nodes)];
    const cut = isHit ? "" : " cut";
    const ways: Line[][] = [[price, ["", why + cut]], [price, ["", why], ["", cut.trim()]], [price]];
    ways.some((lines) => this.#words(lines, along, across));
  }

  /** Before a column: its board or its move, its value, and its nodes. What has no room is left out. */
  #head(frame: Frame, branch: Branch, whole: string, along: Span, { picture, name, value, counts }: HeadParts) {
    const look = frame.look(branch);
    if (picture[1]) this.#board(branch, along, picture, look.edge);
    const mark = `strong${look.edge === "best" ? " best" : ""}`;
    for (let most = Math.min(whole.length, 40); name[1] && most >= Math.min(whole.length, 4); most--) {
      if (this.#words([[mark, shortened(whole, most)]], along, name)) break;
    }
    this.#words([["head", look.value]], along, value);
    const { searched } = frame.own.work(frame.ownNode(branch) ?? 0);
    const [done, all] = [searched ? grouped(searched) : "", grouped(this.#whole(frame, branch))];
    const of = searched ? `of ${all}` : all;
    const ways: Line[][] = [
      [
        ["strong searched", done],
        ["head", of],
      ],
      [["head", `${done} ${of}`]],
      [["strong searched", done]],
    ];
    ways.some((lines) => this.#words(lines, along, counts));
  }

  /** @param edge How the edge to the branch would look in the tree, which its frame shows here. */
  #board(branch: Branch, along: Span, across: Span, edge: string) {
    const { board, symbols } = branch.sources.record.head;
    const [[x, width], [y, height]] = this.#isUpright ? [along, across] : [across, along];
    if (!board) return;
    const scale = Math.min((width - 6) / board.width, (height - 6) / board.height);
    if (scale * Math.max(board.width, board.height) < 1.6 * this.#size.em) return;
    const drawn = this.#boards.get(branch) ?? drawBoard(board, branch.facts.info[0], branch.parent?.facts.info[0]);
    this.#boards.set(branch, drawn);
    const [wide, tall] = [board.width * scale, board.height * scale];
    const [left, top] = [x + (width - wide) / 2, y + (height - tall) / 2];
    const tint = `tint-${symbols[branch.parent?.facts.kind ?? 0].colour}`;
    const frame = { class: `edge ${tint} ${edge}`, x: left - 2, y: top - 2, width: wide + 4, height: tall + 4, rx: 4 };
    this.picture.append(svg("rect", frame), set(drawn, { transform: `translate(${left} ${top}) scale(${scale})` }));
  }
}

function endOf([start, length]: Span) {
  return start + length;
}

/** What a column is called. A bare number would be taken for a value. */
function nameOf(branch: Branch) {
  const name = moveName(branch);
  return /^\d+$/.test(name) ? (branch.sources.record.phrases.get(name) ?? name).replace(/^the /, "") : name;
}
