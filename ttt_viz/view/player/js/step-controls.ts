/** The row of buttons under the picture, and the keys that do the same. */

import { button, dropDown, enable, fullScreenButton, hasModifier, labelled, toggleFullScreen } from "./controls";
import { grouped, html, set, write } from "./dom";
import type { Player } from "./player";

const SPEEDS = [0.5, 1, 2, 4, 10, 100, 1000, 10000, 100000]; // Steps a second.

export class StepControls {
  #choseSpeed = false;
  keys: Record<string, (() => unknown) | undefined>;
  slider;
  readout;
  play;
  speed = html("select", { title: "Steps a second" });
  /** The menu of the controls that are rarely needed. */
  rare = html("div", { class: "menu" });
  backward;
  forward;
  /** The slider and all that follows it. Where room is short, they go to a line of their own together. */
  scrubber;
  element;

  constructor(public player: Player) {
    const { last } = player.track;
    this.keys = {
      arrowright: () => player.next(),
      arrowleft: () => player.previous(),
      pagedown: () => player.next(),
      pageup: () => player.previous(),
      home: () => player.jump(player.first),
      end: () => player.jump(player.last),
      " ": () => player.togglePlay(),
      f: () => toggleFullScreen(player.element),
    };
    this.slider = html("input", { type: "range", min: 0, max: last, value: 0, "aria-label": "Step" });
    this.slider.addEventListener("input", () => player.jump(this.slider.valueAsNumber));
    this.readout = html("span", { class: "readout", style: `min-width:${2 * grouped(last).length + 2}ch` });
    this.play = button("Play", () => player.togglePlay(), { key: "Space", kind: "primary play" });
    const speeds = SPEEDS.filter((speed) => speed <= Math.max(10, last / 4));
    this.speed.append(
      ...speeds.map((speed) => html("option", { value: speed }, `${speed < 1000 ? speed : `${speed / 1000}k`}×`)),
    );
    this.speed.value = "1";
    this.speed.addEventListener("change", () => {
      this.#choseSpeed = true;
    });
    this.backward = [
      button("First step", () => player.jump(player.first), { icon: "first", key: "Home" }),
      button("Previous step", () => player.previous(), { icon: "previous", key: "←" }),
    ];
    this.forward = [
      button("Next step", () => player.next(), { icon: "next", key: "→" }),
      button("Last step", () => player.jump(player.last), { icon: "last", key: "End" }),
    ];
    this.rare.append(labelled("Speed", this.speed));
    const [more, fullScreen] = [dropDown("More", this.rare, player.element), fullScreenButton(player.element, "F")];
    this.scrubber = html("span", { class: "scrubber" }, this.slider, this.readout, more, fullScreen);
    this.element = html("div", { class: "controls" }, ...this.backward, this.play, ...this.forward, this.scrubber);
  }

  /** Add what only one kind of player has. See `Player.assemble`. */
  add(keys: Record<string, () => unknown>, buttons: HTMLElement[], rare: HTMLElement[]) {
    Object.assign(this.keys, keys);
    this.scrubber.before(...buttons);
    this.rare.lastElementChild?.before(...rare);
  }

  /** Play at about this many steps a second, unless the user has chosen a speed. */
  suggestSpeed(wanted: number) {
    const speeds = [...this.speed.options].map(({ value }) => Number(value));
    if (!this.#choseSpeed) this.speed.value = String(speeds.findLast((speed) => speed <= Math.max(1, wanted * 1.9)));
  }

  show() {
    const { position, playing, track, first, last } = this.player;
    set(this.slider, { max: track.last });
    this.slider.value = String(position);
    this.slider.style.setProperty("--done", `${(100 * position) / Math.max(1, track.last)}%`);
    write(this.readout, `${grouped(position)} / ${grouped(track.last)}`);
    write(this.play, playing ? "Pause" : "Play");
    for (const control of this.backward) enable(control, position > first);
    for (const control of this.forward) enable(control, position < last);
  }

  press(event: KeyboardEvent) {
    const [target] = event.composedPath();
    const isPressed = target instanceof Element && target.matches("button, summary") && event.key === " ";
    const targetUsesKey = isPressed || (target instanceof HTMLSelectElement && !/^Arrow(Left|Right)$/.test(event.key));
    const action = this.keys[event.key.toLowerCase()];
    if (!action || targetUsesKey || hasModifier(event)) return;
    action();
    if (event.key === "Escape") return; // Whatever holds the player may have a use for it too.
    event.preventDefault();
    event.stopPropagation();
  }
}
