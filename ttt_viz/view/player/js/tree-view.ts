/** The whole tree, where Graphviz put it. Iterative deepening has a tree for each iteration. */

import type { Branch } from "./branch";
import type { Browsing } from "./browsing";
import { Camera } from "./camera";
import { html, svg } from "./dom";
import type { Frame } from "./frame";
import { travel } from "./motion";
import type { SearchRecord } from "./record";
import { TreeDrawing } from "./tree-drawing";
import { bestWay, fitted, leastScale } from "./tree-fit";
import type { Look, Point } from "./types";

const HIDDEN: Look = { status: "hidden", edge: "hidden", value: "", window: [], slashed: false, blamed: false };

export class TreeView {
  #drawings: Map<Branch, TreeDrawing> = new Map();
  #drawing: TreeDrawing | null = null;
  #room = { width: 0, height: 0, em: 16 };
  picture = svg("svg", { class: "picture", "aria-hidden": "true" });
  camera = new Camera(this.picture);
  element;

  constructor(
    public record: SearchRecord,
    public browsing: Browsing,
  ) {
    const canvas = html("div", { class: "canvas" }, this.picture);
    this.element = html("div", { class: "view tree-view" }, canvas, this.camera.buttons);
    // Whoever works on a node from outside, as explore's editor does, can ask to have it in sight.
    this.picture.addEventListener("reveal", ({ target }) => {
      const index = target instanceof Element ? Number(target.getAttribute("data-vertex")) : 0;
      if (this.#drawing) this.camera.follow(this.#drawing.tree.vertices[index]);
    });
  }

  /** The width at which it can be read in this room. If it cannot, it wants more than any room. */
  wantedWidth(width: number, height: number, em: number) {
    const best = this.record.head.trees.map((ways) => bestWay(ways, width, height, em));
    return Math.max(...best.map(({ across, least, merit }) => (merit < 1 ? Infinity : across * least + 1)));
  }

  resize(em: number) {
    const room = { width: this.picture.clientWidth, height: this.picture.clientHeight, em };
    if (JSON.stringify(room) !== JSON.stringify(this.#room)) this.#drawings.clear();
    this.#room = room;
    this.camera.apply();
  }

  #draw(root: Branch) {
    const [{ width, height, em }, { roots, head }] = [this.#room, this.record];
    const drawing = new TreeDrawing(fitted(head.trees[roots.indexOf(root.node ?? 0)], width, height, em), head.board);
    for (const branch of everyBranch(root)) {
      const { element } = drawing.nodes[branch.vertex ?? 0];
      element.onclick = () => this.browsing.choose(branch, this.browsing.wishes.get(branch) === false);
    }
    this.#drawings.set(root, drawing);
    return drawing;
  }

  /** @param since The event that it has just stepped forward from. */
  show(frame: Frame, since: number | null = null) {
    if (!this.#room.width) return;
    const { wishes, chosen } = this.browsing;
    const drawing = this.#drawings.get(frame.root) ?? this.#draw(frame.root);
    const { vertices, sizes } = drawing.tree;
    if (drawing !== this.#drawing) {
      this.#drawing = drawing;
      this.picture.replaceChildren(drawing.element);
      this.camera.frame(drawing.tree, leastScale(drawing.tree, this.#room.em));
    }
    const isClosed = (branch: Branch) => wishes.get(branch) === false;
    const look = (branch: Branch) => (branch.parent?.lineage.some(isClosed) ? HIDDEN : frame.look(branch));
    drawing.show(everyBranch(frame.root).map(look), chosen?.vertex);
    this.camera.follow(vertices[this.browsing.focus(frame).vertex ?? 0]);
    const placeOf = (node: number): Point => {
      const { x, y } = vertices[frame.branchOf(node).vertex ?? 0];
      return [x, y];
    };
    travel(drawing.overlay, frame.speaker, since, placeOf, sizes.spoken);
  }
}

/** The branches from this one down, in the order of their vertices. */
function everyBranch(branch: Branch): Branch[] {
  return [branch, ...branch.children.flatMap(everyBranch)];
}
