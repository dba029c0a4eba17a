/** The screens of a homework that are only words and buttons, and how one screen gives way to the next. */

import { html, set } from "../../view/player/js/dom";
import { DOUBLE_TAP } from "./parts";

/** @param leave What Escape does. */
export function screen(heading: string, parts: HTMLElement[], leave?: () => void) {
  const page = html("div", { class: "practice screen" }, html("h1", { tabindex: -1 }, heading), ...parts);
  const element = html("div", { class: "ttt" }, page);
  element.addEventListener("keydown", ({ key }) => key === "Escape" && leave?.());
  return element;
}

/** Show a screen or a series. The focus goes to its box or its top: never to a button, which a second Enter would press. */
export function show(host: Element, element: HTMLElement) {
  host.replaceChildren(set(element, { tabindex: -1 }));
  const first = element.querySelector<HTMLElement>(".screen input") ?? element.querySelector("h1");
  (first ?? element).focus({ preventScroll: true });
}

/** Keep the second half of a double tap or a double click from whatever has just come under it. */
export function ignoreSecondTap(element: HTMLElement) {
  element.classList.add("untouchable");
  setTimeout(() => element.classList.remove("untouchable"), DOUBLE_TAP);
}

export function paragraph(kind: string, ...parts: (string | Node)[]) {
  return html("p", { class: kind || null }, ...parts);
}

export function row(...parts: (string | Node)[]) {
  return html("div", { class: "row" }, ...parts);
}
