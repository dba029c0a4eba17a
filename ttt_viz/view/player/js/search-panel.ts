/**
 * The panel of one depth-first search: a view of the tree, and around it the board, the code and the number line.
 *
 * The view gets the room that it needs to keep its writing an em tall. The board takes what is left, down to a least
 * size, and the code shows only if it fits beside both.
 */

import { BoardView } from "./board-view";
import { caption, moveLabel, mover, tally } from "./caption";
import { CodePanel } from "./code-panel";
import { button, setPressed } from "./controls";
import { count, html, set, write } from "./dom";
import { LineView } from "./line-view";
import { NumberLine } from "./number-line";
import { Panel } from "./panel";
import type { SearchRecord } from "./record";
import { Snapshot } from "./snapshot";
import { TreeView } from "./tree-view";
import type { Caption } from "./types";

/** What to show: an event, a caption in place of its own, and whether the search is waiting for the other. */
type Shown = { at: number; caption: Caption | null; waits: boolean };

const LOW = 21; // Ems. A lower panel has no number line.
const BOARD = { least: 13, most: 19 }; // Ems across.

export class SearchPanel extends Panel {
  #now: Shown = { at: 0, caption: null, waits: false };
  /** Null until the user chooses. Until then, the code shows if there is room. */
  #wantsCode: boolean | null = null;
  move = html("span", { class: "last-move" });
  codeButton = button("Code", () => this.toggleCode(), { key: "P" });
  viewButton = button("Whole tree", () => this.toggleView(), { key: "V" });
  treeView;
  lineView;
  view;
  code;
  board;
  position;
  numberLine;
  depthButtons;

