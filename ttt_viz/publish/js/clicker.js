/**
 * The clicker's two buttons. Forward goes through slides, fragments, answers and player steps; back retraces them.
 *
 * Holding a button skips to that end of a search, and back then undoes the skip. Some clickers cannot be held, so in a
 * long search, rocking quickly between the buttons skips too. It takes more presses than any correction would.
 */

/** @import { Frame } from "./frames.js" */
/** @import { Reveal } from "./reveal.js" */

const LONG = 40; // Presses left.
const ROCKING = { presses: 6, within: 2000 }; // Milliseconds.

export class Clicker {
  /** Presses are queued, since a player answers asynchronously, by message. */
  #queue = Promise.resolve();
  /** The latest presses, for as long as they have alternated. @type {{forward: boolean, time: number}[]} */
  #rocks = [];
  /** The player that the press now held down has moved. @type {Frame | null} */
  #moved = null;
  #movedFrom = 0;
  /** What back would undo. @type {{frame: Frame, from: number} | null} */
  #skipped = null;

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
    const rocked = !held && this.#isRocking(forward);
    this.enqueue(() => (held ? this.#hold(forward) : this.#step(forward, rocked)));
  }

  /** @param {boolean} forward */
  #isRocking(forward) {
    const time = performance.now();
    const alternates = this.#rocks.at(-1)?.forward === !forward;
    this.#rocks = [...(alternates ? this.#rocks : []), { forward, time }].slice(-ROCKING.presses);
    const rocked = this.#rocks.length === ROCKING.presses && time - this.#rocks[0].time < ROCKING.within;
    if (rocked) this.#rocks = [];
    return rocked;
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

  /** Once the deck has moved on, a search that was skipped is simply finished. */
  forgetSkip() {
    this.#skipped = null;
  }

  #undoable() {
    return this.#skipped && !this.#skipped.frame.ahead ? this.#skipped : null;
  }

  /**
   * @param {boolean} forward
   * @param {boolean} rocked
   */
  async #step(forward, rocked) {
    const [{ reveal }, undo] = [this, forward ? null : this.#undoable()];
    this.#moved = null;
    if (reveal.isPaused()) return reveal.togglePause();
    this.forgetSkip();
    const frames = reveal.isOverview() ? [] : this.frames();
    await Promise.all(frames.map((frame) => frame.start()));
    const frame = forward ? frames.find(({ ahead }) => ahead) : frames.findLast((frame) => frame.canGoBack());
    if (frame) {
      [this.#moved, this.#movedFrom] = [frame, frame.position];
      if (rocked && forward && frame.ahead > LONG) return this.#skip(frame, frame.position);
      if (rocked && !forward && frame.position - frame.first > LONG) return frame.order(frame.first);
      if (await frame.order(forward ? "next" : undo?.frame === frame ? undo.from : "previous")) return;
    }
    return forward ? reveal.next() : reveal.prev();
  }

  /**
   * A held key goes no further than the end of the search, and never runs through slides.
   * @param {boolean} forward
   */
  async #hold(forward) {
    const frame = this.#moved;
    this.#moved = null;
    if (frame) await (forward ? this.#skip(frame, this.#movedFrom) : frame.order(frame.first));
  }

  /**
   * @param {Frame} frame
   * @param {number} from
   */
  async #skip(frame, from) {
    await frame.order(frame.last);
    this.#skipped = { frame, from };
  }

  /** What the lecturer may want to know just now. */
  hint() {
    const [frame, undo] = [this.frames().find(({ ahead }) => ahead), this.#undoable()];
    if (undo) return `◂ goes back to step ${undo.from}`;
    if (!frame) return "";
    if (frame.position === frame.first) return "▸ next step · hold ▸ to skip to the end";
    return frame.ahead > LONG
      ? "To skip to the end: hold ▸, or rock ◂ ▸ three times quickly"
      : "To skip to the end: hold ▸";
  }
}
