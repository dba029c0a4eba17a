/** What the playground's tabs share. Each shows one piece of stored work in its controls and its frame. */

import { html } from "../../../../view/player/js/dom";
import type { Host, Output } from "../host";
import { without } from "./links";
import { type Fields, Slot, type Work } from "./storage";

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
/** The fields of a link to what a tab shows, or why there is no link just now. */
export type Offer = { fields: Fields } | { refusal: string };

const LONGEST_LABEL = 40; // Characters of a version's name in the menu.
const FORGET = "forget"; // The value of that menu's last choice.

export const byId = <Kind = HTMLElement>(id: string) => document.getElementById(id) as Kind;

/** Whether a control can be set to a value. */
export function offers(control: Control, value: string | undefined): value is string {
  if (!("options" in control)) return value !== undefined;
  return [...control.options].some((option) => option.value === value);
}

/** It fires "change" when its work, or the link to it, may have changed. */
export abstract class Tab extends EventTarget implements Work {
  slot!: Slot;
  hasUndo = false;
  /** Whether the work came with a link, and so is not the student's own. */
  isFromLink = false;
  /** Whether the controls and the frame have still to show the slot. */
  #isStale = true;
  #earlier: Fields[] = [];
  panel;
  /** The controls that stand for a field, by its name. */
  controls;
  menuOfEarlier;

  constructor(
    public host: Host,
    public output: Output,
  ) {
    super();
    this.panel = output.element.closest("section") as HTMLElement;
    this.controls = new Map([...this.panel.querySelectorAll<Control>("[name]")].map((each) => [each.name, each]));
    this.menuOfEarlier = this.panel.querySelector(".earlier select") as HTMLSelectElement;
    this.menuOfEarlier.addEventListener("change", () => this.#chooseEarlier());
  }

  abstract essence(fields: Fields): string;

  /** Show the slot's fields. */
  abstract show(): void;

  /** Words by which to know a version. */
  label(fields: Fields) {
    return this.essence(fields);
  }

  /** A tab that has no links gives null. */
  offer(): Offer | null {
    return null;
  }

  /** Turn to the work that is stored under a name. */
  use(name: string, initial: Fields) {
    this.slot = new Slot(name, initial, this);
    this.#isStale = true;
  }

  catchUp() {
    if (this.slot.catchUp()) this.#isStale = true;
  }

  /** Bring what is on show up to date. Only the tab that is open needs this. */
  refresh() {
    this.catchUp();
    if (this.#isStale) this.show();
    this.#isStale = false;
    this.#listEarlier();
  }

  save(fields: Fields) {
    this.slot.save(fields);
    this.announce();
  }

  /** Show other work, and set the present work aside. */
  replace(fields: Fields) {
    this.slot.replace(fields);
    this.#isStale = true;
    this.announce();
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }

  /** The value of each control. */
  values(): Fields {
    return Object.fromEntries([...this.controls].map(([name, { value }]) => [name, value]));
  }

  /** Set each control to its field, or else as the page came. */
  fill(fields: Fields) {
    for (const [name, control] of this.controls) {
      const usual = "options" in control ? control.options[0].value : control.defaultValue;
      const value = offers(control, fields[name]) ? fields[name] : usual;
      if (control.value !== value) control.value = value; // Assigning moves the caret.
    }
  }

  #listEarlier() {
    const versions = this.slot.earlier;
    if (JSON.stringify(versions) === JSON.stringify(this.#earlier)) return; // The menu may be open.
    this.#earlier = versions;
    const choices = versions.map((version, index) => {
      const time = new Date(Number(version.time)).toLocaleTimeString([], { timeStyle: "short" });
      const words = this.label(version).replace(/\s+/g, " ").slice(0, LONGEST_LABEL);
      return html("option", { value: index }, `${time} · ${words}`);
    });
    const [first, last] = [
      html("option", { value: "" }, "Bring back…"),
      html("option", { value: FORGET }, "Forget these"),
    ];
    this.menuOfEarlier.replaceChildren(first, ...choices, last);
    (this.menuOfEarlier.parentElement as HTMLElement).hidden = !versions.length;
  }

  #chooseEarlier() {
    const { value } = this.menuOfEarlier;
    this.slot.hasClashed = false;
    if (value && value !== FORGET) return this.bringBack(without(this.#earlier[Number(value)], ["time"]));
    // On some systems an arrow key is enough to choose from a menu.
    if (value && confirm("Forget the earlier versions for good?")) this.slot.forgetEarlier();
    this.menuOfEarlier.value = "";
    this.announce();
  }

  bringBack(version: Fields) {
    this.replace(version);
  }
}
