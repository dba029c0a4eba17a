/** Exam mode: fill in the whole tree, then have it checked. */

import { MESSAGES } from "../../player/js/constants.js";
import { button, html, set } from "../../player/js/dom.js";
import { markSheet } from "./marking.js";
import { keypad, primary, tick, verdict } from "./parts.js";
import { Replay } from "./replay.js";
import { Sheet } from "./sheet.js";

/** @import { Reader } from "./answers.js" */
/** @import { Desk, ExamData } from "./types.js" */

export class Exam {
  /**
   * @param {ExamData} exam
   * @param {Reader} reader
   * @param {Desk} desk
   */
  constructor(exam, reader, desk) {
    this.exam = exam;
    this.reader = reader;
    this.desk = desk;
    this.sheet = new Sheet(exam, () => this.#changed());
    this.message = html("p", { class: "message", role: "status", tabindex: 0 }, exam.task);
    this.moves = exam.moves.map(([answer, label]) => button(label, () => this.#choose(answer)));
    this.moveMark = html("strong", { class: "move-mark" });
    const moves = html("span", { class: "group", role: "group", "aria-label": "Best move" }, "Best move");
    moves.append(...this.moves, this.moveMark);
    this.replay = new Replay(exam.replay);
    this.replay.button.hidden = true;
    const signs = exam.key.some(({ part }) => part === "alpha") ? "≤≥−∞" : exam.rule ? "≤≥−" : "−";
    const row = html("div", { class: "row" }, this.sheet.below, ...(this.moves.length ? [moves] : []));
    row.append(
      primary("Check", () => this.check()),
      this.replay.button,
      keypad(signs, () => this.sheet.lastBox),
      button("Clear", () => this.clear()),
    );
    this.element = html("div", { class: "exercise exam" }, this.sheet.element, this.message, row, this.replay.element);
    this.element.addEventListener("keydown", (event) => this.replay.press(event));
    this.#changed();
  }

  /** @param {string} answer */
  #choose(answer) {
    this.sheet.move = this.sheet.move === answer ? "" : answer;
    this.#changed();
  }

  /** After an edit, remove the marks but keep the explanation, which the student is working from. */
  #changed() {
    this.sheet.show();
    this.moveMark.replaceChildren();
    this.desk.score("");
    this.moves.forEach((element, i) => {
      set(element, { "aria-pressed": String(this.exam.moves[i][0] === this.sheet.move) });
    });
    if (this.message.querySelector(".right")) this.message.replaceChildren(this.exam.task);
  }

  clear() {
    this.sheet.clear();
    this.message.replaceChildren(this.exam.task);
    this.replay.close();
    this.replay.button.hidden = true;
    this.#changed();
  }

  check() {
    const { marks, first, mistake } = markSheet(this.exam, this.sheet, this.reader);
    const move = marks.find(({ item }) => item.part === "move");
    this.sheet.showMarks(marks, first);
    this.moveMark.replaceChildren(...(move ? [tick(move.right)] : []));
    this.desk.score(`${marks.filter(({ right }) => right).length} of ${marks.length} right`);
    const heading = verdict(!first, first ? "First mistake." : "Correct.");
    this.message.replaceChildren(heading, " ", mistake || MESSAGES.all_right);
    this.replay.step = first?.item.step ?? 0;
    this.replay.button.hidden = !this.exam.replay;
    if (first) this.replay.open();
    else this.replay.close();
  }
}
