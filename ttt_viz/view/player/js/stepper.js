/** What every player does: stand at one position of a slider, go from stop to stop, and play. */

import { html } from "./dom.js";

/** @import { Controls } from "./controls.js" */

/**
 * @typedef {object} Positions
 * @property {number} last
 * @property {(position: number) => number} settled The first position that looks like this one.
 * @property {(position: number) => number} after The next that does not.
 */

const MANY = 100; // Stops. Nobody asks how many more than this there are.

/**
 * It fires "step" whenever its position changes, or the stops that it goes by.
 * @template {Positions} T
 */
export class Stepper extends EventTarget {
  position = 0;
  playing = false;
  /** Whether it goes by `stops`, and passes over the other positions. */
  skipping = false;
  /** @type {Controls | null} */
  controls = null;
  #timer = 0;

  /**
   * @param {T} track
   * @param {string} name
   * @param {Uint8Array} stops For each position, 1 if it is a stop.
   */
  constructor(track, name, stops = new Uint8Array()) {
    super();
    this.track = track;
    this.stops = stops;
    // The attribute keeps JupyterLab's own shortcuts away from these keys.
    const attributes = {
      class: "ttt",
      tabindex: 0,
      role: "group",
      "aria-label": name,
      "data-lm-suppress-shortcuts": "",
    };
    this.element = html("div", attributes);
    this.element.addEventListener("keydown", (event) => this.controls?.press(event));
  }

  /**
   * Draw the current position.
   * @param {number | null} _from The stop before, if it has just stepped forward from there.
   */
  draw(_from) {}

  /**
   * @param {number} position
   * @param {boolean} stepped
   */
  seek(position, stepped = false) {
    const before = this.position;
    this.position = this.track.settled(position);
    this.draw(stepped && this.position > before ? before : null);
    this.controls?.show();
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

  /** @param {boolean} skipping */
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
    this.controls?.show();
    let [then, owed] = [performance.now(), 0.6];
    /** @param {number} now */
    const tick = (now) => {
      const speed = Number(this.controls?.speed.value);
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

  /** @param {number} count */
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
    this.controls?.show();
  }

  toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) this.element.requestFullscreen().then(() => this.element.focus());
  }
}
