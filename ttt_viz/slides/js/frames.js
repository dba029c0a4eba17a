/** The deck's end of the messages in player/js/embed.js: one object for each framed page. */

/** @import { Move } from "../../player/js/embed.js" */

const PATIENCE = 2000; // Milliseconds. A page that does not answer is passed by, so that it cannot stop a lecture.

export class Frame {
  position = 0;
  last = 0;
  /** Whether the page has sent a message, and so will pass the clicker's keys out. */
  joined = false;
  /** The earliest step that the page has shown. Going back from there leaves the page. */
  first = Infinity;
  /** Where going back leads, if not to the step before. @type {number | null} */
  backTo = null;
  #orders = 0;
  /** @type {Map<number, (answered: boolean) => void>} */
  #waiting = new Map();
  /** @type {Promise<boolean> | null} */
  #started = null;

  /** @param {HTMLIFrameElement} element */
  constructor(element) {
    this.element = element;
  }

  /** Load the page, once. Resolves when it has joined, or seems not to be one of ours. */
  start() {
    if (this.#started) return this.#started;
    const page = this.element.dataset.page ?? "";
    this.element.srcdoc = page;
    delete this.element.dataset.page;
    this.#started = page.includes('ttt: "state"') ? this.#answer(0, 4 * PATIENCE) : Promise.resolve(false);
    return this.#started;
  }

  /**
   * @param {Move} move
   * @returns {Promise<boolean>} Whether the page answered.
   */
  order(move) {
    this.element.contentWindow?.postMessage({ ttt: "order", id: ++this.#orders, move }, "*");
    return this.#answer(this.#orders, PATIENCE);
  }

  /** @param {{position: number, last: number, reply?: number}} state */
  hear({ position, last, reply }) {
    if (position !== this.position) this.backTo = null;
    [this.position, this.last, this.first] = [position, last, Math.min(this.first, position)];
    if (!this.joined) this.order(null); // This tells the page whose deck it is in.
    this.joined = true;
    this.#waiting.get(reply ?? 0)?.(true);
    this.#waiting.delete(reply ?? 0);
  }

  /**
   * @param {number} id
   * @param {number} patience
   * @returns {Promise<boolean>}
   */
  #answer(id, patience) {
    return new Promise((resolve) => {
      this.#waiting.set(id, resolve);
      setTimeout(resolve, patience, false);
    });
  }
}
