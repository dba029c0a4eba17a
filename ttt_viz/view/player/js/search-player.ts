/** The player of one depth-first search, or of two on one slider. It only applies Python's events. */

import { moveLabel } from "./caption";
import { WAITING, WAITS } from "./constants";
import { button, enable, Menu, setPressed } from "./controls";
import { CountBars } from "./count-bars";
import { count } from "./dom";
import { showAsPage } from "./embed";
import { inflate, unpack } from "./payload";
import { Player } from "./player";
import { SearchRecord } from "./record";
import type { Switches } from "./search-panel";
import { SearchPanel } from "./search-panel";
import { SearchTrack } from "./track";
import type { SearchSettings } from "./types";

const BIGGEST = 12; // How many cutoffs are listed by their price, in a search that has more.
const MAP_SECONDS = 30; // About how long it takes to play a search while its map fills.

export async function start(host: Element, settings: SearchSettings) {
  showAsPage(host, await createSearchPlayer(settings));
}

export async function createSearchPlayer(settings: SearchSettings) {
  const [stops, payloads] = await Promise.all([inflate(settings.stops), Promise.all(settings.payloads.map(unpack))]);
  const records = payloads.map((payload) => new SearchRecord(payload));
  return new SearchPlayer(new SearchTrack(records, settings.schedule), stops, settings);
}

