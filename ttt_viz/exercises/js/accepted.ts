/** The answers that a field accepts, and whether a student's text is one of them, as in marking/accepted.py. */

import { ROUNDING } from "./constants";
import { holds, type Parts, readCounts, readNumbers, readRanges, readTuples, samplePoints } from "./spelling";

/** A number, give or take `tolerance`, written bare or after one of `signs`. JSON gives an infinite value as text. */
export type WantedNumber = { value: number | string; tolerance: number; signs: string };
/** A tuple, with a number for each player. */
export type Numbers = { numbers: WantedNumber[] };
/** A node's wins and visits. They are no fraction: 2/4 is not 1/2. */
export type Counts = { wins: number; visits: number };
/** A range of the unknown called `name`. Outside `bounds`, an answer may say what it likes. */
export type Within = { name: string; parts: [string, WantedNumber][][]; bounds: [WantedNumber, WantedNumber] };
/** A right answer. A string is one of a fixed set of choices. */
export type Wanted = WantedNumber | Numbers | Counts | Within | string;

/** Whether any reading of the student's text is this answer. */
export function matches(given: string, wanted: Wanted): boolean {
  if (typeof wanted === "string") return given === wanted;
  if ("parts" in wanted) return readRanges(given, wanted.name).some((parts) => isSameRange(parts, wanted));
  if ("wins" in wanted)
    return readCounts(given).some(([wins, visits]) => wins === wanted.wins && visits === wanted.visits);
  if ("numbers" in wanted) {
    const tuples = readTuples(given).filter((values) => values.length === wanted.numbers.length);
    return tuples.some((values) => values.every((value, i) => isClose(value, wanted.numbers[i])));
  }
  return readNumbers(given).some(([sign, value]) => wanted.signs.includes(sign) && isClose(value, wanted));
}

function isClose(value: number, wanted: WantedNumber) {
  return value === Number(wanted.value) || Math.abs(value - Number(wanted.value)) <= wanted.tolerance;
}

/** Two ranges are the same if they agree at every end of either, and between those. */
function isSameRange(written: Parts, wanted: Within) {
  const ends = wanted.parts.flat().map(([, end]) => end);
  const snapped = (value: number) => Number(ends.find((end) => isClose(value, end))?.value ?? value);
  const given: Parts = written.map((part) => part.map(([sign, value]) => [sign, snapped(value)]));
  const key: Parts = wanted.parts.map((part) => part.map(([sign, end]) => [sign, Number(end.value)]));
  const [least, most] = wanted.bounds.map(({ value }) => Number(value));
  const points = samplePoints([least, most, ...[...given, ...key].flat().map(([, end]) => end)]);
  return points.every((x) => x < least || x > most || holds(given, x) === holds(key, x));
}

/** A number that may be given to two decimals, if it has more. */
export function rounded(value: number): WantedNumber {
  const hasManyDecimals = Number.isFinite(value) && Math.abs(Number(value.toFixed(2)) - value) > 1e-9;
  return { value, tolerance: hasManyDecimals ? Math.min(ROUNDING, Math.abs(value) / 20) : 1e-9, signs: "" };
}
