/** What every player is: panels over a row of controls. It stands at one position of a slider, steps, and plays. */

import { button, setPressed } from "./controls.js";
import { html } from "./dom.js";
import { textWidth } from "./marks.js";
import { StepControls } from "./step-controls.js";

/** @import { Panel } from "./panel.js" */
/** @import { Caption, Settings } from "./types.js" */

/**
 * The positions of a slider.
 * @typedef {object} Track
 * @property {number} last
 * @property {(position: number) => number} settled The first position that looks like this one.
 * @property {(position: number) => number} after The next position that looks different.
 */

const MANY = 100; // Stops. `ahead` counts no further.

/**
 * A track on which every position looks different.
 * @param {number} last
 * @returns {Track}
 */
export function evenTrack(last) {
  return {
    last,
    settled: (position) => Math.max(0, Math.min(last, Math.round(position))),
    after: (position) => Math.min(last, position + 1),
  };
}

/**
 * A subclass makes its panels, calls `assemble`, and overrides `draw`.
 * It fires "step" whenever its position changes, or the stops that it goes by.
 */
export class Player extends EventTarget {
  position = 0;
  playing = false;
  /** @type {Panel[]} */
  panels = [];
  #timer = 0;
  #observer = new ResizeObserver(() => this.resize());
  /** @type {HTMLElement | null} */
  #stopsButton = null;

  /**
   * @param {string} name What a screen reader calls it.
   * @param {Track} track
   * @param {ArrayBuffer} stops A byte for each position: 1 if it is a key step, or one that the lecturer chose.
   * @param {Settings} settings
   */
  constructor(name, track, stops, settings) {
    super();
    this.track = track;
    this.stops = new Uint8Array(stops);
    this.settings = settings;
    /** Whether it goes from stop to stop, and passes over the other positions. */
    this.skipping = settings.steps !== "all";
    this.element = html("div", { class: "ttt", tabindex: 0, role: "group", "aria-label": name });
    this.element.dataset.lmSuppressShortcuts = ""; // This keeps JupyterLab's own shortcuts away from the keys.
    this.controls = new StepControls(this);
    this.element.addEventListener("keydown", (event) => this.controls.press(event));
  }

