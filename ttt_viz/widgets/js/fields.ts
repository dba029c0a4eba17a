/** The frame of play and explore, and a row of numbers. Controls are made once and updated, so focus stays put. */

import { labelled } from "../../view/player/js/controls";
import { html, set } from "../../view/player/js/dom";
import { Connection } from "./connection";
import type { Model } from "./model";

/** Put a widget's body in a shadow root, which keeps its styles and the notebook's apart. */
export function mount({ model, el }: { model: Model; el: HTMLElement }, css: string, name: string, body: HTMLElement) {
  const host = html("div", { class: "ttt-widget" });
  // The attribute keeps JupyterLab's own shortcuts away from the keys. From outside, only the host can be seen.
  set(host, { "data-lm-suppress-shortcuts": "" });
  const connection = new Connection(model, body);
  const frame = html("div", { class: "ttt live", role: "group", "aria-label": name }, body, connection.element);
  // In a page of its own, the keys that it has no use for go on to the deck.
  frame.addEventListener("keydown", (event) => el.matches("body > #host") || event.stopPropagation());
  host.attachShadow({ mode: "open" }).append(html("style", {}, css), frame);
  el.append(host);
  return connection;
}

/** Named numbers to type or to step through. A box whose number is null is empty. With none, it is hidden. */
export class NumberRow {
  #inputs: Map<string, HTMLInputElement> = new Map();
  element = html("div", { class: "row weights" });

  constructor(
    public heading: string,
    public change: (name: string, value: string) => void,
  ) {}

  /** @param overwrites If not, the one with the focus stays as it was typed. */
  show(numbers: [string, number | null][], overwrites: boolean) {
    if (numbers.map(([name]) => name).join() !== [...this.#inputs.keys()].join()) {
      this.#inputs = new Map(numbers.map(([name, value]) => [name, this.#input(name, value)]));
      const fields = [...this.#inputs].map(([name, input]) => labelled(name, input));
      this.element.replaceChildren(html("span", {}, this.heading), ...fields);
    }
    this.element.hidden = !numbers.length;
    for (const [name, value] of numbers) {
      const input = this.#inputs.get(name);
      const text = String(value ?? "");
      if (input && input.value !== text && (overwrites || !input.matches(":focus"))) input.value = text;
    }
  }

  /** @param value Its size decides how far the arrows step. */
  #input(name: string, value: number | null) {
    const step = value ? Math.min(1, 10 ** Math.floor(Math.log10(Math.abs(value)))) : 1;
    const input = html("input", { type: "number", step, placeholder: "?" });
    input.addEventListener("input", () => input.validity.badInput || this.change(name, input.value));
    return input;
  }
}
