/**
 * The messages between a page in an iframe and the deck of slides around it.
 *
 * A focused iframe swallows a clicker's keys, so every page of ours calls `embed()`. In a deck made by
 * `ttt-viz slides`, the page passes the keys out and the deck decides what they do. In any other reveal.js deck,
 * the page steps itself, and past either end asks for the next or previous slide.
 *
 *   page to deck   {ttt: "state", position, first, last, ahead, skipping, reply}
 *                      on starting, on each step, and in reply to an order
 *                  {ttt: "key", key, repeat}
 *   deck to page   {ttt: "order", id, move, skipping}
 *                      move: "next", "previous", a position, or null to stay
 *
 * Notebooks hold the pages of earlier releases, whose states have only `position`, `last` and `reply`.
 */

import { hasModifier } from "./controls";
import type { Player } from "./player";

export type Move = "next" | "previous" | number | null;

const CLICKER_KEYS = ["PageDown", "PageUp"];
const SLIDE_KEYS = ["ArrowDown", "ArrowUp"];
const DECK_KEYS = [...SLIDE_KEYS, "ArrowRight", "ArrowLeft", "b", "."]; // Where the page has no use for them.

/**
 * Give a page's player the keys, and join whatever deck is around the page.
 * @param player A page with nothing to step through, such as an exercise, has none.
 */
export function embed(player?: Player) {
  document.addEventListener("keydown", (event) => player?.controls.press(event));
  if (parent === window) return;
  let [inOurDeck, obeying] = [false, false];
  const report = (reply?: number) => {
    const { position = 0, first = 0, last = 0, skipping = false } = player ?? {};
    parent.postMessage({ ttt: "state", position, first, last, ahead: player?.ahead() ?? 0, skipping, reply }, "*");
  };
  const canStep = (forward: boolean) => Boolean(player && (forward ? player.ahead() : player.position > player.first));

  const passOut = (event: KeyboardEvent) => {
    event.preventDefault();
    event.stopPropagation();
    parent.postMessage({ ttt: "key", key: event.key, repeat: event.repeat }, "*");
  };

  const stepOrHandOver = (event: KeyboardEvent) => {
    const forward = event.key === "PageDown";
    if (canStep(forward)) {
      event.preventDefault();
      event.stopPropagation();
      player?.[forward ? "next" : "previous"]();
    } else {
      parent.postMessage(JSON.stringify({ method: forward ? "next" : "prev", args: [] }), "*");
      parent.focus(); // Otherwise the keys would go on stepping a page that is out of sight.
    }
  };

  /** In a player, → and ← are the deck's at either end of the steps. ↓ and ↑ always are, even on the slider. */
  const leavesPlayer = ({ key, target }: KeyboardEvent) =>
    player &&
    !(target instanceof Element && target.matches("select, [role=tree]")) &&
    (SLIDE_KEYS.includes(key) || (key === "ArrowRight" && !canStep(true)) || (key === "ArrowLeft" && !canStep(false)));

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.ttt !== "order") return;
    inOurDeck = obeying = true;
    if (typeof data.skipping === "boolean") player?.skip(data.skipping);
    if (typeof data.move === "number") player?.jump(data.move);
    else if (data.move) player?.[data.move === "next" ? "next" : "previous"]();
    obeying = false;
    report(data.id);
  });
  // Listen in the capture phase, so that no slider, menu or text box takes these keys first.
  addEventListener(
    "keydown",
    (event) => {
      if (hasModifier(event)) return;
      if (CLICKER_KEYS.includes(event.key)) (inOurDeck ? passOut : stepOrHandOver)(event);
      else if (inOurDeck && leavesPlayer(event)) passOut(event);
    },
    { capture: true },
  );
  addEventListener("keydown", (event) => {
    const [target] = event.composedPath();
    const typed = "input:not([type=range]), select, textarea";
    const used = event.defaultPrevented || (target instanceof Element && target.matches(typed));
    if (inOurDeck && !used && !hasModifier(event) && DECK_KEYS.includes(event.key)) passOut(event);
  });
  player?.addEventListener("step", () => inOurDeck && !obeying && report());
  report();
}

/** Show a player as the whole of its page. */
export function showAsPage(host: Element, player: Player) {
  player.mount(host);
  embed(player);
}
