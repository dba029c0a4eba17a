/** The buttons and menus of every player, exercise and widget. css/controls.css gives them their look. */

import { html, set, svg } from "./dom";

// Icons are drawn, because common fonts lack the media glyphs.
const ICONS: Record<string, string> = {
  first: "M4 3v10M13 3 7 8l6 5z",
  previous: "M11 3 5 8l6 5z",
  next: "M5 3l6 5-6 5z",
  last: "M12 3v10M3 3l6 5-6 5z",
  close: "M4 4l8 8M12 4l-8 8",
  more: "M3 8h.1M8 8h.1M13 8h.1",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M11 6.8a4.2 4.2 0 1 1-8.4 0a4.2 4.2 0 0 1 8.4 0M10 10l3.8 3.8",
  undo: "M6 2.5 2.5 6 6 9.5M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "M10 2.5 13.5 6 10 9.5M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  fullscreen: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
};

function drawIcon(name: string) {
  return svg("svg", { viewBox: "0 0 16 16", class: `icon ${name}` }, svg("path", { d: ICONS[name] }));
}

/**
 * A button that shows its name, or an icon with the name as its label.
 * @param options `key` is for the tooltip, and `kind` is a CSS class.
 */
export function button(
  name: string,
  action: () => void,
  { icon, key, kind }: { icon?: string; key?: string; kind?: string } = {},
) {
  const face = icon ? drawIcon(icon) : name;
  const title = key ? `${name} (${key})` : icon && name;
  const element = html("button", { type: "button", class: kind, "aria-label": icon && name, title }, face);
  element.addEventListener("click", action);
  return element;
}

/**
 * Enable or disable a button. Unlike `disabled`, aria-disabled lets it keep the focus, and so the keys go on working.
 */
export function enable(control: Element, enabled: boolean) {
  set(control, { "aria-disabled": enabled ? null : "true" });
}

/** Show a button as a switch that is on or off. */
export function setPressed(control: Element, pressed: boolean) {
  set(control, { "aria-pressed": String(pressed) });
}

/** @param element What is to fill the screen, if nothing does yet. */
export function toggleFullScreen(element: HTMLElement) {
  // A widget that holds a player, and is marked so, fills the screen with all its controls.
  const root = element.getRootNode();
  const whole = (root instanceof ShadowRoot && root.host.closest("[data-fills-screen]")) || element;
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) whole.requestFullscreen().then(() => element.focus());
}

/** A button that makes an element fill the screen. It is hidden where the browser does not allow that. */
export function fullScreenButton(element: HTMLElement, key?: string) {
  const control = button("Full screen", () => toggleFullScreen(element), { icon: "fullscreen", key });
  control.hidden = !document.fullscreenEnabled;
  return control;
}

/**
 * A button that shows and hides a list of other controls.
 * @param around The list closes at a click anywhere in this element, except on one of the list's own menus.
 */
export function dropDown(name: string, list: HTMLElement, around: HTMLElement) {
  const opener = html("summary", { "aria-label": name, title: name }, drawIcon("more"));
  const element = html("details", { class: "drop-down" }, opener, list);
  const close = () => {
    if (list.matches(":focus-within")) around.focus();
    element.open = false;
  };
  around.addEventListener("click", ({ target }) => (target as Element).closest("summary, .menu label") || close());
  around.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  return element;
}

/** A control, after its name. */
export function labelled(name: string, control: HTMLElement) {
  return html("label", { class: "field" }, html("span", {}, name), set(control, { "aria-label": name }));
}

/** A drop-down menu. `element` has its name written before it, and `select` is the menu alone. */
export class Menu {
  select = html("select");
  element;

  constructor(name: string, choose: (index: number) => void) {
    this.select.addEventListener("change", () => choose(this.select.selectedIndex));
    this.element = labelled(name, this.select);
  }

  show({ options, chosen }: { options: string[]; chosen: number }, enabled = true) {
    const shown = [...this.select.options].map((option) => option.textContent);
    if (options.join("\n") !== shown.join("\n")) {
      this.select.replaceChildren(...options.map((words) => html("option", {}, words)));
    }
    // Assigning even the same index would disturb a menu that is open.
    if (this.select.selectedIndex !== chosen) this.select.selectedIndex = chosen;
    this.select.disabled = !enabled || options.length < 2;
  }
}

/** Whether a key was pressed with Ctrl, Alt or ⌘, and so is meant for the browser. */
export function hasModifier(event: KeyboardEvent) {
  return event.ctrlKey || event.metaKey || event.altKey;
}
