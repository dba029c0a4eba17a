/** The deck's keys, and the two buttons that do the same for a mouse. */

import { hasModifier } from "../../view/player/js/controls";
import { html } from "../../view/player/js/dom";
import type { Clicker } from "./clicker";
import type { Reveal } from "./reveal";

/** What each key does, whether it was pressed in the deck or passed out by a player. */
export function keys(reveal: Reveal, clicker: Clicker) {
  const turn = (by: number) => {
    const slides = reveal.getSlides();
    const slide = slides[slides.indexOf(reveal.getCurrentSlide()) + by];
    if (slide) reveal.slide(reveal.getIndices(slide).h, reveal.getIndices(slide).v);
  };
  const press = (key: string, held: boolean) => {
    if (key === "PageDown" || key === "ArrowRight" || key === " ") clicker.press(true, held);
    else if (key === "PageUp" || key === "ArrowLeft") clicker.press(false, held);
    else if (key === "ArrowDown" || key === "ArrowUp") clicker.enqueue(() => turn(key === "ArrowDown" ? 1 : -1));
    else if (key === "b" || key === ".") reveal.togglePause();
  };
  const fromClicker = (event: KeyboardEvent) => {
    if (!["PageDown", "PageUp"].includes(event.key) || hasModifier(event)) return;
    event.preventDefault();
    event.stopPropagation();
    press(event.key, event.repeat);
  };
  // reveal.js ignores keys while a text box has the focus, or the screen is black.
  addEventListener("keydown", fromClicker, { capture: true });
  return press;
}

/** The deck's keys in the form that reveal.js takes, which is by their codes. */
export function bindings(press: (key: string, held: boolean) => void) {
  const names = { 33: "PageUp", 34: "PageDown", 37: "ArrowLeft", 38: "ArrowUp", 39: "ArrowRight", 40: "ArrowDown" };
  const actions: Record<string, (event: KeyboardEvent) => void> = {
    32: (event) => press(event.shiftKey ? "PageUp" : "PageDown", event.repeat),
  };
  for (const [code, key] of Object.entries(names)) actions[code] = (event) => press(key, event.repeat);
  return actions;
}

/** Back and forward buttons, for a mouse. */
export function buttons(press: (key: string, held: boolean) => void) {
  const button = (name: string, sign: string, key: string) => {
    const element = html("button", { title: name, "aria-label": name }, sign);
    element.addEventListener("click", () => {
      press(key, false);
      element.blur(); // Otherwise Space would press the button as well as go forward.
    });
    return element;
  };
  return html("nav", { class: "turn" }, button("Back", "◂", "PageUp"), button("Forward", "▸", "PageDown"));
}
