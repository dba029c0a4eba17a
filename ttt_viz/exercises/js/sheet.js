/** The blank tree of an exam, with a box in each inner node and a switch on each edge. It holds the answers. */

import { Camera } from "../../player/js/camera.js";
import { html, set, svg } from "../../player/js/dom.js";
import { along, textWidth } from "../../player/js/marks.js";
import { TreeDrawing } from "../../player/js/tree-drawing.js";
import { numberBox, tick } from "./parts.js";

/** @import { Point } from "../../player/js/types.js" */
/** @import { ExamData, Item, Marked } from "./types.js" */

const [ANSWER_SIZE, BOUND_SIZE, BOX_HEIGHT] = [22, 16, 26];
const ON_THE_TREE = ["edge", "alpha", "beta", "value"];

export class Sheet {
  /** @type {Set<number>} The vertices below the edges that are marked as pruned. */
  cuts = new Set();
  move = "";
  /** @type {HTMLInputElement | null} */
  lastBox = null;
  /** @type {Map<Item["part"], Map<number, {element: HTMLInputElement | SVGElement, badgeAt: Point}>>} */
  #fields = new Map();
  /** @type {Map<string, {box: HTMLInputElement, mark: HTMLElement}>} The answers that are typed under the tree. */
  #lines = new Map();
  below = html("div", { class: "lines" });

  /**
   * @param {ExamData} exam
   * @param {() => void} changed
   */
  constructor({ tree, key }, changed) {
    this.tree = tree;
    this.changed = changed;
    this.drawing = new TreeDrawing(tree, null);
    this.badges = svg("g", { "aria-hidden": "true" });
    this.picture = svg("svg", { class: "picture sheet", role: "group", "aria-label": "The tree to fill in" });
    // In the key's order, so that Tab goes where the search goes.
    const fields = key.flatMap((item) => (ON_THE_TREE.includes(item.part) ? this.#field(item) : []));
    for (const item of key) if (item.part !== "move" && !ON_THE_TREE.includes(item.part)) this.#line(item);
    this.picture.append(this.drawing.element, ...fields, this.badges);
    this.camera = new Camera(this.picture);
    const canvas = html("div", { class: "canvas" }, this.picture);
    this.element = html("div", { class: "view" }, canvas, this.camera.buttons);
    this.camera.size = tree;
    new ResizeObserver(() => this.camera.apply()).observe(canvas);
    this.show();
  }

  /** @param {Item} item */
  #field(item) {
    const { holder, element, badgeAt } = item.part === "edge" ? this.#switch(item) : this.#box(item);
    this.#fields.set(item.part, (this.#fields.get(item.part) ?? new Map()).set(item.vertex, { element, badgeAt }));
    element.addEventListener("focus", () => this.camera.follow(this.tree.vertices[item.vertex]));
    return holder;
  }

  /** @param {Item} item */
  #line({ part, vertex, about }) {
    const label = about.replace(/^the/, "The");
    const [box, mark] = [set(numberBox(label), { maxlength: 60 }), html("strong", { class: "move-mark" })];
    box.addEventListener("input", this.changed);
    box.addEventListener("focus", () => {
      this.lastBox = box;
    });
    this.#lines.set(`${part} ${vertex}`, { box, mark });
    this.below.append(html("label", {}, html("span", {}, label), box, mark));
  }

