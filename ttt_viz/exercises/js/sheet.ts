/** A question's fields. It holds the answers. */

import { html } from "../../view/player/js/dom";
import type { Mark } from "./marker";
import { numberBox } from "./parts";
import type { Answers, Question } from "./types";

type Unreadable = { name: string; complaint: string };

export class Sheet extends EventTarget {
  message = html("p", { class: "message", role: "status", tabindex: 0 });
  element;
  #answers: Answers;

  constructor(
    public question: Question,
    answers: Answers,
    actions: HTMLElement[],
  ) {
    super();
    this.#answers = { ...answers };
    const boxes = question.fields.map(({ name, about }) => {
      const box = numberBox(about.replace(/^the/, "The"));
      box.value = answers[name] ?? "";
      box.addEventListener("input", () => {
        this.#answers[name] = box.value;
        this.dispatchEvent(new Event("change"));
      });
      return box;
    });
    const row = html("div", { class: "row" }, ...boxes, ...actions);
    this.element = html("div", { class: "exercise exam" }, this.message, row);
    this.say();
  }

  answers() {
    return this.#answers;
  }

  say(...parts: (string | Node)[]) {
    this.message.replaceChildren(...(parts.length ? parts : [this.question.instructions]));
  }

  unreadable(): Unreadable[] {
    return [];
  }

  missing(): string[] {
    return [];
  }

  askAgain(_: Unreadable) {}

  showMarks(_marks: Mark[], _first?: Mark) {}
}
