/** The blank tree of an exam, with a box in each inner node and a switch on each edge. It holds the answers. */

import { button, setPressed } from "../../view/player/js/controls";
import { html, set, svg } from "../../view/player/js/dom";
import { along, textWidth } from "../../view/player/js/marks";
import { TreeDrawing } from "../../view/player/js/tree-drawing";
import type { Point } from "../../view/player/js/types";
import type { Reader } from "./answers";
import { keypad, numberBox, tick } from "./parts";
import { SheetView, TARGET } from "./sheet-view";
import type { Answers, Doubts, Field, Mark, TreeQuestion, Wanted } from "./types";

const BOX_HEIGHT = 36; // Of the part that is drawn. What takes a tap is TARGET tall.
const ON_THE_TREE = ["edge", "alpha", "beta", "value"];

export function nameOf({ part, vertex }: Field) {
  return `${part} ${vertex}`;
}

/** It fires "change" after each edit. */
export class TreeSheet extends EventTarget {
  /** The vertices below the edges that are marked as pruned. */
  #cuts: Set<number> = new Set();
  #move = "";
  #lastBox: HTMLInputElement | null = null;
  /** In the order of the fields. */
  #fields: Map<string, Field & { element: HTMLInputElement | SVGElement }> = new Map();
  /** Where each answer's tick or cross goes: a point of the tree, or an element below it. */
  #markPlaces: Map<string, Point | HTMLElement> = new Map();
  tree;
  drawing;
  badges = svg("g", { "aria-hidden": "true" });
  lines;
  moves;
  sheetView;
  view;

