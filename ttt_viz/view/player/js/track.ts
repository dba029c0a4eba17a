/** The positions of the slider, and the event that each search shows at each. See player/schedule.py. */

import { firstWhere } from "./codes";
import type { SearchRecord } from "./record";
import type { Runs } from "./types";

export class SearchTrack {
  runs;
  last;

  /** @param runs Null for a single search, whose positions are its steps. */
  constructor(
    public records: SearchRecord[],
    runs: Runs | null,
  ) {
    const [first] = records;
    this.runs = runs ?? {
      starts: [0],
      movers: [1],
      steps: [[0]],
      reasons: [""],
      length: first.stepOf(first.length - 1) + 1,
    };
    this.last = this.runs.length - 1;
  }

  /** The run of the schedule that a position lies in. */
  #run(position: number) {
    return firstWhere(this.runs.starts.length, (i) => this.runs.starts[i] > position) - 1;
  }

  /** The step that one search has reached at a position. */
  #step(side: number, position: number) {
    const [{ starts, movers, steps }, run] = [this.runs, this.#run(position)];
    return steps[side][run] + (position - starts[run]) * ((movers[run] >> side) & 1);
  }

  /** For each search, the event that it shows at a position. */
  eventsAt(position: number) {
    return this.records.map((record, side) => record.atStep(this.#step(side, position)));
  }

  /** The first position at which one search shows an event. */
  positionOf(side: number, at: number) {
    const step = this.records[side].stepOf(Math.min(at, this.records[side].length - 1));
    return Math.min(
      this.last,
      firstWhere(this.runs.length, (position) => this.#step(side, position) >= step),
    );
  }

  /** The first position that looks like this one. They differ only inside a folded subtree. */
  settled(position: number) {
    const events = this.eventsAt(Math.max(0, Math.min(this.last, Math.round(position))));
    return Math.max(...events.map((at, side) => this.positionOf(side, at)));
  }

  /** The next position that looks different. */
  after(position: number) {
    return Math.min(this.last, ...this.targets(position, (_, at) => at + 1));
  }

  /** Whether a search takes a step in coming to a position. */
  moves(side: number, position: number) {
    return Boolean((this.runs.movers[this.#run(position)] >> side) & 1);
  }

  /** For each search, why it has not moved since an earlier position: a key of WAITS, or "". */
  waiting(before: number, position: number) {
    const reason = before < position ? this.runs.reasons[this.#run(position)] : "";
    return this.records.map((_, side) => (this.#step(side, before) === this.#step(side, position) ? reason : ""));
  }

  /** Where each search would be after a jump, leaving out those that would go nowhere. */
  targets(position: number, jump: (record: SearchRecord, at: number) => number | null) {
    return this.eventsAt(position).flatMap((at, side) => {
      const to = jump(this.records[side], at);
      const target = to === null ? 0 : this.positionOf(side, to);
      return target > position ? [target] : [];
    });
  }
}
