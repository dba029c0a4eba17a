/** The control for each kind of field, in the picture or under it. It shows a text, and reports edits. */

import { button, setPressed } from "../../view/player/js/controls";
import { html, set, svg } from "../../view/player/js/dom";
import { textWidth } from "../../view/player/js/marks";
import type { Box } from "../../view/player/js/types";
import { numberBox } from "./parts";
import type { Field, Place } from "./types";

export interface Input {
  element: HTMLElement | SVGElement;
  /** What takes the focus, and has the attributes of a mark. */
  control: HTMLElement | SVGElement;
  /** @param isCovered Whether a switch has put the field out of use. */
  show(text: string, isCovered: boolean): void;
}

type Edit = (text: string) => void;

export function rectangle([left, top, right, bottom]: Box) {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** A field in the picture. */
export function inputAt(place: Place, field: Field, edit: Edit) {
  return field.syntax.kind === "switch" ? switchAt(place, field, edit) : boxAt(place, field, edit);
}

/** A field under the picture. */
export function inputBelow(label: string, field: Field, edit: Edit): Input {
  if (field.choices.length) return choice(label, field, edit);
  const box = set(boxFor(field, edit), { maxlength: 60 });
  return { element: html("label", { class: "group" }, html("span", {}, label), box), control: box, show: filler(box) };
}

export function nameOf({ about }: Field) {
  return about.replace(/^the/, "The");
}

function boxFor(field: Field, edit: Edit) {
  const box = set(numberBox(nameOf(field)), { [`data-${field.syntax.kind}`]: "" });
  box.addEventListener("input", () => edit(box.value.trim()));
  return box;
}

/** The `show` of a box. It leaves the spaces that are being typed. */
function filler(box: HTMLInputElement) {
  return (text: string, isCovered: boolean) => {
    if (box.value.trim() !== text) box.value = text;
    box.disabled = isCovered;
  };
}

function boxAt({ target, frame = target, size = 0, label }: Place, field: Field, edit: Edit): Input {
  const [box, drawn] = [boxFor(field, edit), rectangle(frame)];
  set(box, { class: field.part, placeholder: label ? null : "?" });
  box.style.padding = `${frame[1] - target[1]}px 0 ${target[3] - frame[3]}px`;
  const element = svg("g", { class: label ? "field bound" : "field" }, svg("rect", { ...drawn, rx: 6 }));
  element.append(svg("foreignObject", rectangle(target), box));
  if (label) {
    const letter = { class: `letter ${field.part}`, x: drawn.x - 3, y: drawn.y + drawn.height / 2 };
    element.append(svg("text", letter, label));
  }
  const show = (text: string, isCovered: boolean) => {
    filler(box)(text, isCovered);
    box.style.fontSize = `${Math.min(size, drawn.width / Math.max(1, textWidth(text, 1)))}px`;
    element.classList.toggle("covered", isCovered);
  };
  return { element, control: box, show };
}

function switchAt({ target, frame, line, label }: Place, field: Field, edit: Edit): Input {
  const element = svg("g", { class: "switch", role: "checkbox", "aria-label": label });
  if (line) element.append(svg("path", { class: "reach", d: `M${line[0]}L${line[1]}` }));
  element.append(svg("rect", { class: "target", ...rectangle(target) }));
  if (frame) {
    const { x, y, width, height } = rectangle(frame);
    const tick = `M${x + 0.22 * width} ${y + 0.55 * height}l${0.2 * width} ${0.2 * height}l${0.36 * width} ${-0.48 * height}`;
    element.append(
      svg("rect", { class: "square", x, y, width, height, rx: 3 }),
      svg("path", { class: "tick", d: tick }),
    );
  }
  const toggle = () => {
    if (element.ariaDisabled !== "true") edit(element.ariaChecked === "true" ? "" : field.choices[0][0]);
  };
  element.addEventListener("click", toggle);
  element.addEventListener("keydown", (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    toggle();
  });
  const show = (text: string, isCovered: boolean) => {
    const isOn = Boolean(text) || isCovered;
    set(element, { "aria-checked": String(isOn), "aria-disabled": String(isCovered), tabindex: isCovered ? -1 : 0 });
  };
  return { element, control: element, show };
}

/** A button for each answer. A switch has just the one that turns it on. */
function choice(label: string, field: Field, edit: Edit): Input {
  const choices = field.syntax.kind === "switch" ? field.choices.slice(0, 1) : field.choices;
  const buttons: HTMLElement[] = choices.map(([answer, name], i) =>
    button(name, () => edit(buttons[i].ariaPressed === "true" ? "" : answer)),
  );
  const element = html("span", { class: "group", role: "group", "aria-label": label }, label, ...buttons);
  const show = (text: string) => {
    for (const [i, [answer]] of choices.entries()) setPressed(buttons[i], answer === text);
  };
  return { element, control: element, show };
}
