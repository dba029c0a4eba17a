/** Predict mode: the replay stops before each decision, and asks. */

import { Branch } from "../../view/player/js/branch";
import { Browsing } from "../../view/player/js/browsing";
import { caption } from "../../view/player/js/caption";
import { button } from "../../view/player/js/controls";
import { count, emOf, html, set } from "../../view/player/js/dom";
import { FoldedView } from "../../view/player/js/folded-view";
import { Frame } from "../../view/player/js/frame";
import type { SearchRecord } from "../../view/player/js/record";
import { Snapshot } from "../../view/player/js/snapshot";
import { TreeView } from "../../view/player/js/tree-view";
import { isRight, remarkOn } from "./marker";
import { keypad, numberBox, verdict } from "./parts";
import { Replay } from "./replay";
import { complaint as complaintOf } from "./spelling";
import type { Answers, Desk, PredictData } from "./types";

const PACE = 320; // Milliseconds for each step between two questions.
const DOUBLE_TAP = 500; // Milliseconds.

export class Predict {
  #index = 0;
  #step = 0;
  #timer = 0;
  /** "answer 0", "hint 0" and so on, and "at" for the question that is on show. */
  #answers: Answers;
  /** Where the button to go on with stood, and until when a tap there is still meant for it. */
  #gone = { area: new DOMRect(), until: 0 };
  questions;
  root;
  view: TreeView | FoldedView;
  message = html("p", { class: "message", role: "status", tabindex: 0 });
  row = html("div", { class: "row" });
  element;
  replay;

