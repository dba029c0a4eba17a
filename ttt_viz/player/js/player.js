/** The player: one or two panels on one slider. It holds no search logic, and only applies Python's events. */

import { Controls } from "./controls.js";
import { html } from "./dom.js";
import { Panel } from "./panel.js";
import { unpack } from "./payload.js";
import { RaceChart } from "./race-chart.js";
import { SearchRecord } from "./record.js";
import { Track } from "./track.js";

/** @import { Settings } from "./types.js" */

/** @param {Settings} settings */
export async function createPlayer(settings) {
  const records = (await Promise.all(settings.payloads.map(unpack))).map((payload) => new SearchRecord(payload));
  return new Player(new Track(records, settings.schedule), settings);
}

/** It fires "step" whenever its position changes. */
export class Player extends EventTarget {
  position = 0;
  playing = false;
  #timer = 0;

  /**
   * @param {Track} track
   * @param {Settings} settings
   */
  constructor(track, { start, note, race }) {
    super();
    this.track = track;
    this.panels = track.records.map((record, side) => new Panel(record, (at) => this.jump(track.positionOf(side, at))));
    this.race = race ? new RaceChart(track) : null;
    this.controls = new Controls(this);
    const body = html("div", { class: "player" }, ...(note ? [html("p", { class: "note" }, note)] : []));
    body.append(html("div", { class: "panels" }, ...this.panels.map((panel) => panel.element)));
    body.append(...(this.race ? [this.race.element] : []), this.controls.element);
    // The attribute keeps JupyterLab's own shortcuts away from these keys.
    const attributes = {
      class: "ttt",
      tabindex: 0,
      role: "group",
      "aria-label": "Search player",
      "data-lm-suppress-shortcuts": "",
    };
    this.element = html("div", attributes, body);
    this.element.addEventListener("keydown", (event) => this.controls.press(event));
    this.seek(start);
  }

  /**
   * Put the player in a page, and size it at once.
   * @param {Element | ShadowRoot} host
   */
  mount(host) {
    host.append(this.element);
    for (const panel of this.panels) panel.resize();
  }

  dispose() {
    this.pause();
    for (const panel of this.panels) panel.observer.disconnect();
    this.element.remove();
  }

  /** @param {number} position */
  seek(position) {
    const before = this.position;
    this.position = this.track.settled(position);
    this.track.eventsAt(this.position).forEach((at, side) => {
      this.panels[side].show(at);
    });
    this.race?.show(this.position);
    this.controls.show();
    if (this.position !== before) this.dispatchEvent(new Event("step"));
  }

  /**
   * Go somewhere at the user's wish, and stay there.
   * @param {number} position
   */
  jump(position) {
    this.pause();
    this.seek(position);
  }

  #following() {
    return Math.min(this.track.last, ...this.track.targets(this.position, (_, at) => at + 1));
  }

  next() {
    this.jump(this.#following());
  }

  previous() {
    this.jump(this.position - 1);
  }

  over() {
    this.#leap(this.track.targets(this.position, (record, at) => record.over(at)));
  }

  out() {
    this.#leap(this.track.targets(this.position, (record, at) => record.out(at)));
  }

  cutoffsAhead() {
    return this.track.targets(this.position, (record, at) =>
      record.head.total.cutoffs ? record.nextCutoff(at) : null,
    );
  }

  nextCutoff() {
    this.#leap(this.cutoffsAhead());
  }

  /** @param {number[]} targets One for each search that has somewhere to go. The nearest wins. */
  #leap(targets) {
    if (targets.length) this.jump(Math.min(...targets));
  }

  togglePlay() {
    if (this.playing) return this.pause();
    if (this.position === this.track.last) this.seek(0);
    this.playing = true;
    this.controls.show();
    let [then, owed] = [performance.now(), 0.6];
    /** @param {number} now */
    const tick = (now) => {
      // Cap the elapsed time, so that playback does not jump ahead after the tab has been hidden.
      owed += (Math.max(0, Math.min(250, now - then)) / 1000) * Number(this.controls.speed.value);
      then = now;
      if (owed >= 1) this.seek(Math.max(this.#following(), this.position + Math.floor(owed)));
      owed %= 1;
      if (this.position === this.track.last) this.pause();
      else this.#timer = requestAnimationFrame(tick);
    };
    this.#timer = requestAnimationFrame(tick);
  }

  pause() {
    if (!this.playing) return;
    cancelAnimationFrame(this.#timer);
    this.playing = false;
    this.controls.show();
  }

  toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) this.element.requestFullscreen().then(() => this.element.focus());
  }
}
