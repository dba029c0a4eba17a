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
   * @param {string} given
   * @param {Wanted} wanted
   */
  matches(given, wanted) {
    if (typeof wanted === "string") return given === wanted;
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
   * What to say of a text that is no number. Nothing, if it is one.
   * @param {string} given
   */
  complaint(given) {
    return this.read(given) ? "" : this.settings.unreadable.replace("{given}", () => given);
  }
}