  /** @param seek Takes the player to an event of this search. */
  constructor(
    public record: SearchRecord,
    opensAsTree: boolean,
    seek: (at: number) => void,
  ) {
    const { title, details, foldedAt, hidden, tags, trees, board } = record.head;
    const hasHeading = !hidden.includes("heading");
    const remarks = hasHeading ? [...details] : [];
    if (foldedAt !== null) remarks.push(`folded below ${count(foldedAt, "ply", "plies")} to keep this page small`);
    const finalCounts = hidden.includes("counts") ? "" : tally({ record, at: record.length - 1 });
    super(hasHeading ? title : "", remarks, finalCounts);
    this.treeView = trees.length ? new TreeView(record) : null;
    this.lineView = new LineView(record, seek);
    this.view = (opensAsTree && this.treeView) || this.lineView;
    this.code = new CodePanel(record);
    this.stage.append(this.view.element, this.code.element);
    this.stage.addEventListener("click", (event) => this.#clicked(event, seek));
    this.board = board && new BoardView(board);
    this.position = html("div", { class: "position" }, this.board?.element ?? "", this.move);
    this.numberLine = record.columns.places ? new NumberLine(record) : null;
    if (this.numberLine) this.foot.before(this.numberLine.element);

    const iterations = tags.includes("deepening") ? record.roots : [];
    this.depthButtons = iterations.map((root, i) => {
      const control = button(String(i + 1), () => seek(record.opens[root]));
      return set(control, { "aria-label": `Depth ${i + 1}` });
    });
    if (iterations.length) this.counts.before(html("span", { class: "iterations" }, "depth", ...this.depthButtons));
    const switches = html("span", { class: "switches" });
    if (this.treeView) switches.append(this.viewButton);
    if (this.code.exists) switches.append(this.codeButton);
    this.header.append(switches);
  }

  /** A click on a node goes to where it is entered. A second click goes to where it is finished. */
  #clicked({ target }: MouseEvent, seek: (at: number) => void) {
    if (!(target instanceof Element)) return;
    const node = target.closest("[data-node]")?.getAttribute("data-node");
    const vertex = target.closest("[data-vertex]")?.getAttribute("data-vertex");
    const [{ opens, roots, head }, { at }] = [this.record, this.#now];
    if (node) {
      seek(at === opens[Number(node)] ? this.record.closing(Number(node)) : opens[Number(node)]);
    } else if (vertex) {
      const [tree] = head.trees[roots.indexOf(this.record.lineage(this.record.nodeAt[at])[0])];
      const [parent] = tree.vertices[Number(vertex)].skipped ?? [];
      if (parent !== undefined) seek(this.record.closing(parent) - 1); // The cutoff that left it out.
    }
  }

  toggleCode() {
    this.#wantsCode = this.code.element.hidden === true;
    this.resize();
    this.show(this.#now, null);
  }

  toggleView() {
    const other = this.view === this.lineView && this.treeView ? this.treeView : this.lineView;
    this.view.element.replaceWith(other.element);
    this.view = other;
    this.resize();
    this.show(this.#now, null);
  }

  reshape() {
    super.reshape();
    this.element.classList.toggle("low", this.size.height < LOW);
    if (!this.board) return;
    const line = this.numberLine ? [this.numberLine.element] : [];
    if (this.isNarrow) {
      // The board stands beside the caption, and the number line above it.
      this.makeRoomForCaptions(12, 3.7 * line.length);
      this.foot.prepend(this.position, ...line);
    } else {
      this.code.element.before(this.position);
      this.foot.before(...line);
    }
  }

  resize() {
    if (!this.stage.clientWidth) return;
    this.#makeRoomForLeaves(this.em);
    this.#share(this.em);
    setPressed(this.codeButton, !this.code.element.hidden);
    setPressed(this.viewButton, this.view === this.treeView);
    for (const part of [this.view, this.board, this.numberLine]) part?.resize(this.em);
    super.resize();
  }

  /** The number line gives way where that brings the last row of the tree into sight. */
  #makeRoomForLeaves(em: number) {
    const { element, numberLine, treeView } = this;
    element.classList.remove("crowded");
    if (!numberLine || this.view !== treeView || this.isNarrow || !element.matches(":only-child")) return;
    const lacking = treeView.leastHeight(em) - this.stage.clientHeight;
    element.classList.toggle("crowded", lacking > 0 && lacking <= numberLine.element.offsetHeight);
  }

  /** Divide the stage among the view, the board and the code. */
  #share(em: number) {
    const { clientWidth: width, clientHeight: height } = this.stage;
    const { code, view } = this;
    const [leastBoard, mostBoard] = [BOARD.least, BOARD.most].map((ems) =>
      this.board && !this.isNarrow ? Math.min(ems * em, this.board.widthFor(height - 1.7 * em, em)) + 0.6 * em : 0,
    );
    const wanted = view.wantedWidth(width - leastBoard, height, em);
    const spare = width - wanted - mostBoard;
    const fits = this.isNarrow
      ? (code.isSource || this.element.matches(":only-child")) &&
        view.wantedWidth(width, height - code.narrowEms * em, em) <= width
      : spare >= code.leastEms * em;
    code.element.hidden = !(code.exists && (this.#wantsCode ?? fits));
    const codeWidth = code.element.hidden ? 0 : Math.max(code.leastEms * em, Math.min(code.ems * em, spare));
    code.arrange(this.isNarrow ? null : codeWidth);
    const boardWidth = Math.max(leastBoard, Math.min(mostBoard, width - codeWidth - wanted));
    const across = boardWidth - 0.6 * em;
    this.position.style.cssText = boardWidth ? `width:${across}px;--height:${this.board?.heightFor(across, em)}px` : "";
  }

  /** @param from The event that it has just stepped forward from. */
  show(now: Shown, from: number | null) {
    this.#now = now;
    const { record } = this;
    const snapshot = new Snapshot(record, now.at);
    const own = caption(snapshot);
    this.element.classList.toggle("waiting", now.waits);
    this.view.show(snapshot, from);
    if (!this.code.element.hidden) this.code.show(snapshot, now.waits ? "" : own.line);
    this.numberLine?.show(snapshot);
    const [node, parent] = [snapshot.node, record.parents[snapshot.node]];
    this.board?.show(record.info(node)[0], record.info(parent < 0 ? node : parent)[0]);
    if (this.board) write(this.move, parent < 0 ? "" : `${mover(record, parent)}: ${moveLabel(record, node)}`);
    write(this.counts, tally(snapshot));
    this.depthButtons.forEach((control, i) => {
      setPressed(control, record.roots[i] === snapshot.path[0]);
    });
    this.showCaption(now.caption ?? own);
  }
}
