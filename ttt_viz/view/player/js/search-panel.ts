/**
 * The panel of one depth-first search, or of a nested comparison: a view of the tree, and around it the board, the
 * code and the number line.
 *
 * The view gets the room that it needs to keep its writing an em tall. The board takes what is left, and the code shows
 * only if it fits beside both.
 */

import { BoardView } from "./board-view";
import { Branch } from "./branch";
import { Browsing, canOpen, childrenOf, moveName } from "./browsing";
import { caption, meaning, mover, tally } from "./caption";
import { CodePanel } from "./code-panel";
import { TERMINAL, WORDS } from "./constants";
import { button, setPressed } from "./controls";
import { count, fill, html, set, write } from "./dom";
import { FoldedView } from "./folded-view";
import { Frame } from "./frame";
import { MapView } from "./map-view";
import { NumberLine } from "./number-line";
import { Outline } from "./outline";
import { Panel } from "./panel";
import type { SearchRecord } from "./record";
import { Snapshot } from "./snapshot";
import { Trail } from "./trail";
import { TreeView } from "./tree-view";
import type { Caption } from "./types";

/** What to show: an event of the search and one of its part, and a caption in place of their own. */
interface Shown {
  at: number;
  partAt: number;
  caption: Caption | null;
  /** Whether the search stands still while the other takes a step. In a nested comparison, that is the part. */
  waits: boolean;
}

/** What the reader has switched on or off, for all the panels. Null leaves it to the room and the step. */
export type Switches = Record<"wholeTree" | "code" | "map", boolean | null>;

/** What a panel needs of its player. */
export interface Host {
  switches: Switches;
  switchTo: (name: keyof Switches, on: boolean) => void;
  /** Whether every panel has room for its whole tree. */
  allFit: () => boolean;
  /** How small, in ems, a whole tree's writing may get before the tree is folded. */
  leastWriting: number;
  /** Whether every panel has a map as its last picture. */
  endsOnMap: boolean;
}

const LOW = 21; // Ems. A lower panel has no number line.
const BOARD = { least: 9, usual: 13, most: 19 }; // Ems across.

