/**
 * The messages between a page in an iframe and the deck of slides around it.
 *
 * A focused iframe swallows a clicker's keys, so every page of ours calls `embed()`. In a deck made by
 * `ttt-viz slides`, the page passes the keys out and the deck decides what they do. In any other reveal.js deck,
 * the page steps itself, and past either end asks for the next or previous slide.
 *
 *   page to deck   {ttt: "state", position, last, reply}   on starting, on each step, and in reply to an order
 *                  {ttt: "key", key, repeat}
 *   deck to page   {ttt: "order", id, move}                 move: "next", "previous", a position, or null to stay
 */

/**
 * @typedef {object} Steps What a clicker walks through.
 * @property {number} position
 * @property {number} last
 * @property {() => void} next
 * @property {() => void} previous
 * @property {(position: number) => void} jump
 */

/** @typedef {"next" | "previous" | number | null} Move */

/** @type {Steps} */
const NO_STEPS = { position: 0, last: 0, next() {}, previous() {}, jump() {} };
const CLICKER_KEYS = ["PageDown", "PageUp"];
const DECK_KEYS = ["ArrowDown", "ArrowUp", "ArrowRight", "ArrowLeft", "b", "."]; // Where the page has no use for them.

/**
 * Join whatever deck is around this page. A page with nothing to step through, such as an exercise, passes nothing.
 * @param {Steps} steps
 * @returns {() => void} To be called whenever the position changes.
 */
export function embed(steps = NO_STEPS) {
  if (parent === window) return () => {};
  let inOurDeck = false;
  /** @param {number} [reply] */
  const report = (reply) =>
    parent.postMessage({ ttt: "state", position: steps.position, last: steps.last, reply }, "*");

  /** @param {KeyboardEvent} event */
  const passOut = (event) => {
    event.preventDefault();
    event.stopPropagation();
    parent.postMessage({ ttt: "key", key: event.key, repeat: event.repeat }, "*");
  };

  /** @param {KeyboardEvent} event */
  const stepOrHandOver = (event) => {
    const forward = event.key === "PageDown";
    if (steps.position === (forward ? steps.last : 0)) {
      parent.postMessage(JSON.stringify({ method: forward ? "next" : "prev", args: [] }), "*");
      parent.focus(); // Otherwise the keys would go on stepping a page that is out of sight.
    } else {
      event.preventDefault();
      event.stopPropagation();
      steps[forward ? "next" : "previous"]();
    }
  };

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.ttt !== "order") return;
    inOurDeck = true;
    if (typeof data.move === "number") steps.jump(data.move);
    else if (data.move) steps[data.move === "next" ? "next" : "previous"]();
    report(data.id);
  });
  // Listen in the capture phase, so that no slider, menu or text box takes the clicker's keys first.
  addEventListener(
    "keydown",
    (event) => CLICKER_KEYS.includes(event.key) && isPlain(event) && (inOurDeck ? passOut : stepOrHandOver)(event),
    { capture: true },
  );
  addEventListener("keydown", (event) => {
    const [target] = event.composedPath();
    const used = event.defaultPrevented || (target instanceof Element && target.matches("input, select, textarea"));
    if (inOurDeck && !used && isPlain(event) && DECK_KEYS.includes(event.key)) passOut(event);
  });
  report();
  return () => inOurDeck && report();
}

/** @param {KeyboardEvent} event */
export function isPlain(event) {
  return !(event.ctrlKey || event.metaKey || event.altKey);
}