  /** @param {Item} item */
  #switch({ vertex: index, about }) {
    const { vertices, symbols } = this.tree;
    const vertex = vertices[index];
    const [start, end] = [this.drawing.foot(vertices[vertex.parent ?? 0]), this.drawing.head(vertex)];
    const element = svg("g", { class: "switch", role: "checkbox", tabindex: 0, "aria-label": `Prune ${about}` });
    // Near the parent, edges are too close together to tell which is meant.
    element.append(svg("path", { d: `M${along(start, end, 0.42)}L${along(start, end, 0.88)}` }));
    if (vertex.value) {
      const { width, top, bottom } = symbols[vertex.kind];
      element.append(svg("rect", { x: vertex.x - width / 2, y: vertex.y + top, width, height: bottom - top, rx: 6 }));
    }
    const toggle = () => {
      if (this.isBelowMark(index)) return;
      if (!this.cuts.delete(index)) this.cuts.add(index);
      this.changed();
    };
    element.addEventListener("click", toggle);
    element.addEventListener("keydown", (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      toggle();
    });
    return { holder: element, element, badgeAt: along(start, end, vertex.move ? 0.5 : 0.9) };
  }

  /** @param {Item} item */
  #box({ part, vertex: index, about }) {
    const vertex = this.tree.vertices[index];
    const { value_at, room, width: nodeWidth } = this.tree.symbols[vertex.kind];
    const isValue = part === "value";
    const width = isValue ? room + 2 : this.tree.windowWidth - 8;
    const x = vertex.x + (isValue ? -width / 2 : nodeWidth / 2 + 13);
    const y = vertex.y + (isValue ? value_at[1] : part === "alpha" ? -14 : 14);
    const element = set(numberBox(about.replace(/^the/, "The")), { "data-size": isValue ? ANSWER_SIZE : BOUND_SIZE });
    set(element, { class: part, placeholder: isValue ? "?" : null, "data-room": width - 4 });
    element.addEventListener("input", this.changed);
    element.addEventListener("focus", () => {
      this.lastBox = element;
    });
    element.addEventListener("keydown", ({ key }) => key === "Enter" && this.#boxAfter(element)?.focus());
    const holder = svg("g", {}, svg("foreignObject", { x, y: y - BOX_HEIGHT / 2, width, height: BOX_HEIGHT }, element));
    if (isValue) this.drawing.nodes[index].element.addEventListener("click", () => element.focus());
    else holder.append(svg("text", { class: `letter ${part}`, x: x - 2, y }, part === "alpha" ? "α" : "β"));
    /** @type {Point} */
    const badgeAt = isValue ? [vertex.x + 22, vertex.y + (value_at[1] < 0 ? 19 : -22)] : [x + width + 1, y - 9];
    return { holder, element, badgeAt };
  }

  /** @param {HTMLInputElement} box */
  #boxAfter(box) {
    const boxes = [...this.picture.querySelectorAll("input")].filter((each) => !each.disabled);
    return boxes.at(boxes.indexOf(box) + 1);
  }

  /**
   * Whether an edge higher up is marked, which covers the edge above this vertex too.
   * @param {number} vertex
   * @returns {boolean}
   */
  isBelowMark(vertex) {
    const { parent } = this.tree.vertices[vertex];
    return parent !== null && this.#isCovered(parent);
  }

  /** @param {number} vertex */
  #isCovered(vertex) {
    return this.cuts.has(vertex) || this.isBelowMark(vertex);
  }

  /** @param {Item} item */
  answer({ part, vertex }) {
    if (part === "move") return this.move;
    if (part === "edge") return this.cuts.has(vertex) ? "pruned" : "followed";
    const line = this.#lines.get(`${part} ${vertex}`);
    if (line) return line.box.value.trim();
    const box = this.#fields.get(part)?.get(vertex)?.element;
    return box instanceof HTMLInputElement && !this.#isCovered(vertex) ? box.value.trim() : "";
  }

  clear() {
    this.cuts.clear();
    this.move = "";
    for (const box of this.picture.querySelectorAll("input")) box.value = "";
    for (const { box } of this.#lines.values()) box.value = "";
  }

  /** Draw the answers, with no marks. */
  show() {
    this.badges.replaceChildren();
    for (const { mark } of this.#lines.values()) mark.replaceChildren();
    this.drawing.show(
      this.tree.vertices.map(({ value }, vertex) => {
        const covered = this.#isCovered(vertex);
        const edge = covered ? "pruned" : this.move === String(vertex) ? "best" : "searched";
        const slashed = covered && !this.isBelowMark(vertex);
        return { status: covered ? "pruned" : "plain", edge, value, window: [], slashed, blamed: false };
      }),
    );
    for (const fields of this.#fields.values()) {
      for (const [vertex, { element }] of fields) this.#showField(element, vertex);
    }
  }

  /**
   * @param {HTMLInputElement | SVGElement} element
   * @param {number} vertex
   */
  #showField(element, vertex) {
    const [covered, below] = [this.#isCovered(vertex), this.isBelowMark(vertex)];
    set(element, { "aria-invalid": null, "data-mark": null });
    if (element instanceof HTMLInputElement) {
      const { size, room } = element.dataset;
      element.style.fontSize = `${Math.min(Number(size), Number(room) / Math.max(1, textWidth(element.value, 1)))}px`;
      element.disabled = covered;
      element.closest("g")?.classList.toggle("covered", covered);
    } else {
      set(element, { "aria-checked": String(covered), "aria-disabled": String(below), tabindex: below ? -1 : 0 });
    }
  }

  /**
   * A tick or a cross at each answer, and a ring round the first mistake.
   * @param {Marked[]} marks
   * @param {Marked | undefined} first
   */
  showMarks(marks, first) {
    this.show();
    for (const mark of marks) {
      const field = this.#fields.get(mark.item.part)?.get(mark.item.vertex);
      this.#lines.get(`${mark.item.part} ${mark.item.vertex}`)?.mark.append(tick(mark.right));
      if (!field) continue;
      const verdict = mark.right ? "right" : "wrong";
      set(field.element, { "aria-invalid": String(!mark.right), "data-mark": verdict });
      const place = `translate(${field.badgeAt}) scale(${["alpha", "beta"].includes(mark.item.part) ? 0.7 : 1})`;
      const badge = svg("g", { class: `verdict ${verdict}`, transform: place }, svg("circle", { r: 10 }));
      badge.append(svg("path", { d: mark.right ? "M-5 0L-1.5 4L5-4" : "M-4-4L4 4M4-4L-4 4" }));
      if (mark === first) badge.prepend(svg("circle", { class: "first", r: 16 }));
      this.badges.append(badge);
    }
  }
}