  constructor(
    { key, picture, replay }: PredictData,
    public record: SearchRecord,
    public desk: Desk,
  ) {
    const questions = key.fields.map((field, n) => ({ ...field, ...picture.stops[n] }));
    this.questions = questions;
    this.#answers = { ...desk.work.answers };
    this.root = Branch.root(record, 0);
    const browsing = new Browsing(() => this.#show(this.#step));
    const [whole, folded] = [new TreeView(record, browsing), new FoldedView(record, browsing)];
    this.view = whole;
    const stage = html("div", { class: "view" }, whole.element);
    new ResizeObserver(() => {
      const [{ clientWidth, clientHeight }, em] = [stage, emOf(stage) || 16];
      this.view = whole.wantedWidth(clientWidth, clientHeight, em) <= clientWidth + 1 ? whole : folded;
      stage.replaceChildren(this.view.element);
      this.view.resize(em);
      this.#show(this.#step);
    }).observe(stage);
    this.element = html("div", { class: "exercise predict" }, stage, this.message, this.row);
    this.replay = new Replay(replay);
    this.element.append(this.replay.element);
    this.element.addEventListener("keydown", (event) => this.replay.press(event));
    this.row.addEventListener("click", (event) => this.#isLateTap(event) && event.stopPropagation(), true);
    const at = Number(this.#answers.at) || 0;
    this.#index = Math.min(at, questions.length - 1);
    if (at >= questions.length) this.#finish();
    else if (`answer ${at}` in this.#answers) this.#judge();
    else this.#ask();
  }

  close() {
    clearTimeout(this.#timer);
    this.replay.close();
  }

  get #right() {
    return this.questions.filter((each, n) => isRight(each, this.#answers[`answer ${n}`] ?? "")).length;
  }

  get #hints() {
    return this.questions.filter((_, n) => `hint ${n}` in this.#answers).length;
  }

  #keep(name: string, text: string) {
    const all = this.questions.length;
    this.#answers[name] = text;
    this.desk.keep(this.#answers, `answer ${all - 1}` in this.#answers ? [this.#right, all] : null);
  }

  /** @param event Whether it hits what has only just taken the place of Continue or Skip ahead. */
  #isLateTap({ detail, clientX: x, clientY: y }: MouseEvent) {
    const { area, until } = this.#gone;
    const isThere = area.left <= x && x <= area.right && area.top <= y && y <= area.bottom;
    return detail > 0 && isThere && performance.now() < until;
  }

  #show(step: number) {
    const snapshot = new Snapshot(this.record, step);
    this.#step = step;
    this.view.show(new Frame(this.root, snapshot));
    return snapshot;
  }

  /** Replace the controls. The focus follows if it was among them, and is never taken from the page around. */
  #offer(controls: HTMLElement[], focus: HTMLElement = controls[0]) {
    const hadFocus = this.element.contains(document.activeElement);
    const area = this.row.querySelector(".onward")?.getBoundingClientRect();
    this.#gone = { area: area ?? new DOMRect(), until: performance.now() + DOUBLE_TAP };
    this.row.replaceChildren(...controls);
    if (hadFocus) focus.focus();
  }

  #tally(answered: number) {
    const parts = [`Question ${this.#index + 1} of ${this.questions.length}`];
    if (answered) parts.push(`${this.#right} of ${answered} right`);
    if (this.#hints) parts.push(count(this.#hints, "hint"));
    this.desk.tally(parts.join(" · "));
  }

  #ask() {
    clearTimeout(this.#timer);
    const { step, about: prompt, hint, choices } = this.questions[this.#index];
    this.#show(step);
    this.#tally(this.#index);
    const aside = html("span", { class: "aside" });
    this.message.replaceChildren(html("strong", {}, prompt), " ", aside);
    if (`hint ${this.#index}` in this.#answers) aside.textContent = hint;
    const help = button("Hint", () => {
      aside.textContent = hint;
      this.#keep(`hint ${this.#index}`, "taken");
      this.#tally(this.#index);
    });
    const buttons = choices.map(([answer, label]) => button(label, () => this.#answer(answer)));
    // No choice gets the focus, or one press too many on Continue would answer the question.
    if (choices.length) this.#offer([...buttons, help], this.message);
    else this.#offer([...this.#typed(aside), help]);
  }

  /** @param aside Where to say that the text is no number, which costs no point. */
  #typed(aside: HTMLElement) {
    const box = numberBox("Your answer");
    const submit = () => {
      const given = box.value.trim();
      const complaint = given ? complaintOf(given, this.questions[this.#index].syntax) : "Write a number first.";
      if (complaint) aside.textContent = complaint;
      else this.#answer(given);
    };
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault(); // Otherwise the same press would click the button that gets the focus.
      submit();
    });
    return [box, button("Answer", submit, { kind: "primary" }), keypad("≤≥−∞", () => box)];
  }

  #answer(given: string) {
    this.#keep(`answer ${this.#index}`, given);
    this.#judge();
  }

  #judge() {
    const [question, given] = [this.questions[this.#index], this.#answers[`answer ${this.#index}`]];
    const right = isRight(question, given);
    this.#show(question.answer.step ?? 0);
    this.#tally(this.#index + 1);
    // A remark speaks of what the student wrote, so it comes before the answer.
    const remark = right ? "" : remarkOn(question, given);
    const wrong = ["Wrong.", remark, `The answer is “${question.answer.shown}”.`].filter(Boolean).join(" ");
    this.message.replaceChildren(verdict(right, right ? "Right." : wrong), " ", question.answer.why);
    this.#offer([onward("Continue", () => this.#continue())]);
  }

  #continue() {
    this.#keep("at", String(this.#index + 1));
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
    this.#tally(this.questions.length);
    const { text } = caption(this.#show(this.record.length - 1));
    const hints = this.#hints ? `, with ${count(this.#hints, "hint")}` : "";
    const score = `You predicted ${this.#right} of ${this.questions.length}${hints}.`;
    this.message.replaceChildren(html("strong", {}, score), " ", text);
    this.#offer([set(this.replay.button, { class: "primary" }), button("Start again", this.desk.clear)]);
  }
}

/** A button that stands apart from the answers, so that a double click cannot hit one. */
function onward(name: string, action: () => void) {
  return button(name, action, { kind: "primary onward" });
}
