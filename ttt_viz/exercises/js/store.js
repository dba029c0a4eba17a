/** What a page remembers through a reload: in its own storage, or else in that of the page around it. See keeper.js. */

import { exchange, hasStorage, onChange } from "./keeper.js";

/** @import { News, Texts } from "./keeper.js" */

const [PAUSE, PATIENCE, MOST_TRIES] = [400, 3, 30]; // Milliseconds between two tries, and the tries before it says so.

/** It fires "news" when it learns what was kept, or whether anything can be. The detail lists the changed names. */
export class Store extends EventTarget {
  /** False once it is known that a reload would lose what is set. */
  kept = true;
  /** @type {Texts} */
  #texts = {};
  /** What has been set, and has not yet been kept. @type {Texts} */
  #waiting = {};
  #answered = false;

  /** @param {string[]} names */
  constructor(names) {
    super();
    this.names = names;
    onChange((name, text) => this.#hear({ texts: { [name]: text } }));
    addEventListener("message", ({ source, data }) => {
      if (source === parent && data?.ttt === "answers" && data.texts) this.#hear(data);
    });
    this.#greet(0);
  }

  /**
   * @param {string} name
   * @returns {any} An object, which is empty if nothing readable was kept.
   */
  get(name) {
    try {
      return { ...JSON.parse(this.#texts[name]) };
    } catch {
      return {};
    }
  }

  /**
   * @param {string} name
   * @param {object} value
   */
  set(name, value) {
    const text = JSON.stringify(value);
    if (text === this.#texts[name]) return;
    this.#texts[name] = this.#waiting[name] = text;
    this.#send([]);
  }

  /** Remove all that is kept under its names. */
  clear() {
    for (const name of this.names) this.#texts[name] = this.#waiting[name] = "";
    this.#send([]);
  }

  /** @param {number} tries The page around may not be listening yet. */
  #greet(tries) {
    if (this.#answered || tries > MOST_TRIES) return;
    if (tries === PATIENCE) this.#tell(false, []);
    this.#send(this.names);
    setTimeout(() => this.#greet(tries + 1), PAUSE);
  }

  /** @param {string[]} names */
  #send(names) {
    const keep = { ...this.#waiting };
    if (hasStorage() || parent === window) this.#hear(exchange(names, keep));
    else parent.postMessage({ ttt: "answers", names, keep }, "*");
    if (this.#answered && this.kept) this.#waiting = {};
  }

  /** @param {News} news */
  #hear({ texts, kept }) {
    if (kept !== undefined && this.#answered && Object.keys(texts).length) return; // A late reply to a second greeting.
    this.#answered ||= kept !== undefined && this.names.some((name) => name in texts);
    const changed = this.names.filter(
      (name) => texts[name] && texts[name] !== this.#texts[name] && !(name in this.#waiting),
    );
    for (const name of changed) this.#texts[name] = texts[name];
    this.#tell(kept ?? this.kept, changed);
  }

  /**
   * @param {boolean} kept
   * @param {string[]} changed
   */
  #tell(kept, changed) {
    if (kept === this.kept && !changed.length) return;
    this.kept = kept;
    this.dispatchEvent(new CustomEvent("news", { detail: changed }));
  }
}
