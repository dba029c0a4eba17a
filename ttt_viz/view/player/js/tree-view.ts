/** The whole tree, where Graphviz put it. Iterative deepening has a tree for each iteration. */

import { Camera } from "./camera";
import { html, svg } from "./dom";
import { lookOf } from "./looks";
import { travel } from "./motion";
import type { SearchRecord } from "./record";
import type { Snapshot } from "./snapshot";
import { TreeDrawing } from "./tree-drawing";
import { bestWay, fitted, leastScale } from "./tree-fit";
import type { Point, Vertex } from "./types";

export class TreeView {
  #iterations: { drawing: TreeDrawing; least: number }[] = [];
  #drawing: TreeDrawing | null = null;
  #room = { width: 0, height: 0, em: 16 };
  picture = svg("svg", { class: "picture", role: "img", "aria-label": "The search tree" });
  camera = new Camera(this.picture);
  element;

  constructor(public record: SearchRecord) {
    const canvas = html("div", { class: "canvas" }, this.picture);
    this.element = html("div", { class: "view tree-view" }, canvas, this.camera.buttons);
    // Whoever works on a node from outside, as explore's editor does, can ask to have it in sight.
    this.picture.addEventListener("reveal", ({ target }) => {
      const index = target instanceof Element ? Number(target.getAttribute("data-vertex")) : 0;
      if (this.#drawing) this.camera.follow(this.#drawing.tree.vertices[index]);
    });
  }

  /** The width at which its best arrangement for this room is whole. If none is, it wants more than any room. */
  wantedWidth(width: number, height: number, em: number) {
    const best = this.record.head.trees.map((ways) => bestWay(ways, width, height, em));
    return Math.max(...best.map(({ across, least, merit }) => (merit < 1 ? Infinity : across * least + 1)));
  }

  /** @param em The size of its smallest writing. */
  leastHeight(em: number) {
    return Math.max(...this.record.head.trees.map(([tree]) => tree.height * leastScale(tree, em)));
  }

  resize(em: number) {
    const room = { width: this.picture.clientWidth, height: this.picture.clientHeight, em };
    if (JSON.stringify(room) !== JSON.stringify(this.#room)) this.#iterations = [];
    this.#room = room;
    this.camera.apply();
  }

  #draw(iteration: number) {
    const [{ width, height, em }, { trees, board }] = [this.#room, this.record.head];
    const { tree, least } = fitted(trees[iteration], width, height, em);
    return { drawing: new TreeDrawing(tree, board), least };
  }

  /** @param since The event that it has just stepped forward from. */
  show(snapshot: Snapshot, since: number | null = null) {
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
    const vertexOf = (node: number | undefined) => vertices.find((vertex) => vertex.node === node);
    const caller = vertexOf(snapshot.caller()) ?? vertices[0];
    const family = vertices.filter(({ parent }) => parent !== null && vertices[parent] === caller);
    /** What to keep in sight, most important first. */
    const wishes: (Vertex | undefined)[][] = [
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
    const placeOf = (node: number): Point | undefined => {
      const vertex = vertexOf(node);
      return vertex && [vertex.x, vertex.y];
    };
    travel(drawing.overlay, snapshot, since, placeOf, sizes.spoken);
  }
}
