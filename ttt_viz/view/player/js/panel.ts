/**
 * What every panel of a player has: a header, a stage for its picture, and a caption.
 *
 * An *em* is the size of the smallest writing. The parts keep their heights, so that no step moves the picture.
 */

import { emOf, html, set, write } from "./dom";
import { textWidth } from "./marks";
import type { Caption } from "./types";

const NARROW = 36; // Ems. In a narrower panel, nothing stands beside the picture.
const CAPTION_SIZES = [1.25, 1.125, 1]; // Ems. A long caption is set smaller, but never below the other writing.
const LINE_HEIGHT = 1.2;

export class Panel {
  em = 16;
  isNarrow = false;
  /** The width in ems of the longest of the lecturer's own captions. Ours fit the usual room. */
  longestCaption = 0;
  #captionRoom = { width: 0, height: 0 };
  #words = html("span");
  caption = html("p", { class: "caption", role: "status" }, this.#words);
  details = html("span");
  stage = html("div", { class: "stage" });
  foot = html("div", { class: "foot" }, this.caption);
  counts;
  header;
  element;

  /**
   * @param details The options of the search, to write after the title.
   * @param finalCounts They have this much room from the start, so that the title never wraps anew.
   */
  constructor(title: string, details: string[], finalCounts: string) {
    write(this.details, details.join(" · "));
    this.counts = html("span", { class: "counts", style: `--widest:${0.85 * finalCounts.length}ch` });
    this.counts.hidden = !finalCounts;
    const heading = html("span", { class: "title" }, html("strong", {}, title), " ", this.details);
    this.header = html("div", { class: "header" }, heading, this.counts);
    this.element = html("div", { class: "panel" }, this.header, this.stage, this.foot);
  }

  /** The panel's width and height, in ems. */
  get size() {
    return { width: this.element.clientWidth / this.em, height: this.element.clientHeight / this.em };
  }

  /** Whether the panel is so narrow that its parts must stand one above the other. */
  needsColumn() {
    return this.size.width < NARROW;
  }

  /** Choose the layout. Panels share their rows, so each takes its shape before any is measured by `resize`. */
  reshape() {
    this.em = emOf(this.element);
    this.isNarrow = this.needsColumn();
    this.element.classList.toggle("narrow", this.isNarrow);
    this.makeRoomForCaptions(0, 0);
  }

  /**
   * Make the foot tall enough for the lecturer's longest caption.
   * @param beside How many ems of the foot's width are taken by something else.
   * @param above How many ems of its height are.
   */
  makeRoomForCaptions(beside: number, above: number) {
    const lines = Math.ceil((0.95 * this.longestCaption) / Math.max(8, this.size.width - beside));
    this.foot.style.minHeight = `${LINE_HEIGHT * lines + above}em`;
  }

  /** Measure the room that the parts have. */
  resize() {
    this.#captionRoom = { width: this.caption.clientWidth, height: this.caption.clientHeight };
  }

  /** Stop whatever moves, since the panel is about to be removed. */
  stop() {}

  /** @param caption It is written at the largest size that fits. */
  showCaption({ heading, text }: Caption) {
    const { caption } = this;
    const whole = `${heading} ${text}`.trim();
    if (caption.textContent !== whole) {
      this.#words.replaceChildren(text);
      if (heading) this.#words.prepend(html("strong", {}, heading), " ");
    }
    for (const size of CAPTION_SIZES) {
      set(this.#words, { style: `font-size:${size}em` });
      // Measuring is slow, so a caption that is sure to fit is not measured.
      const lines = Math.ceil(textWidth(whole, size * this.em) / this.#captionRoom.width);
      const surelyFits = lines * LINE_HEIGHT * size * this.em <= this.#captionRoom.height + 1;
      if (surelyFits || caption.scrollHeight <= caption.clientHeight + 2) break;
    }
  }
}
