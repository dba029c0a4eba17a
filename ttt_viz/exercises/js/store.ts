/** What a page remembers through a reload: in its own storage, or else in that of the page around it. See keeper.ts. */

import type { News, Texts } from "./keeper";
import { ANY_PAGE, exchange, hasStorage, onChange, thisPage } from "./keeper";

const [PAUSE, PATIENCE, MOST_TRIES] = [400, 3, 30]; // Milliseconds between two tries, and the tries before it says so.

/**
 * It fires "news" when it learns what was kept, or whether anything can be. The detail lists the changed names.
 * After the first of those, it fires "slide" if the page around is a deck.
 */
export class Store extends EventTarget {
  /** False once it is known that a reload would lose what is set. */
  kept = true;
  isOnSlide = false;
  #texts: Texts = {};
  /** What has been set, and has not yet been kept. */
  #waiting: Texts = {};
  #answered = false;
  #page = () => (this.anyPage ? ANY_PAGE : thisPage());

  /** @param anyPage Whether a copy of the page at another address has the same entries. */
  constructor(
    public names: string[],
    public anyPage = false,
  ) {
    super();
    onChange(this.#page, (name, text) => this.#hear({ texts: { [name]: text } }));
    addEventListener("message", ({ source, data }) => {
      if (source === parent && data?.ttt === "answers" && data.texts) this.#hear(data);
    });
    this.#greet(0);
  }

  /** The object that was kept under a name. It is empty if nothing readable was. */
  get(name: string) {
    try {
      return { ...JSON.parse(this.#texts[name]) };
    } catch {
      return {};
    }
  }

  set(name: string, value: object) {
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

  /** @param tries The page around may not be listening yet. */
  #greet(tries: number) {
    if (this.#answered || tries > MOST_TRIES) return;
    if (tries === PATIENCE) this.#tell(false, []);
    this.#send(this.names);
    setTimeout(() => this.#greet(tries + 1), PAUSE);
  }

  #send(names: string[]) {
    const keep = { ...this.#waiting };
    if (hasStorage() || parent === window) this.#hear(exchange(this.#page(), names, keep));
    else parent.postMessage({ ttt: "answers", [this.anyPage ? "names" : "own"]: names, keep }, "*");
    if (this.#answered && this.kept) this.#waiting = {};
  }

  #hear({ texts, kept, isOnSlide }: News) {
    if (kept !== undefined && this.#answered && Object.keys(texts).length) return; // A late reply to a second greeting.
    this.#answered ||= kept !== undefined && this.names.some((name) => name in texts);
    const changed = this.names.filter(
      (name) => texts[name] && texts[name] !== this.#texts[name] && !(name in this.#waiting),
    );
    for (const name of changed) this.#texts[name] = texts[name];
    this.#tell(kept ?? this.kept, changed);
    if (!isOnSlide || this.isOnSlide) return;
    this.isOnSlide = true;
    this.dispatchEvent(new Event("slide"));
  }

  #tell(kept: boolean, changed: string[]) {
    if (kept === this.kept && !changed.length) return;
    this.kept = kept;
    this.dispatchEvent(new CustomEvent("news", { detail: changed }));
  }
}
