/** What every player is: panels over a row of controls. It stands at one position of a slider, steps, and plays. */

import { button, setPressed } from "./controls";
import { html } from "./dom";
import { textWidth } from "./marks";
import type { Panel } from "./panel";
import { StepControls } from "./step-controls";
import type { Caption, Settings } from "./types";

/** The positions of a slider. */
interface Track {
  last: number;
  /** The first position that looks like this one. */
  settled: (position: number) => number;
  /** The next position that looks different. */
  after: (position: number) => number;
}

/** What one kind of player is made of. */
interface Parts {
  /** Its CSS class. */
  kind: string;
  panels: Panel[];
  /** It stands between the panels and the controls. */
  chart?: HTMLElement;
  /** Its further keys, in lower case. */
  keys?: Record<string, () => unknown>;
  /** Its other controls: those that are always in sight, and those that go in the menu. */
  buttons?: HTMLElement[];
  rare?: HTMLElement[];
  /** What its key steps are called. */
  stopsName?: string;
}

const MANY = 100; // Stops. `ahead` counts no further.

/** A track on which every position looks different. */
export function evenTrack(last: number): Track {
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
  panels: Panel[] = [];
  #timer = 0;
  #observer = new ResizeObserver(() => this.resize());
  #stopsButton: HTMLElement | null = null;
  stops;
  /** Whether it goes from stop to stop, and passes over the other positions. */
  skipping;
  element;
  controls;

  /**
   * @param name What a screen reader calls it.
   * @param stops A bit for each position, from the lowest up: 1 if it is a key step, or one that the lecturer chose.
   */
  constructor(
    name: string,
    public track: Track,
    stops: ArrayBuffer,
    public settings: Settings,
  ) {
    super();
    const bytes = new Uint8Array(stops);
    this.stops = new Uint8Array(8 * bytes.length).map((_, at) => (bytes[at >> 3] >> (at % 8)) & 1);
    this.skipping = settings.steps !== "all";
    this.element = html("div", { class: "ttt", tabindex: 0, role: "group", "aria-label": name });
    this.element.dataset.lmSuppressShortcuts = ""; // This keeps JupyterLab's own shortcuts away from the keys.
    this.controls = new StepControls(this);
    this.element.addEventListener("keydown", (event) => this.controls.press(event));
  }

  /** Put the player together, and go to its first position. */
  assemble({ kind, panels, chart, keys = {}, buttons = [], rare = [], stopsName = "" }: Parts) {
    const { note, steps, captions, start } = this.settings;
    this.panels = panels;
    const ownCaptions = Object.values(captions).flat();
    const longest = ownCaptions.reduce((most, text) => Math.max(most, textWidth(text ?? "", 1)), 0);
    for (const panel of panels) panel.longestCaption = longest;
    this.controls.add(keys, buttons, rare);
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

  /** Put the player in a page, and size it at once. */
  mount(host: Element | ShadowRoot) {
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
   * @param _from The stop before, if it has just stepped forward from there.
   */
  draw(_from: number | null) {}

  /**
   * The lecturer's caption for the current position, if there is one.
   * @param side Which panel it is for.
   */
  ownCaption(side: number): Caption | null {
    const text = this.settings.captions[this.position]?.[side] ?? null;
    return text === null ? null : { heading: "", text };
  }

  /**
   * Go to a position, without pausing.
   * @param stepped Whether it is a step forward, which may be animated.
   */
  seek(position: number, stepped = false) {
    const before = this.position;
    this.position = this.track.settled(position);
    this.draw(stepped && this.position > before ? before : null);
    this.controls.show();
    if (this.#stopsButton) setPressed(this.#stopsButton, this.skipping);
    if (this.position !== before) this.dispatchEvent(new Event("step"));
  }

  /** Go somewhere at the user's wish, and stay there. */
  jump(position: number, stepped = false) {
    this.pause();
    this.seek(position, stepped);
  }

  /** @param skipping Whether to go from stop to stop from now on. */
  skip(skipping: boolean) {
    if (skipping === this.skipping || !this.stops.includes(1)) return;
    this.skipping = skipping;
    this.seek(this.position);
    this.dispatchEvent(new Event("step"));
  }

  /** What another window needs to show the same picture. A subclass adds what its reader can open. */
  view() {
    return { position: this.position, skipping: this.skipping };
  }

  showView({ position, skipping }: ReturnType<Player["view"]>) {
    this.skip(skipping);
    if (position !== this.position) this.jump(position, position === this.following());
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
    const tick = (now: number) => {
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

  /** @param count How many stops to go on by. */
  #stopsOn(count: number) {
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
