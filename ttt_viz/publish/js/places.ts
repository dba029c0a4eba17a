/**
 * Keep the slide and each player at one *place* in every window, and the players through a reload.
 *
 * The projector's deck holds the places. Each preview in the speaker's window greets it, and from then on they tell
 * each other of every move. A page from a file has no origin to share a channel by, so this goes by postMessage.
 * Where two windows disagree, as when the speaker went on during a reload, the later move counts.
 *
 *   preview to projector   {ttt: "hello", known, key, places}   again and again, since the projector may be reloaded
 *   either way             {ttt: "places", places, from}
 */

import type { Frame } from "./frames";
import type { Reveal } from "./reveal";
import { IS_CURRENT_PREVIEW, IS_PREVIEW } from "./speaker";

/** What has a place. It fires "move" when it has been moved in this window. */
interface Movable extends EventTarget {
  place(): object;
  follow(place: unknown): unknown;
}

/** By the player's number or "slide", with the time of the move. */
type Places = Record<string, { time: number }>;

const GREETING = 700; // Milliseconds between two.

export function sharePlaces(reveal: Reveal, frames: Frame[]) {
  const movables = new Map<string, Movable>(Object.entries(frames));
  const slide = new CurrentSlide(reveal);
  if (!IS_PREVIEW || IS_CURRENT_PREVIEW) movables.set("slide", slide);
  // The sizes tell this deck from one that has since been written to the same file.
  const key = `ttt-viz ${location.pathname} ${frames.map(({ size }) => size)}`;
  const places: Places = IS_PREVIEW ? {} : { slide: { ...slide.place(), time: 1 } };
  const others: Set<Window> = new Set(IS_PREVIEW && parent.opener ? [parent.opener] : []);
  const name = Math.random();
  let known = 0; // The name of the projector's deck, as this preview last heard it. A reload changes it.
  const timeOf = (which: string) => places[which]?.time ?? 0;

  /**
   * Keep these places, and tell the other windows.
   * @param source Who knows already.
   */
  const spread = (news: Places, source: MessageEventSource | null) => {
    Object.assign(places, news);
    for (const other of others)
      if (other !== source) other.postMessage({ ttt: "places", places: news, from: name }, "*");
    // After a reload, it is the address that names the slide.
    if (!IS_PREVIEW) withStorage((storage) => storage.setItem(key, JSON.stringify({ ...places, slide: { time: 0 } })));
  };
  /** Move whatever has a place that was heard of from elsewhere, if that move is the later one. */
  const follow = (heard: Places, source: MessageEventSource | null) => {
    const news = Object.entries(heard).filter(([which, { time }]) => time > timeOf(which));
    for (const [which, place] of news) movables.get(which)?.follow(place);
    spread(Object.fromEntries(news), source);
  };

  for (const [which, movable] of movables) {
    movable.addEventListener("move", () => {
      const time = Math.max(Date.now(), timeOf(which) + 1);
      spread({ [which]: { ...movable.place(), time } }, null);
    });
  }
  addEventListener("message", (event) => {
    const [source, { data }] = [event.source as Window | null, event];
    if (data?.ttt === "hello" && !IS_PREVIEW && source?.parent.opener === window && data.known !== name) {
      others.add(source);
      if (data.key === key) follow(data.places, source);
      source.postMessage({ ttt: "places", places, from: name }, "*");
    } else if (data?.ttt === "places" && source && others.has(source)) {
      known = data.from;
      follow(data.places, source);
    }
  });
  if (IS_PREVIEW) {
    const greet = () => parent.opener?.postMessage({ ttt: "hello", known, key, places }, "*");
    greet();
    setInterval(greet, GREETING);
  } else {
    withStorage((storage) => follow(JSON.parse(storage.getItem(key) ?? "{}"), null));
  }
}

/** The slide on show, with its fragment, its open answers, and whether the screen is black. */
class CurrentSlide extends EventTarget implements Movable {
  /** Its place as the other windows know it, in JSON. */
  #shared;

  constructor(public reveal: Reveal) {
    super();
    this.#shared = JSON.stringify(this.place());
    // It waits, since one press may fire several events, and a click opens an answer only after its event.
    const check = () => setTimeout(() => this.#shareIfMoved());
    for (const type of ["slidechanged", "fragmentshown", "fragmenthidden", "paused", "resumed"]) reveal.on(type, check);
    addEventListener("click", check);
  }

  place() {
    const { h, v, f = -1 } = this.reveal.getIndices();
    return { h, v, f, isBlack: this.reveal.isPaused(), opened: this.#answers().map(({ open }) => open) };
  }

  follow({ h, v, f, isBlack, opened }: ReturnType<CurrentSlide["place"]>) {
    this.reveal.slide(h, v, f);
    this.reveal.togglePause(isBlack);
    for (const [index, answer] of this.#answers().entries()) answer.open = opened[index];
    this.#shared = JSON.stringify(this.place());
  }

  #answers() {
    return [...this.reveal.getCurrentSlide().querySelectorAll("details")];
  }

  #shareIfMoved() {
    const before = this.#shared;
    this.#shared = JSON.stringify(this.place());
    if (this.#shared !== before) this.dispatchEvent(new Event("move"));
  }
}

/** A browser may refuse a page its storage. The deck then only starts afresh when it is reloaded. */
function withStorage(use: (storage: Storage) => void) {
  try {
    use(sessionStorage);
  } catch {}
}
