/** A question to fill in: its picture, its fields, and a message. It holds the answers, and knows no key. */

import { count, html, set, svg } from "../../view/player/js/dom";
import { drawingOf } from "./drawing";
import { type Input, inputAt, inputBelow, nameOf, rectangle } from "./inputs";
import { isOnTheSheet, type Mark, textsOf } from "./marker";
import { keypad, verdict } from "./parts";
import { SheetView } from "./sheet-view";
import { complaint } from "./spelling";
import type { Answers, Field, Question } from "./types";

/** A field with its control. `slot` holds its tick or cross. */
type Entry = Input & { field: Field; slot: SVGElement };

/** It fires "change" after each edit. */
export class Sheet extends EventTarget {
  #answers: Answers;
  #entries: Map<string, Entry> = new Map();
  #lastBox: HTMLInputElement | null = null;
  #drawing;
  #view;
  #row;
  message = html("p", { class: "message", role: "status", tabindex: 0 });
  element;

  /** @param actions The buttons that follow the sheet's own. */
  constructor(
    public question: Question,
    answers: Answers,
    actions: HTMLElement[],
  ) {
    super();
    const { picture, fields, instructions } = question;
    this.#answers = { ...answers };
    this.#drawing = drawingOf(picture);
    const canvas = svg("svg", { class: "picture sheet", role: "group", "aria-label": "The tree to fill in" });
    const [slots, lines] = [svg("g"), html("div", { class: "lines" })];
    canvas.append(this.#drawing.element, ...this.#options());
    this.#view = new SheetView(canvas, picture);
    this.#row = html("div", { class: "row" }, lines);
    // In this order Tab goes where the search goes.
    for (const field of fields) {
      if (field.name in picture.places) this.#addToPicture(field, canvas, slots);
      else this.#addBelow(field, field.name in picture.labels ? this.#row : lines);
    }
    canvas.append(slots);
    this.#row.append(...actions);
    const signs = signsFor(fields);
    if (signs) this.#row.append(keypad(signs, () => this.#lastBox));
    const attributes = { class: "exercise exam", "data-instructions": instructions };
    this.element = html("div", attributes, this.#view.element, this.message, this.#row);
    this.element.classList.toggle("painted", "shapes" in picture);
    this.say();
    this.#show();
  }

  get camera() {
    return this.#view.camera;
  }

  /** All that is written, also in fields that are out of use. */
  answers(): Answers {
    return Object.fromEntries(Object.entries(this.#answers).filter(([, text]) => text));
  }

  /** @param parts With none, it shows the instructions. */
  say(...parts: (string | Node)[]) {
    this.message.replaceChildren(...(parts.length ? parts : [this.question.instructions]));
  }

  /** The fields in use whose text cannot be read. */
  unreadable() {
    const complaints = this.#inUse().map(({ name, syntax }) => ({
      name,
      complaint: complaint(this.#answers[name] ?? "", syntax),
    }));
    return complaints.filter((each) => each.complaint);
  }

  /** Sentences on the boxes that are empty, and the choices that are not made. */
  missing() {
    const blank = this.#inUse().filter(({ name }) => !this.#answers[name]);
    const boxes = blank.filter(({ choices }) => !choices.length).length;
    const choices = blank.filter(({ syntax }) => syntax.kind === "choice");
    const unchosen = choices.map(({ about }) => `No ${about.split(" ").at(-1)} is chosen.`);
    return boxes ? [`${count(boxes, "box is", "boxes are")} empty.`, ...unchosen] : unchosen;
  }

  /** Say why a text cannot be read, and go to its box. */
  askAgain({ name, complaint }: { name: string; complaint: string }) {
    const { control } = this.#entry(name);
    this.say(verdict(false, complaint));
    set(control, { "aria-invalid": "true" }).focus();
  }

  /** Show the whole picture, with a tick or a cross for each mark, and a ring round the one that is explained. */
  showMarks(marks: Mark[], explained?: Mark) {
    this.#show();
    this.#view.showWhole();
    for (const mark of marks) {
      const { control, slot } = this.#entry(mark.field.name);
      set(control, { "aria-invalid": String(!mark.right), "data-mark": mark.right ? "right" : "wrong" });
      slot.append(badge(mark, mark === explained));
    }
  }

  #entry(name: string) {
    return this.#entries.get(name) as Entry;
  }

  /** The parts of the picture that make a choice when they are tapped. */
  #options() {
    return (this.question.picture.options ?? []).map(({ field, answer, target }) => {
      const element = svg("rect", { class: "option", ...rectangle(target) });
      element.addEventListener("click", () => this.#edit(field, this.#answers[field] === answer ? "" : answer));
      return element;
    });
  }

  #addToPicture(field: Field, canvas: SVGElement, slots: SVGElement) {
    const place = this.question.picture.places[field.name];
    const input = inputAt(place, field, (text) => this.#edit(field.name, text));
    const slot = svg("g", { transform: `translate(${place.mark})` });
    const { x, y, width, height } = rectangle(place.target);
    input.control.addEventListener("focus", () => this.#view.reveal([x + width / 2, y + height / 2]));
    canvas.append(input.element);
    slots.append(slot);
    this.#add({ ...input, field, slot });
  }

  #addBelow(field: Field, holder: HTMLElement) {
    const label = this.question.picture.labels[field.name] ?? nameOf(field);
    const input = inputBelow(label, field, (text) => this.#edit(field.name, text));
    const slot = svg("svg", { class: "slot", viewBox: "-14 -14 28 28" });
    input.element.append(slot);
    holder.append(input.element);
    this.#add({ ...input, field, slot });
  }

  #add(entry: Entry) {
    const { field, control } = entry;
    this.#entries.set(field.name, entry);
    if (control instanceof HTMLInputElement) {
      control.addEventListener("focus", () => {
        this.#lastBox = control;
      });
    }
    control.addEventListener("keydown", (event) => {
      if ((event as KeyboardEvent).key !== "Enter" || event.target !== control) return;
      event.preventDefault(); // Otherwise the same press would click a button that gets the focus.
      this.#after(control)?.focus();
    });
  }

  /** The next box after a control, or else the next button under the picture. */
  #after(control: Element) {
    const all = [...this.element.querySelectorAll<HTMLElement>("input:enabled:not([hidden] *), .row button")];
    return all.find((each) => control.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING);
  }