export class SearchPlayer extends Player {
  switches: Switches = { wholeTree: null, code: null, map: null };
  leastWriting = 1;
  wholeTreeButton = button("Whole tree", () => this.#toggle("wholeTree"), { key: "V" });
  codeButton = button("Code", () => this.#toggle("code"), { key: "P" });
  cutoffButton = button("Next cutoff", () => this.#leap(this.#cutoffsAhead()), { key: "C" });
  biggestMenu = new Menu("Biggest cutoffs", (index) => {
    if (index) this.jump(this.biggest[index - 1].position);
  });
  searches: SearchPanel[];
  endsOnMap: boolean;
  bars;
  biggest;

  constructor(
    public track: SearchTrack,
    stops: ArrayBuffer,
    public settings: SearchSettings,
  ) {
    super("Search player", track, stops, settings);
    const { records } = track;
    const part = settings.nested?.part ?? null;
    const sides = [...records.keys()].filter((side) => side !== part);
    const panels = sides.map((side) => {
      const seek = (at: number) => this.jump(track.positionOf(side, at));
      return new SearchPanel(records[side], part === null ? null : records[part], this, seek);
    });
    this.searches = panels;
    this.endsOnMap = panels.every(({ own }) => own.head.endsOnMap);
    this.bars = settings.bars ? new CountBars(records, part) : null;
    this.biggest = panels.length > 1 ? [] : this.#biggestCutoffs(part ?? 0);
    const zoom = (factor: number) => () => panels.map((panel) => panel.treeView?.camera.zoomBy(factor));
    const keys = {
      o: () => this.#leap(track.targets(this.position, (record, at) => record.over(at))),
      u: () => this.#leap(track.targets(this.position, (record, at) => record.out(at))),
      c: () => this.#leap(this.#cutoffsAhead()),
      g: () => this.biggest.length && this.jump(this.biggest[(this.#rank() + 1) % this.biggest.length].position),
      p: () => this.#toggle("code"),
      v: () => this.#toggle("wholeTree"),
      m: () => this.#toggle("map"),
      escape: () => panels.map((panel) => panel.browsing.reset()),
      "+": zoom(1.5),
      "=": zoom(1.5),
      "-": zoom(1 / 1.5),
      0: zoom(0),
    };
    const [buttons, rare]: HTMLElement[][] = [[], []];
    if (this.biggest.length) buttons.push(this.biggestMenu.select);
    if (records.some(({ head }) => head.total.cutoffs)) (this.biggest.length ? rare : buttons).push(this.cutoffButton);
    rare.push(button("Step over", keys.o, { key: "O" }), button("Step out", keys.u, { key: "U" }));
    if (panels.some(({ treeView }) => treeView)) rare.push(this.wholeTreeButton);
    if (panels.some(({ code }) => code.exists)) rare.push(this.codeButton);
    this.assemble({ kind: "search", panels, chart: this.bars?.element, keys, buttons, rare, stopsName: "Key steps" });
  }

  allFit(): boolean {
    return this.searches.every((panel) => panel.fitsWholeTree());
  }

  #isOn(name: keyof Switches) {
    return this.searches.some(({ view, treeView, mapView, code }) =>
      name === "code" ? !code.element.hidden : view === (name === "map" ? mapView : treeView),
    );
  }

  #toggle(name: keyof Switches) {
    this.switchTo(name, !this.#isOn(name));
  }

  switchTo(name: keyof Switches, on: boolean) {
    this.switches[name] = on;
    if (name === "wholeTree") this.switches.map = false;
    if (name === "map") this.controls.suggestSpeed(on && !this.skipping ? this.track.last / MAP_SECONDS : 1);
    this.resize();
  }

  view() {
    const panels = this.searches.map(({ browsing, treeView }) => ({
      opened: browsing.view(),
      camera: treeView?.camera.view(),
    }));
    return { ...super.view(), switches: { ...this.switches }, panels };
  }

  showView(view: ReturnType<SearchPlayer["view"]>) {
    if (JSON.stringify(view.switches) !== JSON.stringify(this.switches)) {
      this.switches = view.switches;
      this.resize();
    }
    super.showView(view);
    for (const [side, { opened, camera }] of view.panels.entries()) {
      const panel = this.searches[side];
      panel.browsing.showView(opened, (iteration) => panel.rootOf(iteration));
      if (camera) panel.treeView?.camera.showView(camera);
    }
  }

  draw(from: number | null) {
    const { track, position } = this;
    const { nested } = this.settings;
    const [events, before] = [track.eventsAt(position), from === null ? [] : track.eventsAt(from)];
    if (nested) {
      const { part, verdict } = nested;
      const own = [0, 1].flatMap((side) => this.ownCaption(side)?.text ?? []);
      const caption = own.length ? { heading: "", text: own.join(" ") } : position === track.last ? verdict : null;
      const shown = { at: events[1 - part], partAt: events[part], caption, waits: !track.moves(part, position) };
      this.searches[0].show(shown, before[part] ?? null);
    } else {
      const reasons = track.waiting(this.preceding(), position);
      events.forEach((at, side) => {
        const waits = reasons[side] !== "";
        const caption = this.ownCaption(side) ?? (waits ? { heading: WAITING, text: WAITS[reasons[side]] } : null);
        this.searches[side].show({ at, partAt: 0, caption, waits }, before[side] ?? null);
      });
    }
    this.bars?.show(events);
    setPressed(this.wholeTreeButton, this.#isOn("wholeTree"));
    setPressed(this.codeButton, this.#isOn("code"));
    enable(this.cutoffButton, this.#cutoffsAhead().length > 0);
    const options = ["Biggest cutoffs", ...this.biggest.map(({ words }) => words)];
    this.biggestMenu.show({ options, chosen: this.#rank() + 1 });
  }

  /** The cutoffs of one search that save the most, if it has too many to step through. */
  #biggestCutoffs(side: number) {
    const record = this.track.records[side];
    // With forward pruning, a node's price includes the moves that it dropped.
    if (record.head.total.cutoffs <= BIGGEST || record.head.tags.includes("guessing")) return [];
    return record.cutoffsByPrice(BIGGEST).map((at) => {
      const [, ...line] = record.lineage(record.nodeAt[at]);
      const moves = line.map((node) => moveLabel(record, node) || record.moveNumber(node)).join(", ");
      const words = `${count(record.saved(record.nodeAt[at]), "node")}, ${moves ? `after ${moves}` : "at the root"}`;
      return { position: this.track.positionOf(side, at), words };
    });
  }

  /** Which of the biggest cutoffs is being shown, or -1. */
  #rank() {
    return this.biggest.findIndex(({ position }) => position === this.position);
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
