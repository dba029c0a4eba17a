/** A tree without a search: what `explore` shows of one that is still being drawn, or that cannot be searched. */

import { Camera } from "../../view/player/js/camera";
import { emOf, html, svg } from "../../view/player/js/dom";
import { TreeDrawing } from "../../view/player/js/tree-drawing";
import { fitted, leastScale } from "../../view/player/js/tree-fit";
import type { BareTree } from "./scenes";

export class BareView {
  #tree: BareTree | null = null;
  picture = svg("svg", { class: "picture", "aria-hidden": "true" });
  camera = new Camera(this.picture);
  element = html("div", { class: "view bare", hidden: "" }, html("div", { class: "canvas" }, this.picture));
  sizes = new ResizeObserver(() => this.show(this.#tree));

  constructor() {
    this.element.append(this.camera.buttons);
    this.sizes.observe(this.element);
  }

  /** @param tree Null hides the view. */
  show(tree: BareTree | null) {
    this.#tree = tree;
    this.element.hidden = !tree;
    this.picture.replaceChildren();
    const { clientWidth, clientHeight } = this.picture;
    if (!tree || !clientWidth) return;
    const em = emOf(this.element);
    const layout = fitted(tree.ways, clientWidth, clientHeight, em);
    const drawing = new TreeDrawing(layout, tree.board);
    const look = { edge: "searched", window: [], slashed: false, blamed: false };
    const status = (value: string) => (value === "?" ? "unvisited" : "bare");
    drawing.show(layout.vertices.map(({ value }) => ({ ...look, value, status: status(value) })));
    this.picture.append(drawing.element);
    this.camera.frame(layout, leastScale(layout, em));
  }
}
