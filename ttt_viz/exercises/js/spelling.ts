/** Reads what a student types, as marking/spelling.py does and with its tables. A reader returns every reading. */

import * as shared from "./constants";

/** The kind of answer that a field takes: `size` is a tuple's length, and `name` a range's unknown. */
export type Syntax = {
  kind: "number" | "tuple" | "range" | "counts" | "choice" | "switch";
  size: number;
  name: string;
};
/** ["≤", 3] stands for x ≤ 3. */
type Condition = [sign: string, end: number];
/** A range: x meets all the conditions of at least one part. */
export type Parts = Condition[][];

/** Why the text cannot be read as this kind of answer, and how to write one. "" if it can, or if it is blank. */
export function complaint(text: string, syntax: Syntax): string {
  if (search(`^${shared.SPACE}*$`, text) || isReadable(text, syntax)) return "";
  const sentence = `${shared.CAUSES[cause(text, syntax)]} ${shared.ADVICE[syntax.kind]}`;
  const size = shared.SIZES[syntax.size] ?? "the right count of";
  const fields: Record<string, string> = { given: text, size, name: syntax.name || "x" };
  return sentence.replace(/\{(\w+)\}/g, (_, field) => fields[field]);
}

function isReadable(text: string, syntax: Syntax) {
  if (syntax.kind === "range") return readRanges(text, syntax.name).length > 0;
  if (syntax.kind === "counts") return readCounts(text).length > 0;
  return syntax.kind === "choice" || syntax.kind === "switch" || numbersIn(text, syntax) !== null;
}

/** The key in CAUSES that best says why an unreadable text is so. */
function cause(text: string, { kind }: Syntax) {
  if (kind !== "counts" && search(shared.ZERO_DIVISOR, readings(text)[0])) return "zero";
  if (kind === "tuple" && readTuples(text).length) return "size";
  const letter = search(shared.LETTER, plain(text));
  if (kind === "range" && letter && readRanges(text, letter[0]).length) return "letter";
  return kind;
}

/** The numbers of a "number" answer (without its bound sign) or of a "tuple" answer. null if it is unreadable. */
export function numbersIn(text: string, { kind, size }: Syntax): number[] | null {
  if (kind === "number") return readNumbers(text).map(([, value]) => [value])[0] ?? null;
  if (kind === "tuple") return readTuples(text).find((values) => values.length === size) ?? null;
  return null;
}

/** Each reading of the text as a number: its bound sign (≤, ≥ or "") and its value. */
export function readNumbers(text: string): Condition[] {
  const found = fitting(shared.NUMBER, text, shared.AROUND_A_NUMBER);
  const numbers = found.map(([, sign, written]): Condition => [sign ?? "", numeric(written)]);
  return numbers.filter(([, value]) => !Number.isNaN(value));
}

/** Each reading of the text as a tuple, of any length. */
export function readTuples(text: string): number[][] {
  const tuples = fitting(shared.TUPLE, text).map(([, inside]) => inside.split(RegExp(shared.SEPARATOR)).map(numeric));
  return tuples.filter((values) => !values.some(Number.isNaN));
}

/** Each reading of the text as wins and visits. */
export function readCounts(text: string): number[][] {
  return fitting(shared.COUNTS, text).map(([, wins, visits]) => [numeric(wins), numeric(visits)]);
}

/** Each reading of the text as a range of the unknown called `name`, which may also be written as x. */
export function readRanges(text: string, name: string): Parts[] {
  const ranges = readings(text, name).map(range);
  return ranges.filter((parts) => parts !== null);
}

/** The range that one reading stands for, or null if it is no range. */
function range(reading: string): Parts | null {
  const values = findAll(shared.VALUE, reading).map(([written]) => numeric(written));
  if (reading.includes("#") || values.some(Number.isNaN)) return null;
  const shape = rewritten(reading, [[shared.VALUE, "#"], ...shared.SHAPES]);
  if (shape === "∅") return [];
  if (shape.includes("≠") && shape.includes("∪")) return null; // "x ≠ 2 or 5" does not mean what it says.
  const parts: Parts = [];
  for (const clause of shape.split("∪")) {
    const inequalities: Parts = [];
    for (const inequality of clause.split(/[,&]/)) {
      if (!search(shared.INEQUALITY, inequality)) return null;
      const signs = findAll(shared.CONDITION, inequality).map(([, before, after]) => before || shared.FLIPPED[after]);
      inequalities.push(signs.map((sign) => [sign, values.shift() ?? NaN]));
    }
    const meant = combined(inequalities, clause);
    if (!meant) return null;
    parts.push(...meant);
  }
  return parts;
}

