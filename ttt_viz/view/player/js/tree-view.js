/** The whole tree, where Graphviz put it. Iterative deepening has a tree for each iteration. */

import { Camera } from "./camera.js";
import { html, svg } from "./dom.js";
import { lookOf } from "./looks.js";
import { travel } from "./motion.js";
import { TreeDrawing } from "./tree-drawing.js";
import { bestWay, fitted, leastScale } from "./tree-fit.js";

/** @import { Snapshot } from "./snapshot.js" */
/** @import { SearchRecord } from "./record.js" */
/** @import { Point, Vertex } from "./types.js" */

export class TreeView {
  /** @type {{drawing: TreeDrawing, least: number}[]} */
  #iterations = [];
  /** @type {TreeDrawing | null} */
  #drawing = null;
  #room = { width: 0, height: 0, em: 16 };

  /** @param {SearchRecord} record */
  constructor(record) {
    this.record = record;
    this.picture = svg("svg", { class: "picture", role: "img", "aria-label": "The search tree" });
    this.camera = new Camera(this.picture);
    const canvas = html("div", { class: "canvas" }, this.picture);
    this.element = html("div", { class: "view tree-view" }, canvas, this.camera.buttons);
    // Whoever works on a node from outside, as explore's editor does, can ask to have it in sight.
    this.picture.addEventListener("reveal", ({ target }) => {
      const index = target instanceof Element ? Number(target.getAttribute("data-vertex")) : 0;
      if (this.#drawing) this.camera.follow(this.#drawing.tree.vertices[index]);
    });
  }

  /**
   * The width at which its best arrangement for this room is whole. If none is, it wants more than any room.
   * @param {number} width
   * @param {number} height
   * @param {number} em
   */
  wantedWidth(width, height, em) {
    const best = this.record.head.trees.map((ways) => bestWay(ways, width, height, em));
    return Math.max(...best.map(({ across, least, merit }) => (merit < 1 ? Infinity : across * least + 1)));
  }

  /** @param {number} em The size of its smallest writing. */
  leastHeight(em) {
    return Math.max(...this.record.head.trees.map(([tree]) => tree.height * leastScale(tree, em)));
  }

  /** @param {number} em */
  resize(em) {
    const room = { width: this.picture.clientWidth, height: this.picture.clientHeight, em };
    if (JSON.stringify(room) !== JSON.stringify(this.#room)) this.#iterations = [];
    this.#room = room;
    this.camera.apply();
  }

  /** @param {number} iteration */
  #draw(iteration) {
    const [{ width, height, em }, { trees, board }] = [this.#room, this.record.head];
    const { tree, least } = fitted(trees[iteration], width, height, em);
    return { drawing: new TreeDrawing(tree, board), least };
  }

  /**
   * @param {Snapshot} snapshot
   * @param {number | null} since The event that it has just stepped forward from.
   */
  show(snapshot, since = null) {
    if (!this.#room.width) return;
    const iteration = this.record.roots.indexOf(snapshot.path[0]);
    this.#iterations[iteration] ??= this.#draw(iteration);
    const { drawing, least } = this.#iterations[iteration];
    const { vertices, sizes } = drawing.tree;
    const isNew = drawing !== this.#drawing;
    if (isNew) {
      this.#drawing = drawing;
      this.picture.replaceChildren(drawing.element);
      this.camera.frame(drawing.tree, least);
    }
    drawing.show(vertices.map((vertex) => lookOf(snapshot, vertex, vertices[vertex.parent ?? 0].node !== null)));
    /** @param {number | undefined} node */
    const vertexOf = (node) => vertices.find((vertex) => vertex.node === node);
    const caller = vertexOf(snapshot.caller()) ?? vertices[0];
    const family = vertices.filter(({ parent }) => parent !== null && vertices[parent] === caller);
    /** @type {(Vertex | undefined)[][]} What to keep in sight, most important first. */
    const wishes = [
      [vertexOf(snapshot.node)],
      [caller],
      [vertexOf(snapshot.progress(snapshot.node).child ?? undefined)],
      family,
      [vertexOf(snapshot.blamed)],
      [vertices[caller.parent ?? 0]],
    ];
    const boxes = wishes.map((wish) => wish.flatMap((vertex) => (vertex ? [drawing.box(vertex)] : [])));
    const notes = drawing.tree.notes.filter(({ vertex }) =>
      [snapshot.node, caller.node].includes(vertices[vertex].node),
    );
    boxes.splice(
      2,
      0,
      notes.map(({ x, y, width, height }) => [x - 8, y - 8, x + width + 8, y + height + 8]),
    );
    this.camera.show(boxes, since !== null && !isNew);
    /** @type {(node: number) => Point | undefined} */
    const placeOf = (node) => {
      const vertex = vertexOf(node);
      return vertex && [vertex.x, vertex.y];
    };
    travel(drawing.overlay, snapshot, since, placeOf, sizes.spoken);
  }
}
