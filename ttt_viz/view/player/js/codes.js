/** An event's code taken apart, as in record/codes.py. */

import { BOUND_UNIT, BOUNDS, LABELS, UNKNOWN } from "./constants.js";

/** @param {number} code */
export function eventOf(code) {
  return code % BOUND_UNIT;
}

/** @param {number} code */
export function boundOf(code) {
  return Math.floor(code / BOUND_UNIT) % BOUNDS.length;
}

/**
 * 3, ≥3, ≤3 or 3?
 * @param {string} value
 * @param {number} bound
 */
export function label(value, bound) {
  return value === UNKNOWN ? value : LABELS[bound].replace("{}", value);
}

/**
 * The first of 0 ... length - 1 that passes the test, or length. Every later one must pass too.
 * @param {number} length
 * @param {(i: number) => boolean} test
 */
export function firstWhere(length, test) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
