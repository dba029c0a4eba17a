/** Predict mode: the replay stops before each decision, and asks. */

import { caption } from "../../player/js/caption.js";
import { MESSAGES } from "../../player/js/constants.js";
import { button, count, fill, html, set } from "../../player/js/dom.js";
import { Snapshot } from "../../player/js/snapshot.js";
import { TreeView } from "../../player/js/tree-view.js";
import { keypad, numberBox, primary, verdict } from "./parts.js";
import { Replay } from "./replay.js";

/** @import { SearchRecord } from "../../player/js/record.js" */
/** @import { Reader } from "./answers.js" */
/** @import { Desk, PredictData } from "./types.js" */

const PACE = 320; // Milliseconds for each step between two questions.

export class Predict {
  #index = 0;
  #step = 0;
  #right = 0;
  #hints = 0;
  #timer = 0;

  /**
   * @param {PredictData} exercise
   * @param {SearchRecord} record
   * @param {Reader} reader
   * @param {Desk} desk
   */
  constructor({ questions, tree, replay }, record, reader, desk) {
    record.head.trees = [[tree]]; // The player's own layout would show, by its gaps, what is pruned.
    this.questions = questions;
    this.record = record;
    this.reader = reader;
    this.desk = desk;
    this.view = new TreeView(record, true);
    new ResizeObserver(() => this.view.camera.apply()).observe(this.view.element);
    this.message = html("p", { class: "message", role: "status", tabindex: 0 });
    this.row = html("div", { class: "row" });
    this.element = html("div", { class: "exercise predict" }, this.view.element, this.message, this.row);
    this.replay = new Replay(replay);
    this.element.append(this.replay.element);
    this.element.addEventListener("keydown", (event) => this.replay.press(event));
    this.#start();
  }

  #start() {
    [this.#index, this.#right, this.#hints] = [0, 0, 0];
    this.replay.close();
    this.#ask();
  }

  /** @param {number} step */
  #show(step) {
    const snapshot = new Snapshot(this.record, step);
    this.#step = step;
    this.view.show(snapshot);
    return snapshot;
  }

  /**
   * Replace the controls. The focus follows if it was among them, and is never taken from the page around.
   * @param {HTMLElement[]} controls
   * @param {HTMLElement} focus
   */
  #offer(controls, focus = controls[0]) {
    const hadFocus = this.element.contains(document.activeElement);
    this.row.replaceChildren(...controls);
    if (hadFocus) focus.focus();
  }

  /** @param {number} answered */
  #tally(answered) {
    const parts = [`Question ${this.#index + 1} of ${this.questions.length}`];
    if (answered) parts.push(`${this.#right} of ${answered} right`);
    if (this.#hints) parts.push(count(this.#hints, "hint"));
    this.desk.score(parts.join(" · "));
  }

  #ask() {
    clearTimeout(this.#timer);
    const { step, prompt, hint, choices } = this.questions[this.#index];
    this.#show(step);
    this.#tally(this.#index);
    const aside = html("span", { class: "aside" });
    this.message.replaceChildren(html("strong", {}, prompt), " ", aside);
    let hinted = false;
    const help = button("Hint", () => {
      aside.textContent = hint;
      if (!hinted) this.#hints++;
      hinted = true;
      this.#tally(this.#index);
    });
    const buttons = choices.map(([answer, label]) => button(label, () => this.#answer(answer)));
    // No choice gets the focus, or one press too many on Continue would answer the question.
    if (choices.length) this.#offer([...buttons, help], this.message);
    else this.#offer([...this.#typed(aside), help]);
  }

  /** @param {HTMLElement} aside Where to say that the text is no number, which costs no point. */
  #typed(aside) {
    const box = numberBox("Your answer");
    const submit = () => {
      const given = box.value.trim();
      const complaint = given ? this.reader.complaint(this.questions[this.#index], given) : MESSAGES.no_number;
      if (complaint) aside.textContent = complaint;
      else this.#answer(given);
    };
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault(); // Otherwise the same press would click the button that gets the focus.
      submit();
    });
    return [box, primary("Answer", submit), keypad("≤≥−∞", () => box)];
  }

  /** @param {string} given */
  #answer(given) {
    const question = this.questions[this.#index];
    const right = this.reader.isRight(question, given);
    this.#right += Number(right);
    this.#show(question.then);
    this.#tally(this.#index + 1);
    // A remark speaks of what the student wrote, so it comes before the answer.
    const remark = right ? "" : this.reader.remark(question, given);
    const wrong = [MESSAGES.wrong, remark, fill(MESSAGES.answer, { answer: question.shown })].filter(Boolean).join(" ");
    this.message.replaceChildren(verdict(right, right ? MESSAGES.right : wrong), " ", question.why);
    this.#offer([onward("Continue", () => this.#continue())]);
  }

  #continue() {
    if (this.#index + 1 === this.questions.length) return this.#finish();
    this.#index++;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.#ask();
    this.#offer([onward("Skip ahead", () => this.#ask())]);
    this.#play();
  }

  /** Walk to the next question, so that the student sees how the search gets there. */
  #play() {
    if (this.#step + 1 >= this.questions[this.#index].step) return this.#ask();
    const { heading, text } = caption(this.#show(this.#step + 1));
    // Hidden from screen readers, which could not keep up.
    this.message.replaceChildren(html("span", { class: "aside", "aria-hidden": "true" }, `${heading} ${text}`));
    this.#timer = setTimeout(() => this.#play(), PACE);
  }

  #finish() {
    const { text } = caption(this.#show(this.record.length - 1));
    const slots = { right: this.#right, all: this.questions.length, hints: count(this.#hints, "hint") };
    const score = fill(this.#hints ? MESSAGES.predicted_with_hints : MESSAGES.predicted, slots);
    this.message.replaceChildren(html("strong", {}, score), " ", text);
    this.#offer([set(this.replay.button, { class: "primary" }), button("Start again", () => this.#start())]);
  }
}

/**
 * A button that stands apart from the answers, so that a double click cannot hit one.
 * @param {string} name
 * @param {() => void} action
 */
function onward(name, action) {
  return set(button(name, action), { class: "primary onward" });
}
