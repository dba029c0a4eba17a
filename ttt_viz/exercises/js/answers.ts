/** What a student may write, and whether it is what was wanted, as in answers.py. */

import type { Entry, Reading, Wanted, Within } from "./types";

export type Conditions = { sign: string; end: number }[][];

export class Reader {
  pattern;

  constructor(public settings: Reading) {
    this.pattern = new RegExp(settings.written);
  }

  /** The sign and the number, or null if the text is no number. */
  read(text: string) {
    const tidy = text.trim().toLowerCase();
    const found = this.pattern.exec(tidy.replace(/\s*([<>=≤≥+−–/-])\s*/g, "$1"));
    if (!found || Number(found[5] ?? 1) === 0) return null;
    const size = found[3] ? Infinity : Number(found[4]) / Number(found[5] ?? 1);
    return { sign: this.settings.signs[found[1]] ?? "", value: (found[2] ?? "+") === "+" ? size : -size };
  }

  /** @param text Its wins and visits, in one spelling, unless it is no such pair. */
  readCounts(text: string) {
    return text.replace("½", ".5").match(`^${this.settings.counts}$`)?.slice(1).map(Number).join();
  }

  /** @param given What to say of it, if it is not wins/visits. */
  complaintOfCounts(given: string) {
    return this.readCounts(given) ? "" : this.settings.noCounts.replace("{given}", () => given);
  }

  /** The shape of an answer, and the numbers in it. */
  #takenApart(given: string) {
    const among = new RegExp(this.settings.among, "g");
    let text = given.toLowerCase();
    for (const [spelling, usual] of Object.entries(this.settings.spellings)) text = text.replaceAll(spelling, usual);
    return { shape: text.replace(among, "#").replace(/[\s,;]/g, ""), numbers: text.match(among) ?? [] };
  }

  /** The conditions of each part of a range, or null if the text is no range. */
  #readRange(given: string, name: string): Conditions | null {
    const named = new RegExp(`(?<![a-z0-9_])${name.toLowerCase()}(?![a-z0-9_])`, "g");
    const { shape, numbers: written } = this.#takenApart(given.toLowerCase().replace(named, "x"));
    const numbers = written.flatMap((text) => this.read(text)?.value ?? []);
    if (numbers.length !== shape.split("#").length - 1) return null;
    const [{ parts: shapes, flipped }, parts] = [this.settings, [] as Conditions];
    for (const part of shape.split("or").filter((part) => !part.match(shapes.none))) {
      const brackets = part.match(shapes.interval);
      if (!(brackets || part.match(shapes.inequalities) || part.match(shapes.all))) return null;
      const signs = brackets
        ? [brackets[1] === "(" ? ">" : "≥", brackets[2] === ")" ? "<" : "≤"]
        : [...part.matchAll(/([<≤>≥=]?)#([<≤>≥=]?)/g)].map(([, before, after]) => before || (flipped[after] ?? "="));
      parts.push(signs.map((sign) => ({ sign, end: numbers.shift() ?? 0 })));
    }
    return parts;
  }

  matches(given: string, wanted: Wanted): boolean {
    if (typeof wanted === "string") return given === wanted;
    if ("parts" in wanted) {
      const parts = this.#readRange(given, wanted.name);
      return parts !== null && isSameRange(parts, wanted);
    }
    if ("shape" in wanted) {
      const { shape, numbers } = this.#takenApart(given);
      return shape === wanted.shape && wanted.numbers.every((number, i) => this.matches(numbers[i] ?? "", number));
    }
    const [written, value] = [this.read(given), Number(wanted.value)];
    if (!written || !wanted.signs.includes(written.sign)) return false;
    return written.value === value || Math.abs(written.value - value) <= wanted.tolerance;
  }

  isRight({ accepts }: Entry, given: string) {
    return accepts.some((wanted) => this.matches(given, wanted));
  }

  /** What to say of this wrong answer in particular, if anything. */
  remark({ traps }: Entry, given: string) {
    return traps.find(([wanted]) => this.matches(given, wanted))?.[1] ?? "";
  }

  /** What to say of a text that is not the number, the tuple or the range that is asked for. Nothing, if it is one. */
  complaint({ accepts }: Pick<Entry, "accepts">, given: string) {
    const [{ shape, numbers }, { noRange, noTuple, unreadable }] = [this.#takenApart(given), this.settings];
    const [first] = accepts.filter((wanted) => typeof wanted === "object");
    let said = this.read(given) || (!first && numbers.length) ? "" : unreadable;
    if (first && "parts" in first) said = this.#readRange(given, first.name) ? "" : noRange;
    if (first && "shape" in first) said = accepts.some((form) => Object(form).shape === shape) ? "" : noTuple;
    return said.replace("{given}", () => given);
  }
}

/** Two ranges are the same if they agree at every end of either, and between those. */
function isSameRange(written: Conditions, { parts, bounds }: Within) {
  const ends = parts.flat().map(([, end]) => end);
  const snapped = (value: number) =>
    Number(ends.find((end) => Math.abs(Number(end.value) - value) <= end.tolerance)?.value ?? value);
  const holds = (conditions: Conditions, x: number): boolean =>
    conditions.some((part) => part.every(({ sign, end }) => (x < end ? "<≤" : x > end ? ">≥" : "≤≥=").includes(sign)));
  const given = written.map((part) => part.map(({ sign, end }) => ({ sign, end: snapped(end) })));
  const key = parts.map((part) => part.map(([sign, end]) => ({ sign, end: Number(end.value) })));
  const [least, most] = bounds.map(({ value }) => Number(value));
  const points = [0, least, most, ...[...given, ...key].flat().map(({ end }) => end)]
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const tried = [points[0] - 1, ...points.flatMap((x, i) => [x, (x + (points[i + 1] ?? x + 2)) / 2])];
  return tried.every((x) => x < least || x > most || holds(given, x) === holds(key, x));
}
