/** The question on Monte Carlo tree search: choose the leaf, and write the counts along the way to it. See mcts.py. */

import { MESSAGES } from "../../player/js/constants.js";
import { button, html, set, svg } from "../../player/js/dom.js";
import { line, painted } from "../../player/js/mcts/painting.js";
import { numberBox, primary, tick, verdict } from "./parts.js";
import { Replay } from "./replay.js";

/** @import { Reader } from "./answers.js" */
/** @import { Desk, SelectionData } from "./types.js" */

export class Selection {
  /** @type {number | null} */
  #leaf = null;
  #path = svg("g");
  #leafMark = html("strong", { class: "move-mark" });

  /**
   * @param {SelectionData} exam
   * @param {Reader} reader
   * @param {Desk} desk
   */
  constructor(exam, reader, desk) {
    const { nodes, width, height } = exam;
    this.exam = exam;
    this.reader = reader;
    this.desk = desk;
    const attributes = { class: "picture", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": exam.tree };
    const picture = svg("svg", attributes, this.#path, ...painted(exam.shapes, 1));
    this.leaves = exam.leaves.map((leaf) => {
      const [x, y] = nodes[leaf].edge[2];
      const target = svg("rect", { class: "leaf", x: x - 30, y: y - 35, width: 60, height: 55 });
      target.addEventListener("click", () => this.#choose(leaf));
      picture.append(target);
      return button(nodes[leaf].name, () => this.#choose(leaf));
    });
    this.fields = nodes.map(({ name, counts: [about] }) => {
      const [box, mark] = [numberBox(about.replace(/^the/, "The")), html("strong", { class: "move-mark" })];
      box.addEventListener("input", () => this.#changed());
      return { box, mark, element: html("label", { class: "group" }, name, box, mark) };
    });
    this.message = html("p", { class: "message", role: "status", tabindex: 0 }, exam.task);
    this.replay = new Replay(exam.replay);
    this.replay.button.hidden = true;
    const leaves = html(
      "span",
      { class: "group leaves", role: "group", "aria-label": "Selected leaf" },
      "Selected leaf",
    );
    leaves.append(...this.leaves, this.#leafMark);
    const counts = html(
      "span",
      { class: "group new-counts" },
      "Counts after:",
      ...this.fields.map((each) => each.element),
    );
    const row = html("div", { class: "row" }, leaves, counts);
    row.append(
      primary("Check", () => this.check()),
      this.replay.button,
      button("Clear", () => this.clear()),
    );
    const view = html("div", { class: "view" }, html("div", { class: "canvas" }, picture));
    this.element = html("div", { class: "exercise exam selection" }, view, this.message, row, this.replay.element);
    this.element.addEventListener("keydown", (event) => this.replay.press(event));
    this.#changed();
  }

  /** The nodes whose counts are asked for. They follow the student's own choice, and so give nothing away. */
  get #asked() {
    return this.#leaf === null ? [] : [...this.exam.nodes[this.#leaf].path, this.exam.nodes.length - 1];
  }

  /** @param {number} leaf */
  #choose(leaf) {
    this.#leaf = this.#leaf === leaf ? null : leaf;
    this.#changed();
  }

  #changed() {
    const [{ nodes, leaves, task }, asked] = [this.exam, this.#asked];
    const edges = asked.slice(1, -1).map((node) => line(nodes[node].edge.slice(0, 2), "current", 16));
    this.#path.replaceChildren(...painted(edges, 1));
    this.leaves.forEach((element, i) => {
      set(element, { "aria-pressed": String(leaves[i] === this.#leaf) });
    });
    this.fields.forEach(({ element, mark }, node) => {
      element.hidden = !asked.includes(node);
      mark.replaceChildren();
    });
    this.#leafMark.replaceChildren();
    this.desk.score("");
    if (this.message.querySelector(".right")) this.message.replaceChildren(task);
  }

  clear() {
    this.#leaf = null;
    for (const { box } of this.fields) box.value = "";
    this.message.replaceChildren(this.exam.task);
    this.replay.close();
    this.replay.button.hidden = true;
    this.#changed();
  }

  /** As MCTSExercise.grade() marks. */
  #marks() {
    const [{ nodes, path, pattern, noCounts, unselected }, asked] = [this.exam, this.#asked];
    const read = (/** @type {string} */ text) =>
      text.replace("½", ".5").match(`^${pattern}$`)?.slice(1).map(Number).join();
    const leaf = this.#leaf === null ? null : nodes[this.#leaf];
    const first = {
      answer: leaf?.selected ?? unselected,
      given: leaf?.name ?? "",
      complaint: "",
      mark: this.#leafMark,
    };
    const counts = nodes.flatMap(({ counts: answer }, node) => {
      const { box, mark } = this.fields[node];
      const given = asked.includes(node) ? box.value.trim() : "";
      const right = read(given) === read(answer[1]);
      const complaint = read(given) ? "" : noCounts.replace("{given}", () => given);
      return path.includes(node) || (given && !right) ? [{ answer, given, right, complaint, mark }] : [];
    });
    return [{ ...first, right: this.#leaf === path.at(-2) }, ...counts];
  }

  check() {
    const marks = this.#marks();
    const wrong = marks.filter(({ right }) => !right);
    const first = wrong.find(({ given }) => given) ?? wrong.at(0);
    for (const { mark, right } of marks) mark.replaceChildren(tick(right));
    this.desk.score(`${marks.length - wrong.length} of ${marks.length} right`);
    this.replay.button.hidden = false;
    if (!first) {
      this.message.replaceChildren(verdict(true, "Correct."), " ", MESSAGES.all_right);
      this.replay.step = 0;
      return this.replay.close();
    }
    const [about, , why, step] = first.answer;
    const remark = first.given ? first.complaint : this.reader.settings.unanswered.replace("{about}", () => about);
    this.message.replaceChildren(verdict(false, "First mistake."), " ", `${remark} ${why}`.trim());
    this.replay.step = step;
    if (!this.replay.element.hidden) this.replay.open();
  }
}
