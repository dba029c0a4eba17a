/**
 * The messages between a page in an iframe and the deck of slides around it.
 *
 * A focused iframe swallows a clicker's keys, so every page of ours calls `embed()`. In a deck made by
 * `ttt-viz slides`, the page passes the keys out and the deck decides what they do. In any other reveal.js deck,
 * the page steps itself, and past either end asks for the next or previous slide.
 *
 *   page to deck   {ttt: "state", position, first, last, ahead, view, touched, reply}
 *                      on starting, on each step, when the reader has touched the page, and in reply to an order
 *                  {ttt: "key", key, repeat}
 *   deck to page   {ttt: "order", id, move, view}
 *                      move: "next", "previous", a position, or null to stay. With a view, it shows that instead.
 *
 * A *view* is all that another window needs to show the same picture: the position, and what the reader has opened.
 * Notebooks hold the pages of earlier releases. They have no view, and some have only `position`, `last` and `reply`.
 */

import { hasModifier } from "./controls";
import type { Player } from "./player";

export type Move = "next" | "previous" | number | null;

/** What a clicker can go through, such as a player. It fires "step" when it has moved. */
export interface Steps extends EventTarget {
  position: number;
  first: number;
  last: number;
  /** How many presses are left. */
  ahead(): number;
  next(): void;
  previous(): void;
  jump(position: number): void;
  view(): object;
  showView(view: object): void;
  /** Whether a further key acts as one of the clicker's just now. */
  isClickerKey?(event: KeyboardEvent): boolean;
}

const CLICKER_KEYS = ["PageDown", "PageUp"];
const BACK_KEYS = ["PageUp", "ArrowLeft"];
const SLIDE_KEYS = ["ArrowDown", "ArrowUp"];
const DECK_KEYS = [...SLIDE_KEYS, "ArrowRight", "ArrowLeft", "b", "."]; // Where the page has no use for them.
// The events that may change a view. A part that changes by itself fires "view".
const TOUCHES = ["click", "change", "keydown", "pointermove", "wheel", "view"];

/**
 * Let a clicker drive a page, and join whatever deck is around it.
 * @param steps A page with nothing to step through or to share, such as a homework, has none.
 * @param isForDeck Whether our own deck gets a key before the page's controls do.
 */
export function embed(steps?: Steps, isForDeck?: (event: KeyboardEvent) => boolean) {
  const isAlone = parent === window;
  let [inOurDeck, obeying] = [false, false];
  const report = (why: { reply?: number; touched?: boolean } = {}) => {
    const { position = 0, first = 0, last = 0 } = steps ?? {};
    const state = { position, first, last, ahead: steps?.ahead() ?? 0, view: steps?.view() };
    parent.postMessage({ ttt: "state", ...state, ...why }, "*");
  };

  const passOut = (event: KeyboardEvent) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    parent.postMessage({ ttt: "key", key: event.key, repeat: event.repeat }, "*");
  };

  const stepOrHandOver = (event: KeyboardEvent) => {
    const forward = !BACK_KEYS.includes(event.key);
    if (steps && canStep(steps, forward)) {
      event.preventDefault();
      event.stopPropagation();
      steps[forward ? "next" : "previous"]();
    } else if (!isAlone) {
      parent.postMessage(JSON.stringify({ method: forward ? "next" : "prev", args: [] }), "*");
      parent.focus(); // Otherwise the keys would go on stepping a page that is out of sight.
    }
  };

  // Listen in the capture phase, so that no slider, menu or text box takes these keys first.
  addEventListener(
    "keydown",
    (event) => {
      if (hasModifier(event)) return;
      if (CLICKER_KEYS.includes(event.key) || steps?.isClickerKey?.(event)) {
        (inOurDeck ? passOut : stepOrHandOver)(event);
      } else if (inOurDeck && isForDeck?.(event)) passOut(event);
    },
    { capture: true },
  );
  if (isAlone) return;
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.ttt !== "order") return;
    inOurDeck = obeying = true;
    if (data.view) steps?.showView(data.view);
    else if (typeof data.move === "number") steps?.jump(data.move);
    else if (data.move) steps?.[data.move === "next" ? "next" : "previous"]();
    obeying = false;
    report({ reply: data.id });
  });
  addEventListener("keydown", (event) => {
    const [target] = event.composedPath();
    const typed = "input:not([type=range]), select, textarea";
    const used = event.defaultPrevented || (target instanceof Element && target.matches(typed));
    if (inOurDeck && !used && !hasModifier(event) && DECK_KEYS.includes(event.key)) passOut(event);
  });
  const reportTouch = (event: Event) => {
    const isOnlyHovering = event.type === "pointermove" && !(event as PointerEvent).buttons;
    if (inOurDeck && !obeying && !isOnlyHovering) setTimeout(report, 0, { touched: true }); // Once it has had its effect.
  };
  for (const type of TOUCHES) addEventListener(type, reportTouch, { capture: true, passive: true });
  steps?.addEventListener("step", () => inOurDeck && !obeying && report());
  report();
}

function canStep(steps: Steps, forward: boolean) {
  return forward ? steps.ahead() > 0 : steps.position > steps.first;
}

/** In a player, → and ← are the deck's at either end of the steps. ↓ and ↑ always are, even on the slider. */
function leavesPlayer(player: Player, { key, target }: KeyboardEvent) {
  if (target instanceof Element && target.matches("select, [role=tree]")) return false;
  if (key === "ArrowRight" || key === "ArrowLeft") return !canStep(player, key === "ArrowRight");
  return SLIDE_KEYS.includes(key);
}

/** Show a player as the whole of its page, and give it the keys. */
export function showAsPage(host: Element, player: Player) {
  player.mount(host);
  document.addEventListener("keydown", (event) => player.controls.press(event));
  embed(player, (event) => leavesPlayer(player, event));
}