  /**
   * Put the player together, and go to its first position.
   * @param {object} parts
   * @param {string} parts.kind Its CSS class.
   * @param {Panel[]} parts.panels
   * @param {HTMLElement} [parts.chart] It stands between the panels and the controls.
   * @param {Record<string, () => unknown>} [parts.keys] Its further keys, in lower case.
   * @param {HTMLElement[]} [parts.leaps] Its further ways to go forward. A phone has no room for them.
   * @param {HTMLElement[]} [parts.buttons] Its other buttons.
   * @param {string} [parts.stopsName] What its key steps are called.
   */
  assemble({ kind, panels, chart, keys = {}, leaps = [], buttons = [], stopsName = "" }) {
    const { note, steps, captions, start } = this.settings;
    this.panels = panels;
    const ownCaptions = Object.values(captions).flat();
    const longest = ownCaptions.reduce((most, text) => Math.max(most, textWidth(text ?? "", 1)), 0);
    for (const panel of panels) panel.longestCaption = longest;
    this.controls.add(keys, leaps, buttons);
    if (this.stops.length) {
      const toggle = () => this.skip(!this.skipping);
      this.#stopsButton = button(steps === "chosen" ? "Chosen steps" : stopsName, toggle, { key: "K" });
      this.controls.add({ k: toggle }, [], [this.#stopsButton]);
    }
    const row = html("div", { class: "panels" }, ...panels.map((panel) => panel.element));
    this.element.append(html("div", { class: `player ${kind}` }, row, chart ?? "", this.controls.element));
    if (note) row.before(html("p", { class: "note" }, note));
    this.#observer.observe(row);
    this.seek(start);
  }

  /**
   * Put the player in a page, and size it at once.
   * @param {Element | ShadowRoot} host
   */
  mount(host) {
    host.append(this.element);
    this.resize();
  }

  dispose() {
    this.pause();
    for (const panel of this.panels) panel.stop();
    this.#observer.disconnect();
    this.element.remove();
  }

  resize() {
    if (!this.element.clientWidth) return;
    for (const panel of this.panels) panel.reshape();
    for (const panel of this.panels) panel.resize();
    this.draw(null);
  }

  /**
   * Draw the current position.
   * @param {number | null} _from The stop before, if it has just stepped forward from there.
   */
  draw(_from) {}

  /**
   * The lecturer's caption for the current position, if there is one.
   * @param {number} side Which panel it is for.
   * @returns {Caption | null}
   */
  ownCaption(side) {
    const text = this.settings.captions[this.position]?.[side] ?? null;
    return text === null ? null : { heading: "", text };
  }

  /**
   * Go to a position, without pausing.
   * @param {number} position
   * @param {boolean} stepped Whether it is a step forward, which may be animated.
   */
  seek(position, stepped = false) {
    const before = this.position;
    this.position = this.track.settled(position);
    this.draw(stepped && this.position > before ? before : null);
    this.controls.show();
    if (this.#stopsButton) setPressed(this.#stopsButton, this.skipping);
    if (this.position !== before) this.dispatchEvent(new Event("step"));
  }

  /**
   * Go somewhere at the user's wish, and stay there.
   * @param {number} position
   * @param {boolean} stepped
   */
  jump(position, stepped = false) {
    this.pause();
    this.seek(position, stepped);
  }

  /** @param {boolean} skipping Whether to go from stop to stop from now on. */
  skip(skipping) {
    if (skipping === this.skipping || !this.stops.includes(1)) return;
    this.skipping = skipping;
    this.seek(this.position);
    this.dispatchEvent(new Event("step"));
  }

  get first() {
    return this.skipping ? this.stops.indexOf(1) : 0;
  }

  get last() {
    return this.skipping ? this.stops.lastIndexOf(1) : this.track.last;
  }

  /** The next stop, or this position if there is none. */
  following(position = this.position) {
    const after = this.track.after(position);
    return this.skipping ? Math.max(position, this.stops.indexOf(1, after)) : after;
  }

  /** The stop before, or this position if there is none. */
  preceding(position = this.position) {
    const before = this.skipping && position ? this.stops.lastIndexOf(1, position - 1) : position - 1;
    return before < 0 ? position : before;
  }

  /** How many presses are left, as far as `MANY`. */
  ahead() {
    if (!this.skipping) return Math.min(MANY, this.track.last - this.position);
    let [stops, at] = [0, this.stops.indexOf(1, this.position + 1)];
    for (; at >= 0 && stops < MANY; stops++) at = this.stops.indexOf(1, at + 1);
    return stops;
  }

  next() {
    this.jump(this.following(), true);
  }

  previous() {
    this.jump(this.preceding());
  }

  togglePlay() {
    if (this.playing) return this.pause();
    if (!this.ahead()) this.seek(this.first);
    this.playing = true;
    this.controls.show();
    let then = performance.now();
    let owed = 0.6; // The steps that are due. The first comes a little early.
    /** @param {number} now */
    const tick = (now) => {
      const speed = Number(this.controls.speed.value);
      // Cap the elapsed time, so that playback does not jump ahead after the tab has been hidden.
      owed += (Math.max(0, Math.min(250, now - then)) / 1000) * speed;
      then = now;
      if (owed >= 1) this.seek(this.#stopsOn(Math.floor(owed)), speed <= 2);
      owed %= 1;
      if (this.ahead()) this.#timer = requestAnimationFrame(tick);
      else this.pause();
    };
    this.#timer = requestAnimationFrame(tick);
  }

  /** @param {number} count How many stops to go on by. */
  #stopsOn(count) {
    let position = this.following();
    if (!this.skipping) return Math.max(position, this.position + count);
    for (let n = 1; n < count; n++) position = Math.max(position, this.stops.indexOf(1, position + 1));
    return position;
  }

  pause() {
    if (!this.playing) return;
    cancelAnimationFrame(this.#timer);
    this.playing = false;
    this.controls.show();
  }
}
