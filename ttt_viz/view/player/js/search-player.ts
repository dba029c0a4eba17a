/** The player of one depth-first search, or of two on one slider. It only applies Python's events. */

import { WAITING, WAITS } from "./constants";
import { button, enable } from "./controls";
import { showAsPage } from "./embed";
import { inflate, unpack } from "./payload";
import { Player } from "./player";
import { RaceChart } from "./race-chart";
import { SearchRecord } from "./record";
import { SearchPanel } from "./search-panel";
import { SearchTrack } from "./track";
import type { SearchSettings } from "./types";

export async function start(host: Element, settings: SearchSettings) {
  showAsPage(host, await createSearchPlayer(settings));
}

export async function createSearchPlayer(settings: SearchSettings) {
  const [stops, payloads] = await Promise.all([inflate(settings.stops), Promise.all(settings.payloads.map(unpack))]);
  const records = payloads.map((payload) => new SearchRecord(payload));
  return new SearchPlayer(new SearchTrack(records, settings.schedule), stops, settings);
}

class SearchPlayer extends Player {
  searches;
  race;
  cutoffButton;

  constructor(
    public track: SearchTrack,
    stops: ArrayBuffer,
    settings: SearchSettings,
  ) {
    super("Search player", track, stops, settings);
    const panels = track.records.map(
      (record, side) => new SearchPanel(record, settings.opensAsTree, (at) => this.jump(track.positionOf(side, at))),
    );
    this.searches = panels;
    this.race = settings.race ? new RaceChart(track) : null;
    const zoom = (factor: number) => () => panels.map((panel) => panel.treeView?.camera.zoomBy(factor));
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

  draw(from: number | null) {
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

  /** @param targets One for each search that has somewhere to go. The nearest wins. */
  #leap(targets: number[]) {
    if (targets.length) this.jump(Math.min(...targets));
  }
}
