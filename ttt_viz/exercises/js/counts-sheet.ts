/** The question on Monte Carlo tree search: choose the leaf, and write the counts along the way to it. See mcts.py. */

import { button, setPressed } from "../../view/player/js/controls";
import { html, svg } from "../../view/player/js/dom";
import { line, painted } from "../../view/player/js/mcts/painting";
import type { Reader } from "./answers";
import { numberBox, tick } from "./parts";
import { SheetView } from "./sheet-view";
import type { Answers, CountsQuestion, Doubts, Mark } from "./types";

/** It fires "change" after each edit. */
export class CountsSheet extends EventTarget {
  leaf: number | null = null;
  #path = svg("g");
  #leafMark = html("strong", { class: "move-mark" });
  leaves;
  fields;
  view;

  constructor(
    public question: CountsQuestion,
    answers: Answers,
  ) {
    super();
    const { nodes, leaves, shapes, description, writing } = question;
    this.leaf = leaves.find((leaf) => String(leaf) === answers["selected 0"]) ?? null;
    const picture = svg("svg", { class: "picture", role: "img", "aria-label": description });
    picture.append(this.#path, ...painted(shapes, 1));
    this.leaves = leaves.map((leaf) => {
      const [x, y] = nodes[leaf].edge[2];
      const target = svg("rect", { class: "leaf", x: x - 30, y: y - 37, width: 60, height: 60 });
      target.addEventListener("click", () => this.#choose(leaf));
      picture.append(target);
      return button(nodes[leaf].name, () => this.#choose(leaf));
    });
    this.fields = nodes.map(({ name, about }, node) => {
      const [box, mark] = [numberBox(about.replace(/^the/, "The")), html("strong", { class: "move-mark" })];
      box.value = answers[`counts ${node}`] ?? "";
      box.addEventListener("input", () => this.#changed());
      return { box, mark, element: html("label", { class: "group" }, name, box, mark) };
    });
    this.view = new SheetView(picture, question, writing, false).element;
    this.#show();
  }

  /** @param actions They follow the sheet's own controls. */
  row(...actions: HTMLElement[]) {
    const leaves = html("span", { class: "group leaves", role: "group", "aria-label": "Selected leaf" });
    leaves.append("Selected leaf", ...this.leaves, this.#leafMark);
    const counts = html("span", { class: "group new-counts" }, "Counts after:");
    counts.append(...this.fields.map((each) => each.element));
    return html("div", { class: "row" }, leaves, counts, ...actions);
  }

  /** @param node What is written for it, if that is asked. */
  counts(node: number) {
    return this.#asked.includes(node) ? this.fields[node].box.value.trim() : "";
  }

  /** What can be said against the answers without a key. */
  doubts(reader: Reader): Doubts {
    const texts = this.#asked.map((node) => this.counts(node));
    const complaints = texts.map((text) => text && reader.complaintOfCounts(text)).filter(Boolean);
    return { complaints, empty: texts.filter((text) => !text).length, unchosen: this.leaf === null ? "leaf" : "" };
  }

  /** @returns All that is written, also on the way to another leaf. */
  answers(): Answers {
    const counts = this.fields.map(({ box }, node) => [`counts ${node}`, box.value.trim()]);
    return Object.fromEntries([["selected 0", String(this.leaf ?? "")], ...counts].filter(([, text]) => text));
  }

  showMarks(marks: Mark[]) {
    for (const { name, right } of marks) {
      const [part, node] = name.split(" ");
      (part === "counts" ? this.fields[Number(node)].mark : this.#leafMark).replaceChildren(tick(right));
    }
  }

  /** The nodes whose counts are asked for. They follow the student's own choice, and so give nothing away. */
  get #asked() {
    const { nodes } = this.question;
    return this.leaf === null ? [] : [...nodes[this.leaf].path, nodes.length - 1];
  }

  #choose(leaf: number) {
    this.leaf = this.leaf === leaf ? null : leaf;
    this.#changed();
  }

  #changed() {
    this.#show();
    this.dispatchEvent(new Event("change"));
  }

  #show() {
    const [{ nodes, leaves }, asked] = [this.question, this.#asked];
    const edges = asked.slice(1, -1).map((node) => line(nodes[node].edge.slice(0, 2), "current", 16));
    this.#path.replaceChildren(...painted(edges, 1));
    this.leaves.forEach((element, i) => {
      setPressed(element, leaves[i] === this.leaf);
    });
    this.fields.forEach(({ element, mark }, node) => {
      element.hidden = !asked.includes(node);
      mark.replaceChildren();
    });
    this.#leafMark.replaceChildren();
  }
}
