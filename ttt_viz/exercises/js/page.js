/** A series of exercises as a whole page. Each keeps its answers while another is shown. */

import { button, html, set, write } from "../../player/js/dom.js";
import { embed } from "../../player/js/embed.js";
import { unpack } from "../../player/js/payload.js";
import { SearchRecord } from "../../player/js/record.js";
import { Reader } from "./answers.js";
import { Exam } from "./exam.js";
import { Predict } from "./predict.js";
import { Selection } from "./selection.js";

/** @import { Desk, Settings } from "./types.js" */

/**
 * @param {Element} host
 * @param {Settings} settings
 */
export async function start(host, settings) {
  const records = await Promise.all(
    settings.exercises.map(async (exercise) =>
      exercise.mode === "predict" ? new SearchRecord(await unpack(exercise.replay.payloads[0])) : null,
    ),
  );
  host.append(new Series(settings, records).element);
  embed();
}

class Series {
  #index = 0;
  /** @type {(Exam | Predict | Selection)[]} */
  #opened = [];
  /** @type {string[]} */
  #scores = [];

  /**
   * @param {Settings} settings
   * @param {(SearchRecord | null)[]} records
   */
  constructor(settings, records) {
    this.exercises = settings.exercises;
    this.records = records;
    this.reader = new Reader(settings);
    this.title = html("strong");
    this.rule = html("span");
    this.score = html("span", { class: "counts" });
    this.place = html("span", { class: "readout" });
    this.earlier = button("Previous exercise", () => this.open(this.#index - 1), { icon: "previous" });
    this.later = button("Next exercise", () => this.open(this.#index + 1), { icon: "next" });
    const switches = html("span", { class: "switches" });
    if (this.exercises.length > 1) switches.append(this.earlier, this.place, this.later);
    if (document.fullscreenEnabled) switches.append(button("Full screen", toggleFullScreen, { icon: "fullscreen" }));
    const title = html("span", { class: "title" }, this.title, " ", this.rule);
    this.body = html("div", { class: "stage" });
    const header = html("div", { class: "header" }, title, this.score, switches);
    this.element = html("div", { class: "ttt", role: "group", "aria-label": "Practice" });
    this.element.append(html("div", { class: "practice" }, header, this.body));
    this.open(0);
  }

  /** @param {number} index */
  open(index) {
    const exercise = this.exercises[index];
    if (!exercise) return;
    this.#index = index;
    this.#opened[index] ??= this.#make(index);
    this.body.replaceChildren(this.#opened[index].element);
    write(this.title, exercise.title);
    write(this.rule, exercise.rule);
    write(this.score, this.#scores[index]);
    write(this.place, `${index + 1} / ${this.exercises.length}`);
    set(this.earlier, { "aria-disabled": String(index === 0) });
    set(this.later, { "aria-disabled": String(index === this.exercises.length - 1) });
  }

  /** @param {number} index */
  #make(index) {
    const exercise = this.exercises[index];
    /** @type {Desk} */
    const desk = {
      score: (text) => {
        this.#scores[index] = text;
        write(this.score, this.#scores[this.#index]);
      },
    };
    if (exercise.mode === "selection") return new Selection(exercise, this.reader, desk);
    if (exercise.mode === "exam") return new Exam(exercise, this.reader, desk);
    return new Predict(exercise, /** @type {SearchRecord} */ (this.records[index]), this.reader, desk);
  }
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}
