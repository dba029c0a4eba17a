/** Exam mode: fill in a whole sheet, then have it checked. */

import { button } from "../../view/player/js/controls";
import { html } from "../../view/player/js/dom";
import { verdict } from "./parts";
import { Replay } from "./replay";
import type { Desk, ExamData, Marking, SelectionData, Sheet } from "./types";

export class Exam {
  message;
  replay;
  element;

  constructor(
    public data: ExamData | SelectionData,
    public sheet: Sheet,
    public mark: () => Marking,
    public desk: Desk,
  ) {
    this.message = html("p", { class: "message", role: "status", tabindex: 0 }, data.task);
    this.replay = new Replay(data.replay);
    this.replay.button.hidden = true;
    const row = sheet.row(
      button("Check", () => this.#check(), { kind: "primary" }),
      this.replay.button,
    );
    this.element = html("div", { class: `exercise exam ${data.mode}` }, sheet.view, this.message, row);
    this.element.append(this.replay.element);
    this.element.addEventListener("keydown", (event) => this.replay.press(event));
    sheet.addEventListener("change", () => this.#changed());
    if (desk.work.score && this.#showMarks().mistake && data.given) this.replay.open();
  }

  close() {
    this.replay.close();
  }

  /** An edit removes the marks, but not the explanation, which the student is working from. */
  #changed() {
    this.desk.keep(this.sheet.answers());
    this.desk.tally("");
    if (this.message.querySelector(".right")) this.message.replaceChildren(this.data.task);
  }

  #check() {
    this.desk.keep(this.sheet.answers(), this.#showMarks().score);
  }

  /** The replay waits to be asked for, since it takes room from the sheet that is to be corrected. */
  #showMarks() {
    const { marks, first, mistake, step } = this.mark();
    const score: [number, number] = [marks.filter(({ right }) => right).length, marks.length];
    this.sheet.showMarks(marks, first);
    this.desk.tally(`${score[0]} of ${score[1]} right`);
    const heading = verdict(!first, first ? "First mistake." : "Correct.");
    this.message.replaceChildren(heading, " ", mistake || "Every answer agrees with the search.");
    this.replay.step = step;
    this.replay.button.hidden = !this.data.replay;
    if (!first) this.replay.close();
    else if (!this.replay.element.hidden) this.replay.open();
    return { score, mistake };
  }
}
