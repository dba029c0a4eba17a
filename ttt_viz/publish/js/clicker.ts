/**
 * The clicker's two buttons. Forward goes through slides, fragments, answers and player steps; back retraces them.
 *
 * Holding a button skips to that end of a search, and back then undoes the skip.
 */

import type { Frame } from "./frames";
import type { Reveal } from "./reveal";

export class Clicker {
  /** Presses are queued, since a player answers asynchronously, by message. */
  #queue = Promise.resolve();
  /** The player that the press now held down has moved. */
  #moved: Frame | null = null;
  #movedFrom = 0;
  /** What back would undo. */
  #skipped: { frame: Frame; from: number } | null = null;

  /**
   * @param frames Those that came with the latest fragment, or with the slide.
   * @param changed Called after each press has had its effect.
   */
  constructor(
    public reveal: Reveal,
    public frames: () => Frame[],
    public changed: () => void,
  ) {}

  /** @param held Whether this is a repeat of a key that is still down. */
  press(forward: boolean, held: boolean) {
    this.enqueue(() => (held ? this.#hold(forward) : this.#step(forward)));
  }

  enqueue(action: () => unknown) {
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

  async #step(forward: boolean) {
    const [{ reveal }, undo] = [this, forward ? null : this.#undoable()];
    this.#moved = null;
    if (reveal.isPaused()) return reveal.togglePause();
    this.forgetSkip();
    const frames = reveal.isOverview() ? [] : this.frames();
    await Promise.all(frames.map((frame) => frame.start()));
    const frame = forward ? frames.find(({ ahead }) => ahead) : frames.findLast((frame) => frame.canGoBack());
    if (frame) {
      [this.#moved, this.#movedFrom] = [frame, frame.position];
      if (await frame.order(forward ? "next" : undo?.frame === frame ? undo.from : "previous")) return;
    }
    return forward ? reveal.next() : reveal.prev();
  }

  /** A held key goes no further than the end of the search, and never runs through slides. */
  async #hold(forward: boolean) {
    const frame = this.#moved;
    this.#moved = null;
    if (!frame) return;
    await frame.order(forward ? frame.last : frame.first);
    if (forward) this.#skipped = { frame, from: this.#movedFrom };
  }

  /** What the lecturer may want to know just now. */
  hint() {
    const [frame, undo] = [this.frames().find(({ ahead }) => ahead), this.#undoable()];
    if (undo) return `◂ goes back to step ${undo.from}`;
    if (!frame) return "";
    if (frame.position === frame.first) return "▸ next step · hold ▸ to skip to the end";
    return "To skip to the end: hold ▸";
  }
}