export class SearchPanel extends Panel {
  #now: Shown = { at: 0, partAt: 0, caption: null, waits: false };
  #frame!: Frame;
  #roots: Branch[] = [];
  #showsWholeTree = false;
  browsing = new Browsing(() => this.show(this.#now, null));
  outline = new Outline(this.browsing);
  move = html("span", { class: "last-move" });
  meaning = html("span", { class: "meaning" });
  treeButton = button("Tree", () => this.host.switchTo("map", false), { key: "M" });
  mapButton = button("Map", () => this.host.switchTo("map", true), { key: "M" });
  /** The search whose windows, code and savings are shown. */
  own;
  trail;
  treeView;
  foldedView;
  mapView;
  view: TreeView | FoldedView | MapView;
  code;
  board;
  position;
  numberLine;
  depthButtons;

  /**
   * @param part A search that enters only some of this one's nodes, to be drawn in the same tree.
   * @param seek Takes the player to an event of this search.
   */
  constructor(
    public record: SearchRecord,
    public part: SearchRecord | null,
    public host: Host,
    seek: (at: number) => void,
  ) {
    const own = part ?? record;
    const { foldedAt, hidden, tags, trees, board } = record.head;
    const title = part ? `${record.head.title} and ${part.head.title}` : record.head.title;
    const hasHeading = !hidden.includes("heading");
    const remarks = hasHeading ? [...own.head.details] : [];
    if (foldedAt !== null) remarks.push(`folded below ${count(foldedAt, "ply", "plies")} to keep this page small`);
    const finalCounts = part || hidden.includes("counts") ? "" : tally({ record, at: record.length - 1 });
    super(hasHeading ? title : "", remarks, finalCounts);
    this.own = own;
    this.trail = new Trail(this.browsing, ({ lineage, node }) => {
      // A move that was never made is replayed from the step that left it out.
      const entered = lineage.findLast((branch) => branch.node !== null)?.node ?? 0;
      this.browsing.reset();
      seek(node === null ? record.closing(entered) - 1 : record.opens[node]);
    });
    this.treeView = trees.length ? new TreeView(record, this.browsing) : null;
    this.foldedView = new FoldedView(own, this.browsing);
    const point = (branch: Branch | null) => this.#showPosition(branch ?? this.browsing.focus(this.#frame));
    this.mapView = own.head.mapped ? new MapView(own, this.browsing, point) : null;
    this.view = this.foldedView;
    this.code = new CodePanel(own);
    this.stage.append(this.view.element, this.code.element, this.outline.element);
    this.board = board && new BoardView(board);
    this.position = html("div", { class: "position" }, this.board?.element ?? "", this.move, this.meaning);
    this.numberLine = own.columns.places ? new NumberLine(own) : null;
    if (this.numberLine) this.foot.before(this.numberLine.element);

    const iterations = tags.includes("deepening") ? record.roots : [];
    this.depthButtons = iterations.map((root, i) => {
      const control = button(String(i + 1), () => seek(record.opens[root]));
      return set(control, { "aria-label": `Depth ${i + 1}` });
    });
    if (iterations.length) this.counts.before(html("span", { class: "iterations" }, "depth", ...this.depthButtons));
    this.header.append(this.trail.element);
    if (this.mapView) this.header.append(html("span", { class: "switches" }, this.treeButton, this.mapButton));
  }

  reshape() {
    super.reshape();
    this.element.classList.toggle("low", this.size.height < LOW);
    this.element.classList.remove("crowded", "mapped");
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

  /** Whether the whole tree can be read in the stage, with this much more height. */
  #fits(extra: number) {
    const { clientWidth, clientHeight } = this.stage;
    const writing = this.em * this.host.leastWriting;
    return (this.treeView?.wantedWidth(clientWidth, clientHeight + extra, writing) ?? Infinity) <= clientWidth + 1;
  }

  /** Whether the whole tree can be read, if need be in the number line's room too. */
  fitsWholeTree() {
    const canGiveWay = this.numberLine?.element.parentNode === this.element && this.element.matches(":only-child");
    return this.#fits(canGiveWay ? (this.numberLine?.element.offsetHeight ?? 0) : 0);
  }

  resize() {
    if (!this.stage.clientWidth) return;
    this.#showsWholeTree = Boolean(this.treeView) && (this.host.switches.wholeTree ?? this.host.allFit());
    this.element.classList.toggle("crowded", this.#showsWholeTree && !this.#fits(0) && this.fitsWholeTree());
    this.#open(this.#wantedView());
  }

  /** Unless the reader has chosen, a large search is a tree while it runs, and ends as the map of what it saved. */
  #wantedView() {
    const { own, mapView, treeView } = this;
    const at = this.part ? this.#now.partAt : this.#now.at;
    const [root] = own.lineage(own.nodeAt[at]);
    const endsOnMap = this.host.endsOnMap && !this.#showsWholeTree && at === own.length - 1;
    const isCounted = own.closes[root] < own.length;
    if (mapView && isCounted && (this.host.switches.map ?? endsOnMap)) return mapView;
    return (this.#showsWholeTree && treeView) || this.foldedView;
  }

  #open(view: TreeView | FoldedView | MapView) {
    if (view !== this.view) this.view.element.replaceWith(view.element);
    this.view = view;
    this.element.classList.toggle("mapped", view === this.mapView);
    setPressed(this.treeButton, view !== this.mapView);
    setPressed(this.mapButton, view === this.mapView);
    this.#share(this.em);
    for (const part of [view, this.board, this.numberLine]) part?.resize(this.em);
    super.resize();
  }

  /** Divide the stage among the view, the board and the code. */
  #share(em: number) {
    const { clientWidth: width, clientHeight: height } = this.stage;
    const { code, view, board } = this;
    const [least, usual, most] = [BOARD.least, BOARD.usual, BOARD.most].map((ems) =>
      board && !this.isNarrow ? Math.min(ems * em, board.widthFor(height - 4.2 * em, em)) + 0.6 * em : 0,
    );
    // Each node of a whole tree has its own board, so the large one gives way to it.
    const wantedBeside = (boardWidth: number) => view.wantedWidth(width - boardWidth, height, em);
    const besideWholeTree = () => [usual, least].find((each) => wantedBeside(each) < width) ?? 0;
    const leastBoard = view === this.treeView ? besideWholeTree() : view === this.mapView ? least : usual;
    const wanted = wantedBeside(leastBoard);
    const spare = width - wanted - most;
    const fits = this.isNarrow
      ? (code.isSource || this.element.matches(":only-child")) &&
        view.wantedWidth(width, height - (code.narrowEms + 0.5) * em, em) <= width
      : spare >= code.leastEms * em;
    code.element.hidden = !(code.exists && (this.host.switches.code ?? (fits && view !== this.mapView)));
    const codeWidth = code.element.hidden ? 0 : Math.max(code.leastEms * em, Math.min(code.ems * em, spare));
    code.arrange(this.isNarrow ? null : codeWidth);
    const boardWidth = leastBoard && Math.max(leastBoard, Math.min(most, width - codeWidth - wanted));
    const across = boardWidth - 0.6 * em;
    this.position.hidden = !boardWidth && !this.isNarrow;
    this.position.style.cssText = boardWidth ? `width:${across}px;--height:${board?.heightFor(across, em)}px` : "";
  }

  /** The root of one iteration's tree. */
  rootOf(iteration: number) {
    this.#roots[iteration] ??= Branch.root(this.record, iteration, this.part);
    return this.#roots[iteration];
  }

  /** @param from The event that it has just stepped forward from. */
  show(now: Shown, from: number | null) {
    const { record, part, browsing } = this;
    if (now.at !== this.#now.at || now.partAt !== this.#now.partAt) browsing.follow();
    this.#now = now;
    const snapshot = new Snapshot(record, now.at);
    const iteration = record.roots.indexOf(snapshot.path[0]);
    const partWaits = Boolean(part) && now.waits;
    const frame = new Frame(this.rootOf(iteration), snapshot, part && new Snapshot(part, now.partAt), partWaits);
    this.#frame = frame;
    const said = caption(frame.speaker);
    if (partWaits) said.heading = fill(WORDS.only, { title: record.head.title });

    if (this.#wantedView() !== this.view && this.stage.clientWidth) this.#open(this.#wantedView());
    this.element.classList.toggle("waiting", now.waits && !part);
    this.element.classList.toggle("part-waiting", partWaits);
    this.view.show(frame, partWaits ? null : from);
    this.outline.show(frame);
    this.trail.show();
    if (!this.code.element.hidden) this.code.show(frame.own, now.waits ? "" : said.line);
    this.numberLine?.show(frame.own);
    this.#showPosition(browsing.focus(frame));
    if (!part) write(this.counts, tally(snapshot));
    this.depthButtons.forEach((control, i) => {
      setPressed(control, i === iteration);
    });
    this.showCaption(now.caption ?? said);
  }

  /** Put a branch on the large board, where a click makes one of its moves. */
  #showPosition(branch: Branch) {
    const [frame, { record, board }] = [this.#frame, this];
    const [{ parent }, { kind, info }] = [branch, branch.facts];
    if (!board) return;
    const [picture, before] = [info[0] || (parent?.facts.info[0] ?? ""), parent?.facts.info[0] ?? info[0]];
    const children = canOpen(frame, branch) ? childrenOf(frame, branch) : [];
    board.show(picture, before);
    board.offer(
      children.map((child) => ({ after: child.facts.info[0], onclick: () => this.browsing.choose(child, true) })),
    );
    write(
      this.move,
      parent ? `${mover(record, parent.facts.kind, parent.facts.info)}'s move: ${moveName(branch)}` : "Start",
    );
    const { value, status } = frame.look(branch);
    const words = (kind === TERMINAL && info[2]) || meaning(record, value);
    const plain = /.\?$/.test(value) ? `value ${value.slice(0, -1)}, not proved` : `worth ${value}`;
    const worth = value && (words ? `${value}: ${words}` : plain);
    write(this.meaning, status === "pruned" || status === "dropped" ? `${status}: never searched` : worth);
  }
}
