/**
 * Keep each player at one step in every window, and through a reload.
 *
 * reveal.js shows the speaker further copies of the deck, in frames of a second window, and keeps only their slides
 * in step. The projector's deck holds the players' places. Each copy greets it, and from then on they tell each other
 * of every move. A page from a file has no origin to share a channel by, so this goes by postMessage.
 * Where two windows disagree, as when the speaker went on during a reload, the later move counts.
 *
 *   copy to projector   {ttt: "hello", known, key, places}   again and again, since the projector may be reloaded
 *   either way          {ttt: "places", places, from}
 */

import type { Frame, Place } from "./frames";

/** By the player's number, with the time of its move. */
export type Places = Record<string, Place & { time: number }>;

const GREETING = 700; // Milliseconds between two.

/** @param isCopy Whether this deck is in the speaker's window. */
export function sharePlaces(frames: Frame[], isCopy: boolean) {
  // The sizes tell this deck from one that has since been written to the same file.
  const key = `ttt-viz ${location.pathname} ${frames.map(({ element }) => element.dataset.page?.length)}`;
  const places: Places = {};
  const others: Set<Window> = new Set(isCopy && parent.opener ? [parent.opener] : []);
  const name = Math.random();
  let known = 0; // The name of the projector's deck, as this copy last heard it. A reload changes it.
  const timeOf = (index: string | number) => places[index]?.time ?? 0;

  /**
   * Keep these places, and tell the other windows.
   * @param source Who knows already.
   */
  const spread = (news: Places, source: MessageEventSource | null) => {
    Object.assign(places, news);
    for (const other of others)
      if (other !== source) other.postMessage({ ttt: "places", places: news, from: name }, "*");
    if (!isCopy) withStorage((storage) => storage.setItem(key, JSON.stringify(places)));
  };
  /** Move each player whose place was heard of from elsewhere, if that move is the later one. */
  const follow = (heard: Places, source: MessageEventSource | null) => {
    const news = Object.entries(heard).filter(([index, { time }]) => time > timeOf(index));
    for (const [index, place] of news) frames[Number(index)]?.follow(place);
    spread(Object.fromEntries(news), source);
  };

  frames.forEach((frame, index) => {
    frame.addEventListener("move", () => {
      const time = Math.max(Date.now(), timeOf(index) + 1);
      spread({ [index]: { position: frame.position, skipping: frame.skipping, time } }, null);
    });
  });
  addEventListener("message", (event) => {
    const [source, { data }] = [event.source as Window | null, event];
    if (data?.ttt === "hello" && !isCopy && source?.parent.opener === window && data.known !== name) {
      others.add(source);
      if (data.key === key) follow(data.places, source);
      source.postMessage({ ttt: "places", places, from: name }, "*");
    } else if (data?.ttt === "places" && source && others.has(source)) {
      known = data.from;
      follow(data.places, source);
    }
  });
  if (isCopy) {
    const greet = () => parent.opener?.postMessage({ ttt: "hello", known, key, places }, "*");
    greet();
    setInterval(greet, GREETING);
  } else {
    withStorage((storage) => follow(JSON.parse(storage.getItem(key) ?? "{}"), null));
  }
}

/** A browser may refuse a page its storage. The deck then only starts afresh when it is reloaded. */
function withStorage(use: (storage: Storage) => void) {
  try {
    use(sessionStorage);
  } catch {}
}
