/** The player of one depth-first search, or of two on one slider. It only applies Python's events. */

import { WAITING, WAITS } from "./constants.js";
import { button, enable } from "./controls.js";
import { showAsPage } from "./embed.js";
import { inflate, unpack } from "./payload.js";
import { Player } from "./player.js";
import { RaceChart } from "./race-chart.js";
import { SearchRecord } from "./record.js";
import { SearchPanel } from "./search-panel.js";
import { SearchTrack } from "./track.js";

/** @import { SearchSettings } from "./types.js" */

/**
 * @param {Element} host
 * @param {SearchSettings} settings
 */
export async function start(host, settings) {
  showAsPage(host, await createSearchPlayer(settings));
}

/** @param {SearchSettings} settings */
export async function createSearchPlayer(settings) {
  const [stops, payloads] = await Promise.all([inflate(settings.stops), Promise.all(settings.payloads.map(unpack))]);
  const records = payloads.map((payload) => new SearchRecord(payload));
  return new SearchPlayer(new SearchTrack(records, settings.schedule), stops, settings);
}

class SearchPlayer extends Player {
  /**
   * @param {SearchTrack} track
   * @param {ArrayBuffer} stops
   * @param {SearchSettings} settings
   */
  constructor(track, stops, settings) {
    super("Search player", track, stops, settings);
    this.track = track;
    const panels = track.records.map(
      (record, side) => new SearchPanel(record, settings.opensAsTree, (at) => this.jump(track.positionOf(side, at))),
    );
    this.searches = panels;
    this.race = settings.race ? new RaceChart(track) : null;
    /** @param {number} factor */
    const zoom = (factor) => () => panels.map((panel) => panel.treeView?.camera.zoomBy(factor));
    const keys = {
      o: () => this.#leap(track.targets(this.position, (record, at) => record.over(at))),
      u: () => this.#leap(track.targets(this.position, (record, at) => record.out(at))),
      c: () => this.#leap(this.#cutoffsAhead()),
      p: () => panels.map((panel) => panel.toggleCode()),
      v: () => panels.map((panel) => panel.treeView && panel.toggleView()),
      "+": zoom(1.5),
      "=": zoom(1.5),
      "-": zoom(1 / 1.5),
      0: zoom(0),
    };
    const leaps = [
      button("Step over", keys.o, { icon: "over", key: "O" }),
      button("Step out", keys.u, { icon: "out", key: "U" }),
    ];
    this.cutoffButton = button("Next cutoff", keys.c, { key: "C" });
    const prunes = track.records.some((record) => record.head.total.cutoffs);
    const buttons = prunes ? [this.cutoffButton] : [];
    this.assemble({ kind: "search", panels, chart: this.race?.element, keys, leaps, buttons, stopsName: "Key steps" });
  }

  /** @param {number | null} from */
  draw(from) {
    const { track, position } = this;
    const eventsBefore = from === null ? [] : track.eventsAt(from);
    const reasons = track.waiting(this.preceding(), position);
    track.eventsAt(position).forEach((at, side) => {
      const waits = reasons[side] !== "";
      const caption = this.ownCaption(side) ?? (waits ? { heading: WAITING, text: WAITS[reasons[side]] } : null);
      this.searches[side].show({ at, caption, waits }, eventsBefore[side] ?? null);
    });
    this.race?.show(position);
    enable(this.cutoffButton, this.#cutoffsAhead().length > 0);
  }

  /** For each search that has a cutoff still to come, the position of the next. */
  #cutoffsAhead() {
    return this.track.targets(this.position, (record, at) =>
      record.head.total.cutoffs ? record.nextCutoff(at) : null,
    );
  }

  /** @param {number[]} targets One for each search that has somewhere to go. The nearest wins. */
  #leap(targets) {
    if (targets.length) this.jump(Math.min(...targets));
  }
}
