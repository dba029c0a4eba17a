/** The box in which `explore` has a tree or a position as text, with samples of how to write a tree. */

import { button, labelled } from "../../view/player/js/controls";
import { html, set, write } from "../../view/player/js/dom";
import type { ExploreScene } from "./scenes";
import { fitText, helpTyping } from "./text-box";

const TYPING_PAUSE = 50; // Milliseconds without a key, after which the text is searched.
const HELP = "How to write it";
const KEYS = "Tab indents, and Shift+Tab goes back. To leave the box, press Esc and then Tab.";

export class GameBox {
  #timer = 0;
  #isTree = false;
  /** The length of the text before the last key. */
  #length = 0;
  /** Whether more than a letter has gone or come at once. That is a change of its own, for Undo. */
  #isReplaced = false;
  box = html("textarea", { rows: 1, "aria-description": KEYS });
  field = labelled("Position", this.box);
  keys = html("p", { class: "aside", hidden: "" }, KEYS);
  formsButton = button(HELP, () => this.#toggleForms());
  forms;
  sizes = new ResizeObserver(() => requestAnimationFrame(() => fitText(this.box)));

  /**
   * @param samples A text in each form, by the form's name.
   * @param send Sends a text to Python.
   */
  constructor(
    samples: Record<string, string>,
    public send: (details: object) => void,
  ) {
    const figures = Object.entries(samples).map(([name, text]) =>
      html("figure", {}, html("figcaption", {}, name), html("pre", {}, text)),
    );
    this.forms = html("div", { class: "forms", hidden: "" }, ...figures);
    set(this.formsButton, { "aria-expanded": "false", "aria-label": HELP });
    this.formsButton.replaceChildren(html("span", { class: "long" }, HELP), html("span", { class: "short" }, "?"));
    helpTyping(this.box, () => (this.#isTree ? "  " : ""));
    this.box.addEventListener("input", () => this.#typed());
    this.box.addEventListener("blur", () => this.flush());
    this.box.addEventListener("keydown", ({ key, defaultPrevented }) => {
      if (key === "Tab" && defaultPrevented) this.keys.hidden = false;
    });
    this.sizes.observe(this.field);
  }

  /** Whether it has so many lines that it is better beside the picture than above it. */
  get isTall() {
    return !this.field.hidden && this.box.value.split("\n").length > 2;
  }

  /** Send now what is waiting for a pause in the typing. */
  flush() {
    if (!this.#timer) return;
    const isReplaced = this.#isReplaced;
    this.stopWaiting();
    this.send({ value: this.box.value, ...(isReplaced && { fresh: true }) });
  }

  stopWaiting() {
    clearTimeout(this.#timer);
    [this.#timer, this.#isReplaced] = [0, false];
  }

  #typed() {
    this.#isReplaced ||= Math.abs(this.box.value.length - this.#length) > 8;
    this.#length = this.box.value.length;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), TYPING_PAUSE);
  }

  #toggleForms() {
    this.forms.hidden = !this.forms.hidden;
    set(this.formsButton, { "aria-expanded": String(!this.forms.hidden) });
  }

  /** @param isCurrent Whether the scene has all that has been sent. If not, its text is out of date. */
  show({ label, text, isTree, hasSlip }: ExploreScene, isCurrent: boolean) {
    const { box } = this;
    this.#isTree = isTree;
    this.field.hidden = !label;
    box.wrap = isTree ? "soft" : "off"; // A board's rows are not worth the picture's room.
    this.formsButton.hidden = !isTree;
    if (!isTree && !this.forms.hidden) this.#toggleForms();
    write(this.field.children[0], label ?? "");
    set(box, {
      "aria-label": label,
      "aria-invalid": hasSlip ? "true" : null,
      "aria-description": isTree ? KEYS : null,
    });
    if (!isCurrent || this.#timer || box.value === text) return;
    // A user who has selected all the text is about to type over it, even if a late answer changes it first.
    const isAllSelected = box.matches(":focus") && box.selectionEnd - box.selectionStart === box.value.length;
    box.value = text;
    this.#length = text.length;
    this.keys.hidden = true;
    if (isAllSelected) box.select();
  }
}
