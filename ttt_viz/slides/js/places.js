/**
 * Keep each player at one step in every window, and through a reload.
 *
 * reveal.js shows the speaker further copies of the deck, in frames of a second window, and keeps only their slides
 * in step. The projector's deck holds the players' places. Each copy greets it, and from then on they tell each other
 * of every move. A page from a file has no origin to share a channel by, so this goes by postMessage.
 *
 *   copy to projector   {ttt: "hello", known}     again and again, since the projector may have been reloaded
 *   either way          {ttt: "places", places, from}
 */

/** @import { Frame, Place } from "./frames.js" */

const GREETING = 700; // Milliseconds between two.

/**
 * @param {Frame[]} frames
 * @param {boolean} isCopy Whether this deck is in the speaker's window.
 */
export function sharePlaces(frames, isCopy) {
  // The sizes tell this deck from one that has since been written to the same file.
  const key = `ttt-viz ${location.pathname} ${frames.map(({ element }) => element.dataset.page?.length)}`;
  /** @type {Record<number, Place>} */
  const places = {};
  /** @type {Set<Window>} */
  const others = new Set(isCopy && parent.opener ? [parent.opener] : []);
  const name = Math.random();
  let known = 0;

  /**
   * @param {Record<number, Place>} news
   * @param {MessageEventSource | null} source Who knows already.
   */
  const spread = (news, source) => {
    Object.assign(places, news);
    for (const other of others)
      if (other !== source) other.postMessage({ ttt: "places", places: news, from: name }, "*");
    if (!isCopy) withStorage((storage) => storage.setItem(key, JSON.stringify(places)));
  };
  /**
   * @param {Record<number, Place>} news
   * @param {MessageEventSource | null} source
   */
  const follow = (news, source) => {
    for (const [index, place] of Object.entries(news)) frames[Number(index)]?.follow(place);
    spread(news, source);
  };

  frames.forEach((frame, index) => {
    frame.addEventListener("move", () =>
      spread({ [index]: { position: frame.position, skipping: frame.skipping } }, null),
    );
  });
  addEventListener("message", (event) => {
    const [source, { data }] = [/** @type {Window | null} */ (event.source), event];
    if (data?.ttt === "hello" && !isCopy && source?.parent.opener === window && data.known !== name) {
      others.add(source);
      source.postMessage({ ttt: "places", places, from: name }, "*");
    } else if (data?.ttt === "places" && source && others.has(source)) {
      known = data.from;
      follow(data.places, source);
    }
  });
  if (isCopy) {
    const greet = () => parent.opener?.postMessage({ ttt: "hello", known }, "*");
    greet();
    setInterval(greet, GREETING);
  } else {
    withStorage((storage) => follow(JSON.parse(storage.getItem(key) ?? "{}"), null));
  }
}

/**
 * A browser may refuse a page its storage. The deck then only starts afresh when it is reloaded.
 * @param {(storage: Storage) => void} use
 */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {}
}