/** What a clause means by listing inequalities: all of them, or any if no two overlap. null if that is in doubt. */
function combined(inequalities: Parts, clause: string): Parts | null {
  const conditions = inequalities.flat();
  const points = samplePoints(conditions.map(([, end]) => end));
  const overlap = points.some((x) => inequalities.filter((inequality) => holds([inequality], x)).length > 1);
  if (!overlap) return clause.includes("&") ? null : inequalities;
  return !clause.includes(",") || conditions.length === 2 ? [conditions] : null;
}

/** Whether x is in the range. */
export function holds(parts: Parts, x: number): boolean {
  return parts.some((part) => part.every(([sign, end]) => trueSigns(x, end).includes(sign)));
}

function trueSigns(x: number, end: number) {
  if (x === end) return "≤≥=";
  return x < end ? "<≤≠" : ">≥≠";
}

/** The finite ends, and a point in each stretch between and beyond them. They tell apart ranges with these ends. */
export function samplePoints(ends: number[]): number[] {
  const points = [...new Set([0, ...ends.filter(Number.isFinite)])].sort((a, b) => a - b);
  const between = points.slice(1).map((high, i) => (points[i] + high) / 2);
  return [points[0] - 1, points[points.length - 1] + 1, ...points, ...between];
}

/** The value of a number such as -∞, 2.5, 25/3 or 8_1/3. It is NaN for anything else, such as 1/0 or 8_4/3. */
function numeric(written: string): number {
  const found = search(shared.VALUE_GROUPS, written);
  if (!found) return NaN;
  const [, sign, whole, above, below] = found;
  const [numerator, denominator] = [Number(above ?? Infinity), Number(below ?? 1)];
  if (denominator === 0 || (whole && numerator >= denominator)) return NaN;
  const size = (whole ? Number(whole) * denominator + numerator : numerator) / denominator;
  return sign === "-" ? -size : size;
}

/** The pattern's match in each reading of the text that has one, once the table has rewritten it. */
function fitting(pattern: string, text: string, table: string[][] = []) {
  const found = readings(text).map((reading) => search(pattern, rewritten(reading, table)));
  return found.filter((match) => match !== null);
}

/** The different readings of a text, each in the one spelling. The unknown called `name`, an identifier, becomes x. */
function readings(text: string, name = ""): string[] {
  const naming = name ? [[`(?<!\\w)${plain(name)}(?!\\w)`, "x"]] : [];
  const tidy = rewritten(plain(text), [...naming, ...shared.SYMBOLS]);
  const ways = (shared.READINGS as [string, string[][]][]).filter(([fits]) => search(fits, tidy));
  const different = new Set(ways.map(([, table]) => rewritten(tidy, table)));
  return [...different].map((reading) => rewritten(reading, shared.WORDS));
}

/** The text in lower case and in Unicode's plain forms, such as 3 for a full-width ３. "" if it is too long. */
function plain(text: string) {
  if ([...text].length > shared.LONGEST) return "";
  return text.replace(RegExp(shared.RAISED, "gu"), "_$1").normalize("NFKC").toLowerCase();
}

/** The text after each replacement of the table, in which Python's \1 is JavaScript's $1. */
function rewritten(text: string, table: string[][]) {
  for (const [pattern, replacement] of table) {
    text = text.replace(RegExp(pattern, "gu"), replacement.replaceAll("\\", "$"));
  }
  return text;
}

function search(pattern: string, text: string) {
  return RegExp(pattern, "u").exec(text);
}

function findAll(pattern: string, text: string) {
  return [...text.matchAll(RegExp(pattern, "gu"))];
}
