/** An event's code taken apart, as in record/codes.py. */

import { BOUND_UNIT, BOUNDS, LABELS, UNKNOWN } from "./constants";

export function eventOf(code: number) {
  return code % BOUND_UNIT;
}

export function boundOf(code: number) {
  return Math.floor(code / BOUND_UNIT) % BOUNDS.length;
}

/** 3, ≥3, ≤3 or 3? */
export function label(value: string, bound: number) {
  return value === UNKNOWN ? value : LABELS[bound].replace("{}", value);
}

/** The first of 0 ... length - 1 that passes the test, or length. Every later one must pass too. */
export function firstWhere(length: number, test: (i: number) => boolean) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
