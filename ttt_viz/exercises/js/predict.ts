/** Predict mode: the replay stops before each decision, and asks. */

import { Branch } from "../../view/player/js/branch";
import { Browsing } from "../../view/player/js/browsing";
import { caption } from "../../view/player/js/caption";
import { PHONE } from "../../view/player/js/constants";
import { button } from "../../view/player/js/controls";
import { count, emOf, html, set } from "../../view/player/js/dom";
import { FoldedView } from "../../view/player/js/folded-view";
import { Frame } from "../../view/player/js/frame";
import type { SearchRecord } from "../../view/player/js/record";
import { Snapshot } from "../../view/player/js/snapshot";
import { TreeView } from "../../view/player/js/tree-view";
import type { Lecture } from "./lecture";
import { gradeAnswers, isRight, remarkOn } from "./marker";
import { DOUBLE_TAP, keypad, numberBox, verdict } from "./parts";
import { Replay } from "./replay";
import { isStarted } from "./series";
import { complaint } from "./spelling";
import type { Answers, Desk, PredictData } from "./types";

const PACE = 320; // Milliseconds for each step between two questions.
// A tree is shown folded if its writing would be under so many ems. A phone is held close, and can zoom in.
const LEAST_WRITING = { onAPhone: 0.5, elsewhere: 0.75 };

