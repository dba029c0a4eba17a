/** The whole tree, where Graphviz put it. Iterative deepening has a tree for each iteration. */

import { Camera } from "./camera.js";
import { html, svg } from "./dom.js";
import { lookOf } from "./looks.js";
import { TreeDrawing } from "./tree-drawing.js";

/** @import { Snapshot } from "./snapshot.js" */
/** @import { SearchRecord } from "./record.js" */

export class TreeView {
  /** @type {TreeDrawing[]} */
  #drawings = [];

  /** @param {SearchRecord} record */
  constructor(record) {
    this.record = record;
    this.picture = svg("svg", { class: "picture", role: "img", "aria-label": "The search tree" });
    this.camera = new Camera(this.picture);
    this.element = html(
      "div",
      { class: "view tree-view" },
      html("div", { class: "canvas" }, this.picture),
      this.camera.buttons,
    );
  }

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    const iteration = this.record.roots.indexOf(snapshot.path[0]);
    const tree = this.record.head.trees[iteration];
    this.#drawings[iteration] ??= new TreeDrawing(tree, this.record.head.board);
    const drawing = this.#drawings[iteration];
    if (drawing.element.parentNode !== this.picture) {
      this.picture.replaceChildren(drawing.element);
      this.camera.frame(tree);
    }
    drawing.show(
      tree.vertices.map((vertex) => lookOf(snapshot, vertex, tree.vertices[vertex.parent ?? 0].node !== null)),
    );
    this.camera.follow(tree.vertices.find((vertex) => vertex.node === snapshot.node) ?? tree.vertices[0]);
  }

  resize() {
    this.camera.apply();
  }
}
