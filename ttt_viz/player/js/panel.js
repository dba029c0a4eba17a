/** One search: its heading and counts, a view, the code, and the caption. */

import { caption, tally } from "./caption.js";
import { CodePanel } from "./code-panel.js";
import { MESSAGES } from "./constants.js";
import { button, count, fill, html, set, write } from "./dom.js";
import { LineView } from "./line-view.js";
import { Snapshot } from "./snapshot.js";
import { TreeView } from "./tree-view.js";

/** @import { SearchRecord } from "./record.js" */

export class Panel {
  at = 0;
  /** @type {boolean | null} Null until the user chooses. Until then, the code shows if there is room. */
  #wantsCode = null;

  /**
   * @param {SearchRecord} record
   * @param {(at: number) => void} seek
   */
  constructor(record, seek) {
    const { title, details, trees, opensAsTree, foldedAt, tags } = record.head;
    const deepening = tags.includes("deepening");
    this.record = record;
    this.treeView = trees.length ? new TreeView(record) : null;
    this.lineView = new LineView(record, seek);
    this.view = (opensAsTree && this.treeView) || this.lineView;
    this.code = new CodePanel(record);
    this.stage = html("div", { class: "stage" }, this.view.element, this.code.element);
    this.stage.addEventListener("click", (event) => this.#clicked(event, seek));
    this.counts = html("span", { class: "counts" });
    this.words = html("span");
    this.caption = html("p", { class: "caption", role: "status" }, this.words);
    this.codeButton = button("Code", () => this.toggleCode(), { key: "P" });
    this.viewButton = button("Whole tree", () => this.toggleView(), { key: "V" });
    this.iterations = deepening
      ? record.roots.map((root, i) => depthButton(i + 1, () => seek(record.opens[root])))
      : [];

    const folded = foldedAt === null ? [] : [fill(MESSAGES.folded, { plies: count(foldedAt, "ply", "plies") })];
    const header = html(
      "div",
      { class: "header" },
      html(
        "span",
        { class: "title" },
        html("strong", {}, title),
        " ",
        html("span", {}, [...details, ...folded].join(" · ")),
      ),
      ...(deepening ? [html("span", { class: "iterations" }, "depth", ...this.iterations)] : []),
      this.counts,
      html(
        "span",
        { class: "switches" },
        ...(this.treeView ? [this.viewButton] : []),
        ...(this.code.exists ? [this.codeButton] : []),
      ),
    );
    this.element = html("div", { class: "panel" }, header, this.stage, this.caption);
    this.observer = new ResizeObserver(() => this.resize());
    this.observer.observe(this.stage);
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
    const { opens, roots, head } = this.record;
    if (node) {
      seek(this.at === opens[Number(node)] ? this.record.closing(Number(node)) : opens[Number(node)]);
    } else if (vertex) {
      const tree = head.trees[roots.indexOf(this.record.lineage(this.record.nodeAt[this.at])[0])];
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

  /** Whether the picture would still be readable with the code beside it. */
  #hasRoomForCode() {
    const { clientWidth, clientHeight } = this.stage;
    const em = Number.parseFloat(getComputedStyle(this.stage).fontSize);
    const left = clientWidth - (this.code.columns * 0.52 + 1.5) * em;
    if (this.element.parentElement?.children.length !== 1 && !this.record.head.source) return false;
    if (this.view === this.lineView) return left > this.lineView.wantedEms * em;
    return this.record.head.trees.every(
      ({ width, height }) => left / width >= Math.min(em / 30, clientHeight / height),
    );
  }

  resize() {
    const shown = this.code.exists && (this.#wantsCode ?? this.#hasRoomForCode());
    this.code.element.hidden = !shown;
    set(this.codeButton, { "aria-pressed": String(shown) });
    set(this.viewButton, { "aria-pressed": String(this.view === this.treeView) });
    this.view.resize();
    this.show(this.at);
  }

  /** @param {number} at */
  show(at) {
    this.at = at;
    const snapshot = new Snapshot(this.record, at);
    const { heading, text, line } = caption(snapshot);
    this.view.show(snapshot);
    if (!this.code.element.hidden) this.code.show(snapshot, line);
    write(this.counts, tally(snapshot));
    if (this.caption.textContent !== `${heading} ${text}`.trim()) {
      this.words.replaceChildren(...(heading ? [html("strong", {}, heading), " "] : []), text);
    }
    this.iterations.forEach((element, i) => {
      set(element, { "aria-pressed": String(this.record.roots[i] === snapshot.path[0]) });
    });
    this.#fitCaption();
  }

  /** The caption's height is fixed, so a long one is set smaller. Measuring is slow, so a short one is not measured. */
  #fitCaption() {
    const { caption, words } = this;
    for (let percent = 100; percent >= 60; percent -= 8) {
      set(words, { style: `font-size:${percent}%` });
      if ((words.textContent ?? "").length < 100 || caption.scrollHeight <= caption.clientHeight + 2) return;
    }
  }
}

/**
 * @param {number} depth
 * @param {() => void} action
 */
function depthButton(depth, action) {
  return set(button(String(depth), action), { "aria-label": `Depth ${depth}` });
}