export class Predict {
  /** 2n while question n is asked, and 2n + 1 while its answer is shown. After the last of those comes the result. */
  place = 0;
  /** Whether it shows kept answers, and nothing has been done since. */
  isResumed;
  #step = 0;
  #timer = 0;
  /** "answer N" and "hint N" for the decision with the number N, and "at" for the N that is on show. */
  #kept: Answers;
  /** Those that count: the kept ones, or in a lecture its own. */
  #answers: Answers;
  /** Where the button to go on with stood, and until when a tap there is still meant for it. */
  #gone = { area: new DOMRect(), until: 0 };
  browsing = new Browsing(() => this.#draw(this.#step));
  camera;
  key;
  questions;
  root;
  tree: TreeView | FoldedView;
  message = html("p", { class: "message", role: "status", tabindex: 0 });
  row = html("div", { class: "row" });
  element;
  replay;

  constructor(
    { key, picture, replay, instructions }: PredictData,
    public record: SearchRecord,
    public desk: Desk,
    public lecture: Lecture,
  ) {
    this.key = key;
    this.questions = key.fields.map((field, n) => ({
      ...field,
      ...picture.stops[n],
      hintName: `hint ${field.vertex}`,
    }));
    this.#answers = this.#kept = { ...desk.work.answers };
    this.isResumed = isStarted(desk.work);
    this.root = Branch.root(record, 0);
    const { browsing } = this;
    const [whole, folded] = [new TreeView(record, browsing), new FoldedView(record, browsing)];
    this.tree = whole;
    this.camera = whole.camera;
    const stage = html("div", { class: "view" }, whole.element);
    new ResizeObserver(() => {
      const [{ clientWidth, clientHeight }, em] = [stage, emOf(stage) || 16];
      const least = clientWidth < PHONE ? LEAST_WRITING.onAPhone : LEAST_WRITING.elsewhere;
      this.tree = whole.wantedWidth(clientWidth, clientHeight, least * em) <= clientWidth + 1 ? whole : folded;
      stage.replaceChildren(this.tree.element);
      this.tree.resize(em);
      this.#draw(this.#step);
    }).observe(stage);
    this.replay = new Replay(replay);
    this.element = html("div", { class: "exercise predict" }, stage, this.message, this.row, this.replay.element);
    if (instructions) this.element.prepend(html("p", { class: "rules" }, instructions));
    this.element.addEventListener("keydown", (event) => this.replay.press(event));
    this.row.addEventListener("click", (event) => this.#isLateTap(event) && event.stopPropagation(), true);
    this.#show(this.#keptPlace());
  }

  close() {
    clearTimeout(this.#timer);
    this.replay.close();
  }

  /** Go to a place in a lecture. Answers that were given just now still count, but no more are kept. */
  present(place: number) {
    if (this.#answers === this.#kept) this.#answers = this.isResumed ? {} : { ...this.#kept };
    this.isResumed = false;
    this.replay.close();
    this.#goTo(place);
  }

  view() {
    const { place, browsing, camera, replay } = this;
    return { place, answers: this.#answers, opened: browsing.view(), camera: camera.view(), replay: replay.view() };
  }

  /** Another window's answers and hints are shown as a lecture's, and so are not kept. */
  showView({ place, answers, opened, camera, replay }: ReturnType<Predict["view"]>) {
    if (place !== this.place || JSON.stringify(answers) !== JSON.stringify(this.#answers)) {
      this.lecture.isOn = true;
      this.isResumed = false;
      this.#answers = { ...answers };
      this.#goTo(place);
    }
    this.browsing.showView(opened, () => this.root);
    this.replay.showView(replay);
    this.camera.showView(camera);
  }

  /** End the lecture, and go on from the kept answers. */
  resume() {
    this.lecture.isOn = false;
    this.#answers = this.#kept;
    this.#goTo(this.#keptPlace());
  }

  get isPresented() {
    return this.#answers !== this.#kept;
  }

  /** Kept answers may stand at a decision that is not in doubt. It then goes on from the next that is. */
  #keptPlace() {
    const index = this.questions.findIndex(({ vertex }) => vertex >= (Number(this.#kept.at) || 0));
    if (index < 0) return 2 * this.questions.length;
    return 2 * index + Number(this.questions[index].name in this.#kept);
  }

  get #index() {
    return Math.min(Math.floor(this.place / 2), this.questions.length - 1);
  }

  get #question() {
    return this.questions[this.#index];
  }

  /** How many answers are right, and how many were given. One that a clicker revealed is neither. */
  get #score(): [number, number] {
    const answered = this.questions.filter(({ name }) => name in this.#answers);
    return [answered.filter((each) => isRight(each, this.#answers[each.name])).length, answered.length];
  }

  get #hints() {
    return this.questions.filter(({ hintName }) => hintName in this.#answers).length;
  }

  #keep(name: string, text: string) {
    this.#answers[name] = text;
    this.isResumed = false;
    const score = this.#score;
    if (!this.isPresented) this.desk.keep(this.#answers, score[1] === this.questions.length ? score : null);
  }

  /** @param event Whether it hits what has only just taken the place of Continue or Skip ahead. */
  #isLateTap({ detail, clientX: x, clientY: y }: MouseEvent) {
    const { area, until } = this.#gone;
    const isThere = area.left <= x && x <= area.right && area.top <= y && y <= area.bottom;
    return detail > 0 && isThere && performance.now() < until;
  }

  #draw(step: number) {
    const snapshot = new Snapshot(this.record, step);
    this.#step = step;
    this.tree.show(new Frame(this.root, snapshot));
    return snapshot;
  }

  /** Replace the controls. The focus follows if it was among them, and is never taken from the page around. */
  #offer(controls: HTMLElement[], focus: HTMLElement = controls[0]) {
    const hadFocus = document.hasFocus() && this.element.contains(document.activeElement);
    const area = this.row.querySelector(".onward")?.getBoundingClientRect();
    this.#gone = { area: area ?? new DOMRect(), until: performance.now() + DOUBLE_TAP };
    this.row.replaceChildren(...controls);
    if (this.isPresented) this.row.append(button("My own answers", () => this.resume(), { kind: "resume" }));
    if (hadFocus) focus.focus();
  }

  #tally() {
    const [[right, answered], all] = [this.#score, this.questions.length];
    const parts = [`Question ${this.#index + 1} of ${all}`];
    if (answered) parts.push(`${right} of ${answered} right`);
    if (answered === all) parts.push(`${gradeAnswers(this.key, this.#answers).percent}%`);
    if (this.#hints) parts.push(count(this.#hints, "hint"));
    if (answered && this.isPresented) parts.push("not kept");
    this.desk.tally(parts.join(" · "));
  }

  #goTo(place: number) {
    this.#show(place);
    this.lecture.moved();
  }

  #show(place: number) {
    clearTimeout(this.#timer);
    this.place = place;
    this.#tally();
    if (place === 2 * this.questions.length) this.#finish();
    else if (place % 2) this.#reveal();
    else this.#ask();
  }

  #ask() {
    const { step, about, hint, hintName, choices } = this.#question;
    this.#draw(step);
    const aside = html("span", { class: "aside" }, hintName in this.#answers ? hint : "");
    this.message.replaceChildren(html("strong", {}, about), " ", aside);
    const help = button("Hint", () => {
      aside.textContent = hint;
      this.#keep(hintName, "taken");
      this.#tally();
    });
    const buttons = choices.map(([answer, label]) => button(label, () => this.#answer(answer)));
    // No choice gets the focus, or one press too many on Continue would answer the question.
    if (choices.length) this.#offer([...buttons, help], this.message);
    else this.#offer([...this.#typed(aside), help]);
  }

  /** @param aside Where to say that the text cannot be read, which costs no point. */
  #typed(aside: HTMLElement) {
    const box = numberBox("Your answer");
    const submit = () => {
      const given = box.value.trim();
      const fault = given ? complaint(given, this.#question.syntax) : "Write your answer first.";
      if (fault) aside.textContent = fault;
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
    this.#keep(this.#question.name, given);
    this.#goTo(this.place + 1);
  }

  #reveal() {
    const { answer, name } = this.#question;
    this.#draw(answer.step ?? this.#step);
    this.message.replaceChildren(this.#verdict(this.#answers[name]), " ", answer.why);
    this.#offer([onward("Continue", () => this.#continue())]);
  }

  /** @param given There is none if a clicker has revealed the answer. */
  #verdict(given?: string) {
    const truth = `The answer is “${this.#question.answer.shown}”.`;
    if (given === undefined) return html("strong", {}, truth);
    if (isRight(this.#question, given)) return verdict(true, "Right.");
    // A remark speaks of what the student wrote, so it comes before the answer.
    return verdict(false, ["Wrong.", remarkOn(this.#question, given), truth].filter(Boolean).join(" "));
  }

  #continue() {
    const following = this.questions[this.#index + 1];
    this.#keep("at", String(this.#question.vertex + 1));
    if (!following || matchMedia("(prefers-reduced-motion: reduce)").matches) return this.#goTo(this.place + 1);
    this.#offer([onward("Skip ahead", () => this.#goTo(this.place + 1))]);
    this.#play(following.step);
  }

  /** Walk to the step of the next question, so that the student sees how the search gets there. */
  #play(until: number) {
    if (this.#step + 1 >= until) return this.#goTo(this.place + 1);
    const { heading, text } = caption(this.#draw(this.#step + 1));
    // Hidden from screen readers, which could not keep up.
    this.message.replaceChildren(html("span", { class: "aside", "aria-hidden": "true" }, `${heading} ${text}`));
    this.#timer = setTimeout(() => this.#play(until), PACE);
  }

  #finish() {
    const { text } = caption(this.#draw(this.record.length - 1));
    const [right, answered] = this.#score;
    const hints = this.#hints ? `, with ${count(this.#hints, "hint")}` : "";
    const score = answered ? `You predicted ${right} of ${answered}${hints}. ` : "";
    this.message.replaceChildren(html("strong", {}, score), text);
    const again = () => {
      if (!this.isPresented) return this.desk.clear();
      this.#answers = {};
      this.#goTo(0);
    };
    this.#offer([set(this.replay.button, { class: "primary" }), button("Start again", again)]);
  }
}

/** A button that stands apart from the answers, so that a double click cannot hit one. */
function onward(name: string, action: () => void) {
  return button(name, action, { kind: "primary onward" });
}
