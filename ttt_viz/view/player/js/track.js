/** The positions of the slider, and the event that each search shows at each. See player/schedule.py. */

import { firstWhere } from "./codes.js";

/** @import { SearchRecord } from "./record.js" */
/** @import { Runs } from "./types.js" */

export class SearchTrack {
  /**
   * @param {SearchRecord[]} records
   * @param {Runs | null} runs Null for a single search, whose positions are its steps.
   */
  constructor(records, runs) {
    const [first] = records;
    this.records = records;
    this.runs = runs ?? {
      starts: [0],
      movers: [1],
      steps: [[0]],
      reasons: [""],
      length: first.stepOf(first.length - 1) + 1,
    };
    this.last = this.runs.length - 1;
  }

  /**
   * The run of the schedule that a position lies in.
   * @param {number} position
   */
  #run(position) {
    return firstWhere(this.runs.starts.length, (i) => this.runs.starts[i] > position) - 1;
  }

  /**
   * The step that one search has reached at a position.
   * @param {number} side
   * @param {number} position
   */
  #step(side, position) {
    const [{ starts, movers, steps }, run] = [this.runs, this.#run(position)];
    return steps[side][run] + (position - starts[run]) * ((movers[run] >> side) & 1);
  }

  /**
   * For each search, the event that it shows at a position.
   * @param {number} position
   */
  eventsAt(position) {
    return this.records.map((record, side) => record.atStep(this.#step(side, position)));
  }

  /**
   * The first position at which one search shows an event.
   * @param {number} side
   * @param {number} at
   */
  positionOf(side, at) {
    const step = this.records[side].stepOf(Math.min(at, this.records[side].length - 1));
    return Math.min(
      this.last,
      firstWhere(this.runs.length, (position) => this.#step(side, position) >= step),
    );
  }

  /**
   * The first position that looks like this one. They differ only inside a folded subtree.
   * @param {number} position
   */
  settled(position) {
    const events = this.eventsAt(Math.max(0, Math.min(this.last, Math.round(position))));
    return Math.max(...events.map((at, side) => this.positionOf(side, at)));
  }

  /**
   * The next position that looks different.
   * @param {number} position
   */
  after(position) {
    return Math.min(this.last, ...this.targets(position, (_, at) => at + 1));
  }

  /**
   * For each search, why it has not moved since an earlier position: a key of WAITS, or "".
   * @param {number} before
   * @param {number} position
   */
  waiting(before, position) {
    const reason = before < position ? this.runs.reasons[this.#run(position)] : "";
    return this.records.map((_, side) => (this.#step(side, before) === this.#step(side, position) ? reason : ""));
  }

  /**
   * Where each search would be after a jump, leaving out those that would go nowhere.
   * @param {number} position
   * @param {(record: SearchRecord, at: number) => number | null} jump
   */
  targets(position, jump) {
    return this.eventsAt(position).flatMap((at, side) => {
      const to = jump(this.records[side], at);
      const target = to === null ? 0 : this.positionOf(side, to);
      return target > position ? [target] : [];
    });
  }
}
