/**
 * The clicker's two buttons. Forward goes through slides, fragments, answers and player steps; back retraces them.
 *
 * Holding a button skips to that end of a search. Some clickers cannot be held, so in a long search, back and then at
 * once forward skips too. Back undoes a skip, and rewinds a long search that one has come back to.
 */

import { MESSAGES } from "../../player/js/constants.js";

/** @import { Frame } from "./frames.js" */
/** @import { Reveal } from "./reveal.js" */

const LONG = 40; // Steps left.
const AT_ONCE = 500; // Milliseconds.

export class Clicker {
  /** Presses are queued, since a player answers asynchronously, by message. */
  #queue = Promise.resolve();
  #steppedBackAt = -Infinity;
  /** The player that the press now held down has moved. @type {Frame | null} */
  #moved = null;
  #movedFrom = 0;

  /**
   * @param {Reveal} reveal
   * @param {() => Frame[]} frames Those that came with the latest fragment, or with the slide.
   * @param {() => void} changed Called after each press has had its effect.
   */
  constructor(reveal, frames, changed) {
    this.changed = changed;
    this.reveal = reveal;
    this.frames = frames;
  }

  /**
   * @param {boolean} forward
   * @param {boolean} held Whether this is a repeat of a key that is still down.
   */
  press(forward, held) {
    const now = performance.now();
    this.enqueue(() => (held ? this.#hold(forward) : this.#step(forward, now)));
  }

  /** @param {() => unknown} action */
  enqueue(action) {
    document.body.ariaBusy = "true";
    const turn = this.#queue
      .then(action)
      .catch(reportError)
      .then(() => {
        if (this.#queue === turn) document.body.ariaBusy = "false";
        this.changed();
      });
    this.#queue = turn;
  }

  /**
   * @param {boolean} forward
   * @param {number} now
   */
  async #step(forward, now) {
    const { reveal } = this;
    const rocked = forward && now - this.#steppedBackAt < AT_ONCE;
    [this.#moved, this.#steppedBackAt] = [null, -Infinity];
    if (reveal.isPaused()) return reveal.togglePause();
    const frames = reveal.isOverview() ? [] : this.frames();
    await Promise.all(frames.map((frame) => frame.start()));
    const frame = forward ? frames.find(hasMore) : frames.findLast(({ position, first }) => position > first);
    if (frame) {
      [this.#moved, this.#movedFrom] = [frame, frame.position];
      if (rocked && isLong(frame)) return this.#skip(frame, frame.position + 1);
      if (!forward && frame.backTo === null) this.#steppedBackAt = now;
      if (await frame.order(forward ? "next" : (frame.backTo ?? "previous"))) return;
    }
    if (forward) return reveal.next();
    reveal.prev();
    for (const left of this.frames()) if (left.position - left.first > LONG) left.backTo ??= left.first;
  }

  /**
   * A held key goes no further than the end of the search, and never runs through slides.
   * @param {boolean} forward
   */
  async #hold(forward) {
    const frame = this.#moved;
    [this.#moved, this.#steppedBackAt] = [null, -Infinity];
    if (frame) await (forward ? this.#skip(frame, this.#movedFrom) : frame.order(0));
  }

  /**
   * @param {Frame} frame
   * @param {number} from
   */
  async #skip(frame, from) {
    await frame.order(frame.last);
    frame.backTo = from;
  }

  /** What the lecturer may want to know just now. */
  hint() {
    const frame = this.frames().find(hasMore);
    const backTo = this.frames().findLast((frame) => frame.backTo !== null)?.backTo;
    if (backTo !== undefined) return `◂ goes back to step ${backTo}`;
    if (!frame) return "";
    if (!frame.position) return "▸ next step · hold ▸ to skip to the end";
    return isLong(frame) ? MESSAGES.skip_long : MESSAGES.skip;
  }
}

/** @param {Frame} frame */
const hasMore = (frame) => frame.position < frame.last;

/** @param {Frame} frame */
const isLong = (frame) => frame.last - frame.position > LONG;