  #edit(name: string, text: string) {
    this.#answers[name] = text;
    this.#show();
    this.dispatchEvent(new Event("change"));
  }

  /** The fields that the student's own choices call for, and that no switch covers. */
  #inUse() {
    const { fields } = this.question;
    const texts = textsOf(fields, this.#answers);
    const isOff = (name: string) => texts.get(name) === this.#entry(name).field.choices[1][0];
    return fields.filter(
      (field) => isOnTheSheet(field, this.#answers) && (!field.covered_by || isOff(field.covered_by)),
    );
  }

  /** Draw the answers, with no marks. */
  #show() {
    const inUse = new Set(this.#inUse());
    this.#drawing.show(this.#answers);
    for (const { field, element, control, slot, show } of this.#entries.values()) {
      show(this.#answers[field.name] ?? "", !inUse.has(field));
      set(element, { hidden: isOnTheSheet(field, this.#answers) || field.choices.length ? null : "" });
      set(control, { "aria-invalid": null, "data-mark": null });
      slot.replaceChildren();
    }
  }
}

/** The keys for those signs that an answer to these fields may need. */
function signsFor(fields: Field[]) {
  const has = (kind: string) => fields.some(({ syntax }) => syntax.kind === kind);
  if (has("range") || fields.some(({ part }) => part === "alpha")) return "≤≥−∞";
  if (has("number")) return has("switch") ? "≤≥−" : "−";
  return has("tuple") ? "−" : "";
}

/** A tick or a cross. The tick of a carried mark is hollow. */
function badge({ field, right, carried }: Mark, hasRing: boolean) {
  const [kind, said] = carried
    ? ["right carried", "follows from your slip"]
    : right
      ? ["right", "right"]
      : ["wrong", "wrong"];
  const element = svg("g", { class: `verdict ${kind}`, "data-field": field.name, role: "img", "aria-label": said });
  if (hasRing) element.append(svg("circle", { class: "first", r: 14 }));
  element.append(svg("circle", { r: 11 }), svg("path", { d: right ? "M-5 0L-1.5 4L5-4" : "M-4-4L4 4M4-4L-4 4" }));
  return element;
}
