/** What the user has switched in a player, so that the player of the next search can open the same way. */

import type { Player } from "../../view/player/js/player";
import { SearchPanel } from "../../view/player/js/search-panel";

/** The view comes first, since it decides whether the code has room. */
const SWITCHES = ["viewButton", "codeButton"] as const;

export class Habits {
  /** The switches that the user has pressed, as they left them. */
  #wanted: Map<string, string | null> = new Map();
  /** The state of every switch when the current player opened. */
  #opened: Map<string, string | null> = new Map();
  #speed = "";

  /** @param player It is about to be replaced. */
  learn({ panels: all, controls }: Player) {
    const panels = all.filter((panel) => panel instanceof SearchPanel);
    this.#speed = controls.speed.value;
    if (!panels.length) return;
    for (const name of SWITCHES) {
      const pressed = panels[0][name].ariaPressed;
      if (pressed !== this.#opened.get(name)) this.#wanted.set(name, pressed);
    }
  }

  /** @param player It has just been mounted. */
  apply({ panels: all, controls }: Player) {
    const panels = all.filter((panel) => panel instanceof SearchPanel);
    if ([...controls.speed.options].some(({ value }) => value === this.#speed)) controls.speed.value = this.#speed;
    if (!panels.length) return;
    for (const name of SWITCHES) {
      for (const { [name]: button } of panels) {
        if (this.#wanted.has(name) && button.isConnected && button.ariaPressed !== this.#wanted.get(name))
          button.click();
      }
      this.#opened.set(name, panels[0][name].ariaPressed);
    }
  }
}
