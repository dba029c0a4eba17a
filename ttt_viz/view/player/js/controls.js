/** The row of buttons under the picture, and the keys that do the same. */

import { button, grouped, html, set, write } from "./dom.js";

/** @import { Positions, Stepper } from "./stepper.js" */

const SPEEDS = [0.5, 1, 2, 4, 10, 100, 1000, 10000, 100000]; // Steps a second.

export class Controls {
  /**
   * @param {Stepper<Positions>} player
   * @param {Record<string, () => unknown>} keys Those that only this kind of player has, in lower case.
   * @param {HTMLElement[]} leaps Its further buttons that go forward. A phone has no room for them.
   * @param {HTMLElement[]} others
   */
  constructor(player, keys = {}, leaps = [], others = []) {
    this.player = player;
    const { last } = player.track;
    /** @type {Record<string, (() => unknown) | undefined>} */
    this.keys = {
      arrowright: () => player.next(),
      arrowleft: () => player.previous(),
      pagedown: () => player.next(),
      pageup: () => player.previous(),
      home: () => player.jump(player.first),
      end: () => player.jump(player.last),
      " ": () => player.togglePlay(),
      f: () => player.toggleFullScreen(),
      ...keys,
    };
    this.slider = html("input", { type: "range", min: 0, max: last, value: 0, "aria-label": "Step" });
    this.slider.addEventListener("input", () => player.jump(this.slider.valueAsNumber));
    this.readout = html("span", { class: "readout", style: `min-width:${2 * grouped(last).length + 2}ch` });
    this.play = set(
      button("Play", () => player.togglePlay(), { key: "Space" }),
      { class: "primary play" },
    );
    const speeds = SPEEDS.filter((speed) => speed <= Math.max(10, last / 4));
    this.speed = html("select", { "aria-label": "Speed", title: "Steps a second" });
    this.speed.append(
      ...speeds.map((speed) => html("option", { value: speed }, `${speed < 1000 ? speed : `${speed / 1000}k`}×`)),
    );
    this.speed.value = "1";
    this.backward = [
      button("First step", () => player.jump(player.first), { icon: "first", key: "Home" }),
      button("Previous step", () => player.previous(), { icon: "previous", key: "←" }),
    ];
    this.forward = [
      button("Next step", () => player.next(), { icon: "next", key: "→" }),
      button("Last step", () => player.jump(player.last), { icon: "last", key: "End" }),
    ];
    this.leaps = leaps.map((leap) => set(leap, { class: "leap" }));
    const scrubber = html("span", { class: "scrubber" }, this.slider, this.readout);
    this.element = html("div", { class: "controls" }, ...this.backward, this.play, ...this.forward, ...leaps);
    this.element.append(...others, scrubber, this.speed);
    if (document.fullscreenEnabled) {
      this.element.append(button("Full screen", () => player.toggleFullScreen(), { icon: "fullscreen", key: "F" }));
    }
  }

  show() {
    const { position, playing, track, first, last } = this.player;
    set(this.slider, { max: track.last });
    this.slider.value = String(position);
    this.slider.style.setProperty("--done", `${(100 * position) / Math.max(1, track.last)}%`);
    write(this.readout, `${grouped(position)} / ${grouped(track.last)}`);
    write(this.play, playing ? "Pause" : "Play");
    // Not `disabled`, which would take the focus, and with it the keys, away from the player.
    for (const element of this.backward) set(element, { "aria-disabled": String(position <= first) });
    for (const element of this.forward) set(element, { "aria-disabled": String(position >= last) });
    for (const element of this.leaps) set(element, { "aria-disabled": String(position === track.last) });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const [target] = event.composedPath();
    const native = target instanceof HTMLSelectElement || (target instanceof HTMLButtonElement && event.key === " ");
    const action = this.keys[event.key.toLowerCase()];
    if (!action || native || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
}
