/**
 * One search: its heading, a view of the tree, and around that the board, the code, the number line and the caption.
 *
 * An *em* is the size of the smallest writing. The view gets the room that it needs to stay that large. The board
 * takes what is left, down to a least size, and the code shows only if it fits beside both.
 */

import { BoardView } from "./board-view.js";
import { caption, moveLabel, mover } from "./caption.js";
import { CaptionView } from "./caption-view.js";
import { CodePanel } from "./code-panel.js";
import { button, emOf, html, set, write } from "./dom.js";
import { Header } from "./header.js";
import { LineView } from "./line-view.js";
import { NumberLine } from "./number-line.js";
import { Snapshot } from "./snapshot.js";
import { TreeView } from "./tree-view.js";

/** @import { SearchRecord } from "./record.js" */
/** @typedef {{at: number, said: {heading: string, text: string} | null, waits: boolean}} Moment */

const NARROW = 36; // Ems. In a narrower panel, nothing stands beside the view.
const LOW = 21; // Ems. A lower panel has no number line.
const BOARD = { least: 13, most: 19 }; // Ems across.

export class Panel {
  /** @type {Moment} */
  #now = { at: 0, said: null, waits: false };
  /** @type {boolean | null} Null until the user chooses. Until then, the code shows if there is room. */
  #wantsCode = null;
  #narrow = false;

  /**
   * @param {SearchRecord} record
   * @param {boolean} opensAsTree
   * @param {number} longestCaption Of the lecturer's own, in ems. Ours fit as it is.
   * @param {(at: number) => void} seek
   */
  constructor(record, opensAsTree, longestCaption, seek) {
    const { trees, board } = record.head;
    this.record = record;
    this.longestCaption = longestCaption;
    this.treeView = trees.length ? new TreeView(record) : null;
    this.lineView = new LineView(record, seek);
    this.view = (opensAsTree && this.treeView) || this.lineView;
    this.code = new CodePanel(record);
    this.board = board && new BoardView(board);
    this.move = html("span", { class: "last-move" });
    this.position = html("div", { class: "position" }, ...(this.board ? [this.board.element, this.move] : []));
    this.numberLine = record.columns.places ? new NumberLine(record) : null;
    this.caption = new CaptionView();
    this.codeButton = button("Code", () => this.toggleCode(), { key: "P" });
    this.viewButton = button("Whole tree", () => this.toggleView(), { key: "V" });
    const switches = [...(this.treeView ? [this.viewButton] : []), ...(this.code.exists ? [this.codeButton] : [])];
    this.header = new Header(record, switches, seek);
    this.stage = html("div", { class: "stage" }, this.view.element, this.code.element);
    this.stage.addEventListener("click", (event) => this.#clicked(event, seek));
    this.foot = html("div", { class: "foot" }, this.caption.element);
    this.line = this.numberLine ? [this.numberLine.element] : [];
    this.element = html("div", { class: "panel" }, this.header.element, this.stage, ...this.line, this.foot);
  }

  /**
   * A click on a node goes to where it is entered. A second click goes to where it is finished.
   * @param {MouseEvent} event
   * @param {(at: number) => void} seek
   */
  #clicked({ target }, seek) {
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
  }

  toggleView() {
    const other = this.view === this.lineView && this.treeView ? this.treeView : this.lineView;
    this.view.element.replaceWith(other.element);
    this.view = other;
    this.resize();
  }

  /** Choose between the wide layout and the narrow one. */
  reshape() {
    const { element } = this;
    const em = emOf(element);
    this.#narrow = element.clientWidth < NARROW * em;
    element.classList.toggle("narrow", this.#narrow);
    element.classList.toggle("low", element.clientHeight < LOW * em);
    const [beside, above] = this.board && this.#narrow ? [12, 3.7 * this.line.length] : [0, 0];
    const lines = Math.ceil((0.95 * this.longestCaption) / Math.max(8, element.clientWidth / em - beside));
    this.foot.style.minHeight = `${1.2 * lines + above}em`;
    if (!this.board) return;
    if (this.#narrow) {
      this.foot.prepend(this.position, ...this.line);
    } else {
      this.code.element.before(this.position);
      this.foot.before(...this.line);
    }
  }

  resize() {
    const em = emOf(this.element);
    if (!this.stage.clientWidth) return;
    this.#makeRoomForLeaves(em);
    this.#share(em);
    set(this.codeButton, { "aria-pressed": String(!this.code.element.hidden) });
    set(this.viewButton, { "aria-pressed": String(this.view === this.treeView) });
    for (const part of [this.view, this.board, this.numberLine, this.caption]) part?.resize(em);
    this.show(this.#now, null);
  }

  /**
   * The number line gives way where that brings the last row of the tree into sight.
   * @param {number} em
   */
  #makeRoomForLeaves(em) {
    const { element, numberLine, treeView } = this;
    element.classList.remove("crowded");
    if (!numberLine || this.view !== treeView || this.#narrow || !element.matches(":only-child")) return;
    const lacking = treeView.leastHeight(em) - this.stage.clientHeight;
    element.classList.toggle("crowded", lacking > 0 && lacking <= numberLine.element.offsetHeight);
  }

  /**
   * Divide the stage among the view, the board and the code.
   * @param {number} em
   */
  #share(em) {
    const [{ clientWidth: width, clientHeight: height }, { code, view }] = [this.stage, this];
    const [leastBoard, mostBoard] = [BOARD.least, BOARD.most].map((ems) =>
      this.board && !this.#narrow ? Math.min(ems * em, this.board.widthFor(height - 1.7 * em, em)) + 0.6 * em : 0,
    );
    const wanted = view.wantedWidth(width - leastBoard, height, em);
    const spare = width - wanted - mostBoard;
    const fits = this.#narrow
      ? (code.isSource || this.element.matches(":only-child")) &&
        view.wantedWidth(width, height - code.narrowEms * em, em) <= width
      : spare >= code.leastEms * em;
    code.element.hidden = !(code.exists && (this.#wantsCode ?? fits));
    const codeWidth = code.element.hidden ? 0 : Math.max(code.leastEms * em, Math.min(code.ems * em, spare));
    code.arrange(this.#narrow ? null : codeWidth);
    const boardWidth = Math.max(leastBoard, Math.min(mostBoard, width - codeWidth - wanted));
    const across = boardWidth - 0.6 * em;
    this.position.style.cssText = boardWidth ? `width:${across}px;--height:${this.board?.heightFor(across, em)}px` : "";
  }

  /**
   * @param {Moment} now
   * @param {number | null} from The event that it has just stepped forward from.
   */
  show(now, from) {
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
    this.header.show(snapshot);
    this.caption.show(now.said ?? own);
  }
}
