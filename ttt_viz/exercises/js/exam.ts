/** Exam mode: fill in a whole sheet, then have it checked. */

import { button } from "../../view/player/js/controls";
import { html } from "../../view/player/js/dom";
import { gradeAnswers, isSwitch, type Mark } from "./marker";
import { verdict } from "./parts";
import { Replay } from "./replay";
import { scoreOf, tallyOf } from "./series";
import { Sheet } from "./sheet";
import type { Desk, ExamData, Key, KeyField } from "./types";

const CARRIED = "Later answers that follow from a slip keep their marks (hollow ticks).";

export class Exam {
  sheet;
  replay;
  element;

  constructor(
    public data: ExamData,
    public desk: Desk,
  ) {
    this.replay = new Replay(data.replay);
    this.replay.button.hidden = true;
    const check = button("Check", () => this.#check(), { kind: "primary" });
    this.sheet = new Sheet(data, desk.work.answers, [check, this.replay.button]);
    this.element = this.sheet.element;
    this.element.append(this.replay.element);
    this.element.addEventListener("keydown", (event) => this.replay.press(event));
    this.sheet.addEventListener("change", () => this.#changed());
    if (desk.work.score) this.#showMarks();
  }

  close() {
    this.replay.close();
  }

  /** The answers and their marks are no part of it: those reach another window by being kept. */
  view() {
    return { replay: this.replay.view(), camera: this.sheet.camera.view() };
  }

  showView({ replay, camera }: ReturnType<Exam["view"]>) {
    this.replay.showView(replay);
    this.sheet.camera.showView(camera);
  }

  /** An edit removes the marks, but not the explanation, which the student is working from. */
  #changed() {
    this.desk.keep(this.sheet.answers());
    this.desk.tally("");
    if (this.sheet.message.querySelector(".right")) this.sheet.say();
  }

  /** What cannot be read is asked for again, unless it has been handed in. */
  #check() {
    const [unreadable] = this.sheet.unreadable();
    if (unreadable && !this.data.given) this.sheet.askAgain(unreadable);
    else this.desk.keep(this.sheet.answers(), scoreOf(this.#showMarks()));
  }

  /** The replay waits to be asked for, since it takes room from the sheet that is to be corrected. */
  #showMarks() {
    const grade = gradeAnswers(this.data.key, this.sheet.answers());
    const { marks, first, mistake, step } = grade;
    const [unreadable] = this.sheet.unreadable();
    this.sheet.showMarks(marks, marks.find(({ field }) => field.name === unreadable?.name) ?? first);
    this.desk.tally(tallyOf(grade));
    const aside = html("span", { class: "aside" }, ` ${onTheMarks(this.data.key, marks)}`);
    if (first) this.sheet.say(verdict(false, "First mistake."), " ", mistake, aside);
    else this.sheet.say(verdict(true, "Correct."), " Every answer agrees with the search.");
    this.replay.step = step ?? 0;
    this.replay.button.hidden = !this.data.replay;
    if (!first) this.replay.close();
    else if (!this.replay.element.hidden) this.replay.open();
    return grade;
  }
}

/** What explains the score: the marks that are carried, and the weight of the pruning if some of it is lost. */
function onTheMarks({ fields }: Key, marks: Mark[]) {
  const sentences = marks.some(({ carried }) => carried) ? [CARRIED] : [];
  const tasks = [...new Map(fields.map((field) => [field.task, field])).values()]; // One field of each.
  const pruning = tasks.filter(isSwitch);
  const isLost = marks.some(({ field, right }) => !right && isSwitch(field));
  if (isLost && pruning.length < tasks.length) {
    sentences.push(`Pruning is ${Math.round((100 * weightOf(pruning)) / weightOf(tasks))}% of the mark.`);
  }
  return sentences.join(" ");
}

function weightOf(tasks: KeyField[]) {
  return tasks.reduce((sum, { weight }) => sum + weight, 0);
}
