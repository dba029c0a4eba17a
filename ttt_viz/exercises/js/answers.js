/** What a student may write, and whether it is what was wanted, as in answers.py. */

/** @import { Entry, Settings, Wanted } from "./types.js" */

export class Reader {
  /** @param {Settings} settings */
  constructor(settings) {
    this.settings = settings;
    this.pattern = new RegExp(settings.written);
  }

  /**
   * The sign and the number, or null if the text is no number.
   * @param {string} text
   */
  read(text) {
    const tidy = text.trim().toLowerCase();
    const found = this.pattern.exec(tidy.replace(/\s*([<>=≤≥+−–/-])\s*/g, "$1"));
    if (!found || Number(found[5] ?? 1) === 0) return null;
    const size = found[3] ? Infinity : Number(found[4]) / Number(found[5] ?? 1);
    return { sign: this.settings.signs[found[1]] ?? "", value: (found[2] ?? "+") === "+" ? size : -size };
  }

  /**
   * The shape of an answer, and the numbers in it.
   * @param {string} given
   */
  #takenApart(given) {
    const among = new RegExp(this.settings.among, "g");
    let text = given.toLowerCase();
    for (const [spelling, usual] of Object.entries(this.settings.spellings)) text = text.replaceAll(spelling, usual);
    return { shape: text.replace(among, "#").replace(/[\s,;]/g, ""), numbers: text.match(among) ?? [] };
  }

  /**
   * @param {string} given
   * @param {Wanted} wanted
   * @returns {boolean}
   */
  matches(given, wanted) {
    if (typeof wanted === "string") return given === wanted;
    if ("shape" in wanted) {
      const { shape, numbers } = this.#takenApart(given);
      return shape === wanted.shape && wanted.numbers.every((number, i) => this.matches(numbers[i] ?? "", number));
    }
    const [written, value] = [this.read(given), Number(wanted.value)];
    if (!written || !wanted.signs.includes(written.sign)) return false;
    return written.value === value || Math.abs(written.value - value) <= wanted.tolerance;
  }

  /**
   * @param {Entry} entry
   * @param {string} given
   */
  isRight({ accepts }, given) {
    return accepts.some((wanted) => this.matches(given, wanted));
  }

  /**
   * What to say of this wrong answer in particular, if anything.
   * @param {Entry} entry
   * @param {string} given
   */
  remark({ traps }, given) {
    return traps.find(([wanted]) => this.matches(given, wanted))?.[1] ?? "";
  }

  /**
   * What to say of a text that is not the number or the tuple that is asked for. Nothing, if it is one.
   * @param {Entry & {part?: string}} entry
   * @param {string} given
   */
  complaint({ accepts, part = "value" }, given) {
    const shapes = accepts.flatMap((wanted) => (typeof wanted === "object" && "shape" in wanted ? wanted.shape : []));
    const [{ shape, numbers }, { noTuple, unreadable }] = [this.#takenApart(given), this.settings];
    const isReadable = shapes.length
      ? part !== "value" || shapes.includes(shape)
      : this.read(given) || (!accepts.length && numbers.length);
    return isReadable ? "" : (shapes.length ? noTuple : unreadable).replace("{given}", () => given);
  }
}
