/** The player: one or two panels on one slider. It holds no search logic, and only applies Python's events. */

import { WAITING, WAITS } from "./constants.js";
import { Controls } from "./controls.js";
import { button, html, set } from "./dom.js";
import { textWidth } from "./marks.js";
import { Panel } from "./panel.js";
import { inflate, unpack } from "./payload.js";
import { RaceChart } from "./race-chart.js";
import { SearchRecord } from "./record.js";
import { Stepper } from "./stepper.js";
import { Track } from "./track.js";

/** @import { Settings } from "./types.js" */

/** @param {Settings} settings */
export async function createPlayer(settings) {
  const [stops, payloads] = await Promise.all([inflate(settings.stops), Promise.all(settings.payloads.map(unpack))]);
  const records = payloads.map((payload) => new SearchRecord(payload));
  return new Player(new Track(records, settings.schedule), new Uint8Array(stops), settings);
}

/** @extends {Stepper<Track>} */
export class Player extends Stepper {
  /**
   * @param {Track} track
   * @param {Uint8Array} stops
   * @param {Settings} settings
   */
  constructor(track, stops, { start, note, race, opensAsTree, steps, captions }) {
    super(track, "Search player", stops);
    this.skipping = steps !== "all";
    this.captions = captions;
    const longest = Object.values(captions)
      .flat()
      .reduce((most, text) => Math.max(most, textWidth(text ?? "", 1)), 0);
    this.panels = track.records.map(
      (record, side) => new Panel(record, opensAsTree, longest, (at) => this.jump(track.positionOf(side, at))),
    );
    this.race = race ? new RaceChart(track) : null;
    this.cutoffButton = button("Next cutoff", () => this.nextCutoff(), { key: "C" });
    this.stopsButton = button(steps === "chosen" ? "Chosen steps" : "Key steps", () => this.skip(!this.skipping), {
      key: "K",
    });
    this.controls = this.#controls();
    const panels = html("div", { class: "panels" }, ...this.panels.map((panel) => panel.element));
    const body = html("div", { class: "player" }, ...(note ? [html("p", { class: "note" }, note)] : []), panels);
    body.append(...(this.race ? [this.race.element] : []), this.controls.element);
    this.element.append(body);
    this.observer = new ResizeObserver(() => this.#resize());
    this.observer.observe(panels);
    this.seek(start);
  }

  /** @returns {Controls} */
  #controls() {
    /** @param {number} factor */
    const zoom = (factor) => () => this.panels.map((panel) => panel.treeView?.camera.zoomBy(factor));
    const keys = {
      o: () => this.over(),
      u: () => this.out(),
      c: () => this.nextCutoff(),
      k: () => this.skip(!this.skipping),
      p: () => this.panels.map((panel) => panel.toggleCode()),
      v: () => this.panels.map((panel) => panel.treeView && panel.toggleView()),
      "+": zoom(1.5),
      "=": zoom(1.5),
      "-": zoom(1 / 1.5),
      0: zoom(0),
    };
    const leaps = [
      button("Step over", keys.o, { icon: "over", key: "O" }),
      button("Step out", keys.u, { icon: "out", key: "U" }),
    ];
    const prunes = this.track.records.some((record) => record.head.total.cutoffs);
    const others = [...(prunes ? [this.cutoffButton] : []), ...(this.stops.length ? [this.stopsButton] : [])];
    return new Controls(this, keys, leaps, others);
  }

  /**
   * Put the player in a page, and size it at once.
   * @param {Element | ShadowRoot} host
   */
  mount(host) {
    host.append(this.element);
    this.#resize();
  }

  dispose() {
    this.pause();
    this.observer.disconnect();
    this.element.remove();
  }

  /** Two panels share their rows, so both take their shape before either is measured. */
  #resize() {
    for (const panel of this.panels) panel.reshape();
    for (const panel of this.panels) panel.resize();
  }

  /** @param {number | null} from */
  draw(from) {
    const { track, position } = this;
    const [before, waiting] = [from === null ? [] : track.eventsAt(from), track.waiting(this.preceding(), position)];
    track.eventsAt(position).forEach((at, side) => {
      const [reason, own] = [waiting[side], this.captions[position]?.[side] ?? null];
      const said =
        own !== null ? { heading: "", text: own } : reason ? { heading: WAITING, text: WAITS[reason] } : null;
      this.panels[side].show({ at, said, waits: Boolean(reason) }, before[side] ?? null);
    });
    this.race?.show(position);
    set(this.cutoffButton, { "aria-disabled": String(!this.#cutoffsAhead().length) });
    set(this.stopsButton, { "aria-pressed": String(this.skipping) });
  }

  over() {
    this.#leap(this.track.targets(this.position, (record, at) => record.over(at)));
  }

  out() {
    this.#leap(this.track.targets(this.position, (record, at) => record.out(at)));
  }

  #cutoffsAhead() {
    return this.track.targets(this.position, (record, at) =>
      record.head.total.cutoffs ? record.nextCutoff(at) : null,
    );
  }

  nextCutoff() {
    this.#leap(this.#cutoffsAhead());
  }

  /** @param {number[]} targets One for each search that has somewhere to go. The nearest wins. */
  #leap(targets) {
    if (targets.length) this.jump(Math.min(...targets));
  }
}
