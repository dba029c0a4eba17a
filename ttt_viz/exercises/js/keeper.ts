/**
 * Answers in the browser's storage. A sandboxed frame has none, so the page around it keeps them by running `start`.
 *
 *   frame to page   {ttt: "answers", names, keep}   the names that it wants to hear of, and the texts to keep
 *   page to frame   {ttt: "answers", texts, kept}   in reply, and with no `kept` when another window changes one
 */

export type Texts = Record<string, string>;
export type News = { texts: Texts; kept?: boolean };

const PREFIX = "ttt-viz answers ";

export function hasStorage() {
  try {
    return Boolean(localStorage);
  } catch {
    return false;
  }
}

/** Write `keep`, and read `names`. An empty text removes its entry. */
export function exchange(names: string[], keep: Texts): News {
  const texts: Texts = Object.fromEntries(names.map((name) => [name, ""]));
  try {
    for (const name of names) texts[name] = localStorage.getItem(PREFIX + name) ?? "";
    for (const [name, text] of Object.entries(keep)) {
      if (text) localStorage.setItem(PREFIX + name, text);
      else localStorage.removeItem(PREFIX + name);
    }
    return { texts, kept: true };
  } catch {
    return { texts, kept: false };
  }
}

/** @param listener Called when another window changes or removes a text. */
export function onChange(listener: (name: string, text: string) => void) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX)) listener(key.slice(PREFIX.length), newValue || "{}");
  });
}

/** Keep the answers of this page's own frames. Every output of a notebook calls it, and only the first call counts. */
export function start() {
  if (Reflect.has(window, PREFIX)) return;
  Reflect.set(window, PREFIX, true);
  const listeners: Map<string, Set<Window>> = new Map();
  addEventListener("message", ({ source, data }) => {
    const frame = source as Window | null;
    if (data?.ttt !== "answers" || !data.names || frame?.parent !== window) return;
    for (const name of data.names) listeners.set(name, (listeners.get(name) ?? new Set()).add(frame));
    frame.postMessage({ ttt: "answers", ...exchange(data.names, data.keep) }, "*");
  });
  onChange((name, text) => {
    for (const frame of listeners.get(name) ?? []) frame.postMessage({ ttt: "answers", texts: { [name]: text } }, "*");
  });
}

/** In a frame that has frames of its own, pass their messages up, and the replies down. */
export function relay() {
  addEventListener("message", ({ source, data }) => {
    if (data?.ttt !== "answers") return;
    const frames = [...document.querySelectorAll("iframe")].map(({ contentWindow }) => contentWindow);
    if (source === parent) for (const frame of frames) frame?.postMessage(data, "*");
    else if (frames.some((frame) => frame === source)) parent.postMessage(data, "*");
  });
}
