/** What the user has switched in a player, so that the player of the next search can open the same way. */

/** @import { Controls } from "../../view/player/js/controls.js" */
/** @import { Panel } from "../../view/player/js/panel.js" */
/** @typedef {{controls: Controls, panels?: Panel[]}} Player */

/** The view comes first, since it decides whether the code has room. */
const SWITCHES = /** @type {const} */ (["viewButton", "codeButton"]);

export class Habits {
  /** @type {Map<string, string | null>} The switches that the user has pressed, as they left them. */
  #wanted = new Map();
  /** @type {Map<string, string | null>} The state of every switch when the current player opened. */
  #opened = new Map();
  #speed = "";

  /** @param {Player} player It is about to be replaced. */
  learn({ panels, controls }) {
    this.#speed = controls.speed.value;
    if (!panels) return;
    for (const name of SWITCHES) {
      const pressed = panels[0][name].ariaPressed;
      if (pressed !== this.#opened.get(name)) this.#wanted.set(name, pressed);
    }
  }

  /** @param {Player} player It has just been mounted. */
  apply({ panels, controls }) {
    if ([...controls.speed.options].some(({ value }) => value === this.#speed)) controls.speed.value = this.#speed;
    if (!panels) return;
    for (const name of SWITCHES) {
      for (const { [name]: button } of panels) {
        if (this.#wanted.has(name) && button.isConnected && button.ariaPressed !== this.#wanted.get(name))
          button.click();
      }
      this.#opened.set(name, panels[0][name].ariaPressed);
    }
  }
}
