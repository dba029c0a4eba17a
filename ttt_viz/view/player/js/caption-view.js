/** The sentence under a picture. Its height is fixed, so that no step moves the picture. */

import { html, set } from "./dom.js";
import { textWidth } from "./marks.js";

const SIZES = [1.25, 1.125, 1]; // In ems. A long caption is set smaller, but never below the rest of the writing.

export class CaptionView {
  #room = { width: 0, height: 0, em: 16 };
  words = html("span");
  element = html("p", { class: "caption", role: "status" }, this.words);

  /** @param {number} em */
  resize(em) {
    this.#room = { width: this.element.clientWidth, height: this.element.clientHeight, em };
  }

  /** @param {{heading: string, text: string}} caption */
  show({ heading, text }) {
    const [{ element, words }, whole] = [this, `${heading} ${text}`.trim()];
    if (element.textContent !== whole)
      words.replaceChildren(...(heading ? [html("strong", {}, heading), " "] : []), text);
    const { width, height, em } = this.#room;
    for (const size of SIZES) {
      set(words, { style: `font-size:${size}em` });
      // Measuring is slow, so a caption that is sure to fit is not measured.
      const surelyFits = Math.ceil(textWidth(whole, size * em) / width) * 1.2 * size * em <= height + 1;
      if (surelyFits || element.scrollHeight <= element.clientHeight + 2) break;
    }
  }
}
