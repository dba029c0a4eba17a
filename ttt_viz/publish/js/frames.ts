/** The deck's end of the messages in player/js/embed.ts: one object for each framed page. */

import type { Move } from "../../view/player/js/embed";

/** Where a player stands. A page of this release tells its `view`, and one of an earlier release may tell `skipping`. */
type Place = { position: number; skipping?: boolean; view?: unknown };

const TIMEOUT = 2000; // Milliseconds. A page that does not answer is passed by, so that it cannot stop a lecture.

/** It fires "move" when its page has been moved in this window. */
export class Frame extends EventTarget {
  position = 0;
  first = 0;
  last = 0;
  /** How many presses are left, at least. */
  ahead = 0;
  /** The length of the page's text. */
  size;
  #place: Place = { position: 0 };
  /** Whether the page has sent a message, and so will pass the clicker's keys out. */
  joined = false;
  /** The earliest step that the page has shown. Going back from there leaves the page. */
  #earliest = Infinity;
  /** Where the page is to go once it has joined. */
  #wanted: Place | null = null;
  #orders = 0;
  /** The last order that only follows another window, until the page has answered it; or else 0. */
  #following = 0;
  #waiting: Map<number, (answered: boolean) => void> = new Map();
  #started: Promise<boolean> | null = null;

  constructor(public element: HTMLIFrameElement) {
    super();
    this.size = element.dataset.page?.length;
  }

  /** Load the page, once. Resolves when it has joined and taken its place, or seems not to be one of ours. */
  start() {
    if (this.#started) return this.#started;
    const page = this.element.dataset.page ?? "";
    this.element.srcdoc = page;
    delete this.element.dataset.page;
    const isOurs = page.includes('ttt: "state"'); // As view/player/page.html says of itself.
    this.#started = isOurs ? this.#answer(0, 4 * TIMEOUT) : Promise.resolve(false);
    return this.#started;
  }

  place() {
    return this.#place;
  }

  canGoBack() {
    return this.position > Math.max(this.first, this.#earliest);
  }

  /**
   * Tell the page's player to move.
   * @returns Whether the page answered.
   */
  order(move: Move, place?: Place | null): Promise<boolean> {
    this.element.contentWindow?.postMessage({ ttt: "order", id: ++this.#orders, move, ...place }, "*");
    return this.#answer(this.#orders, TIMEOUT);
  }

  /**
   * Go where the same player stands in another window, or stood before a reload.
   * @param place Null to stay.
   */
  follow(place: Place | null) {
    this.#wanted = place;
    if (!this.joined) return Promise.resolve(false);
    this.#following = this.#orders + 1;
    return this.order(place?.position ?? null, place);
  }

  /** Take in the state that the page reports. */
  hear({
    position,
    last,
    first = 0,
    ahead = last - position,
    skipping = false,
    view,
    touched = false,
    reply = 0,
  }: {
    position: number;
    last: number;
    first?: number;
    ahead?: number;
    skipping?: boolean;
    view?: unknown;
    touched?: boolean;
    reply?: number;
  }) {
    const moved = touched || position !== this.position || skipping !== this.#place.skipping;
    this.#place = { position, skipping, view };
    Object.assign(this, { position, first, last, ahead });
    this.#earliest = Math.min(this.#earliest, position);
    const resolve = this.#waiting.get(reply);
    this.#waiting.delete(reply);
    if (this.joined) {
      // What the page says before it has followed is out of date, and would move the other window back.
      if (!this.#following && moved) this.dispatchEvent(new Event("move"));
      if (reply >= this.#following) this.#following = 0;
      resolve?.(true);
    } else {
      this.joined = true;
      this.follow(this.#wanted).then(resolve); // Any order tells the page whose deck it is in.
    }
  }

  /** Resolves to whether the page answers the order with this id in time. */
  #answer(id: number, timeout: number): Promise<boolean> {
    return new Promise((resolve) => {
      this.#waiting.set(id, resolve);
      setTimeout(resolve, timeout, false);
    });
  }
}