  constructor(
    public question: TreeQuestion,
    answers: Answers,
  ) {
    super();
    const { tree, fields, moves } = question;
    this.tree = tree;
    this.drawing = new TreeDrawing(tree, question.board);
    const picture = svg("svg", { class: "picture sheet", role: "group", "aria-label": "The tree to fill in" });
    const onTheTree = fields.filter(({ part }) => ON_THE_TREE.includes(part));
    // In this order Tab goes where the search goes.
    const drawn = onTheTree.map((field) => (field.part === "edge" ? this.#switch(field) : this.#box(field)));
    picture.append(this.drawing.element, ...drawn, this.badges);
    const below = fields.filter((field) => field.part !== "move" && !onTheTree.includes(field));
    this.lines = html("div", { class: "lines" }, ...below.map((field) => this.#line(field)));
    this.moves = moves.map(([answer, label]) => button(label, () => this.#choose(answer)));
    this.sheetView = new SheetView(picture, tree, tree.sizes.note, onTheTree.length > 0);
    this.view = this.sheetView.element;
    this.#move = answers["move 0"] ?? "";
    for (const [name, { element, vertex }] of this.#fields) {
      if (element instanceof HTMLInputElement) element.value = answers[name] ?? "";
      else if (answers[name]) this.#cuts.add(vertex);
    }
    this.#show();
  }

  /** @param actions They stand between the sheet's own controls. */
  row(...actions: HTMLElement[]) {
    const { fields, prunes } = this.question;
    const row = html("div", { class: "row" }, this.lines);
    if (this.moves.length) {
      const group = html("span", { class: "group", role: "group", "aria-label": "Best move" }, "Best move");
      row.append(group);
      group.append(...this.moves, this.#markBelow("move 0"));
    }
    const signs = fields.some(({ part }) => part === "alpha") ? "≤≥−∞" : prunes ? "≤≥−" : "−";
    row.append(...actions);
    if (fields.some(({ part }) => part !== "edge")) row.append(keypad(signs, () => this.#lastBox));
    return row;
  }

  /** @returns All that is written, also where a pruned edge covers it. */
  answers(): Answers {
    const entries = [...this.#fields].map(([name, { element, vertex }]) => [
      name,
      element instanceof HTMLInputElement ? element.value.trim() : this.#cuts.has(vertex) && "pruned",
    ]);
    return Object.fromEntries([...entries, ["move 0", this.#move]].filter(([, text]) => text));
  }

  answer(field: Field) {
    if (field.part === "move") return this.#move;
    if (field.part === "edge") return this.#cuts.has(field.vertex) ? "pruned" : "followed";
    const box = this.#fields.get(nameOf(field))?.element;
    return box instanceof HTMLInputElement && !box.disabled ? box.value.trim() : "";
  }

  /** What can be said against the answers without a key. */
  doubts(reader: Reader): Doubts {
    const { players, unknown } = this.question;
    const [numbers, boxes] = [
      "#".repeat(players ?? 0),
      [...this.#fields.values()].filter(({ element }) => element.matches("input:enabled")),
    ];
    /** Answers of the right kind. */
    const examples = (part: Field["part"]): Wanted[] => {
      if (unknown) return [{ name: unknown, parts: [], bounds: [] }];
      if (players && part === "value")
        return [`(${numbers})`, `[${numbers}]`, numbers].map((shape) => ({ shape, numbers: [] }));
      return [{ value: 0, tolerance: 0, signs: "" }];
    };
    const written = boxes.filter((field) => this.answer(field));
    return {
      complaints: written
        .map((field) => reader.complaint({ accepts: examples(field.part) }, this.answer(field)))
        .filter(Boolean),
      empty: boxes.length - written.length,
      unchosen: this.moves.length && !this.#move ? "move" : "",
    };
  }

  /** Whether an edge higher up is marked, which covers the edge above this vertex too. */
  isBelowMark(vertex: number): boolean {
    const { parent } = this.tree.vertices[vertex];
    return parent !== null && this.#isCovered(parent);
  }

  /** A tick or a cross at each answer, and a ring round the first mistake. */
  showMarks(marks: Mark[], first: Mark | undefined) {
    this.#show();
    for (const mark of marks) {
      const [place, field] = [this.#markPlaces.get(mark.name), this.#fields.get(mark.name)];
      if (place instanceof HTMLElement) place.append(tick(mark.right));
      if (!Array.isArray(place) || !field) continue;
      const verdict = mark.right ? "right" : "wrong";
      set(field.element, { "aria-invalid": String(!mark.right), "data-mark": verdict });
      const badge = svg("g", { class: `verdict ${verdict}`, transform: `translate(${place})` });
      if (mark === first) badge.append(svg("circle", { class: "first", r: 18 }));
      badge.append(
        svg("circle", { r: 11 }),
        svg("path", { d: mark.right ? "M-5 0L-1.5 4L5-4" : "M-4-4L4 4M4-4L-4 4" }),
      );
      this.badges.append(badge);
      if (mark === first) this.sheetView.centreOn({ x: place[0], y: place[1] });
    }
  }

  #add(field: Field, element: HTMLInputElement | SVGElement) {
    this.#fields.set(nameOf(field), { ...field, element });
    element.addEventListener("keydown", (event) => {
      if ((event as KeyboardEvent).key !== "Enter") return;
      event.preventDefault(); // Otherwise the same press would click a button that gets the focus.
      this.#after(element)?.focus();
    });
    element.addEventListener("input", () => this.#changed());
    element.addEventListener("focus", () => {
      const place = this.#markPlaces.get(nameOf(field));
      if (element instanceof HTMLInputElement) this.#lastBox = element;
      // The picture must not move under a press on an edge, or the click would miss it.
      if (Array.isArray(place) && element.matches(":focus-visible"))
        this.sheetView.reveal({ x: place[0], y: place[1] });
    });
  }

  /** @param element The next box after it, or else the first button under the tree. */
  #after(element: HTMLInputElement | SVGElement) {
    const all = [...this.#fields.values()].map((field) => field.element);
    const box = all.slice(all.indexOf(element) + 1).find((each) => each.matches("input:enabled"));
    return box ?? this.lines.parentElement?.querySelector("button");
  }

  #markBelow(name: string) {
    const mark = html("strong", { class: "move-mark" });
    this.#markPlaces.set(name, mark);
    return mark;
  }

  #line(field: Field) {
    const label = field.about.replace(/^the/, "The");
    const box = set(numberBox(label), { maxlength: 60, "data-range": field.part === "leaves" ? null : "" });
    this.#add(field, box);
    return html("label", {}, html("span", {}, label), box, this.#markBelow(nameOf(field)));
  }

  #switch(field: Field) {
    const { vertices, symbols } = this.tree;
    const vertex = vertices[field.vertex];
    const [start, end] = [this.drawing.foot(vertices[vertex.parent ?? 0]), this.drawing.head(vertex)];
    const element = svg("g", { class: "switch", role: "checkbox", tabindex: 0, "aria-label": `Prune ${field.about}` });
    // Near the parent, edges are too close together to tell which is meant.
    element.append(svg("path", { d: `M${along(start, end, 0.42)}L${along(start, end, 0.88)}` }));
    const [x, y] = vertex.value ? [vertex.x, vertex.y] : along(start, end, 0.72);
    const width = Math.max(TARGET, vertex.value ? symbols[vertex.kind].width : 0);
    element.append(svg("rect", { x: x - width / 2, y: y - TARGET / 2, width, height: TARGET }));
    const toggle = () => {
      if (this.isBelowMark(field.vertex)) return;
      if (!this.#cuts.delete(field.vertex)) this.#cuts.add(field.vertex);
      this.#changed();
    };
    element.addEventListener("click", toggle);
    element.addEventListener("keydown", (event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      toggle();
    });
    this.#add(field, element);
    this.#markPlaces.set(nameOf(field), along(start, end, vertex.move ? 0.5 : 0.9));
    return element;
  }

  #box(field: Field) {
    const [{ part }, { sizes, symbols, windowWidth }] = [field, this.tree];
    const vertex = this.tree.vertices[field.vertex];
    const { value_at, room, width: nodeWidth } = symbols[vertex.kind];
    const isValue = part === "value";
    const width = Math.max(TARGET, isValue ? room + 2 : windowWidth - 22);
    const x = vertex.x + (isValue ? value_at[0] - width / 2 : nodeWidth / 2 + 20);
    const y = vertex.y + (isValue ? value_at[1] : (part === "alpha" ? -1 : 1) * (BOX_HEIGHT / 2 + 1) - 6);
    // α's box takes taps above what is drawn, and β's below.
    const above = (TARGET - BOX_HEIGHT) * (isValue ? 0.5 : Number(part === "alpha"));
    const element = set(numberBox(field.about.replace(/^the/, "The")), {
      class: part,
      placeholder: isValue ? "?" : null,
      style: `padding:${above}px 0 ${TARGET - BOX_HEIGHT - above}px`,
      "data-size": isValue ? sizes.value : sizes.spoken,
      "data-room": width - 2,
      "data-tuple": this.question.players ? "" : null,
    });
    const top = y - BOX_HEIGHT / 2;
    const holder = svg("g", { class: isValue ? "field" : "field bound" });
    holder.append(svg("rect", { x, y: top, width, height: BOX_HEIGHT, rx: 6 }));
    holder.append(svg("foreignObject", { x, y: top - above, width, height: TARGET }, element));
    if (isValue) this.drawing.nodes[field.vertex].element.addEventListener("click", () => element.focus());
    else holder.append(svg("text", { class: `letter ${part}`, x: x - 3, y }, part === "alpha" ? "α" : "β"));
    this.#add(field, element);
    const onTheNode: Point = [vertex.x + 26, vertex.y + (value_at[1] < 0 ? 19 : -22)];
    const corner: Point = this.question.board ? [x + width + 8, y] : onTheNode; // A mark must not hide a square.
    this.#markPlaces.set(nameOf(field), isValue ? corner : [x + width, y + (part === "alpha" ? -15 : 15)]);
    return holder;
  }

  #choose(answer: string) {
    this.#move = this.#move === answer ? "" : answer;
    this.#changed();
  }

  #changed() {
    this.#show();
    this.dispatchEvent(new Event("change"));
  }

  #isCovered(vertex: number) {
    return this.#cuts.has(vertex) || this.isBelowMark(vertex);
  }

  /** Draw the answers, with no marks. */
  #show() {
    this.badges.replaceChildren();
    for (const place of this.#markPlaces.values()) if (place instanceof HTMLElement) place.replaceChildren();
    this.moves.forEach((element, i) => {
      setPressed(element, this.question.moves[i][0] === this.#move);
    });
    this.drawing.show(
      this.tree.vertices.map(({ value }, vertex) => {
        const covered = this.#isCovered(vertex);
        const edge = covered ? "pruned" : this.#move === String(vertex) ? "best" : "searched";
        const slashed = covered && !this.isBelowMark(vertex);
        return { status: covered ? "pruned" : "plain", edge, value, window: [], slashed, blamed: false };
      }),
    );
    for (const { element, vertex, part } of this.#fields.values()) {
      if (ON_THE_TREE.includes(part)) this.#showField(element, vertex);
    }
  }

  #showField(element: HTMLInputElement | SVGElement, vertex: number) {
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
}
