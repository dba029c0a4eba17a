/**
 * Answers in the browser's storage. A sandboxed frame has none, so the page around it keeps them by running `start`.
 *
 *   frame to page   {ttt: "answers", own, keep}                the names that it wants to hear of, and the texts to keep
 *   page to frame   {ttt: "answers", texts, kept, isOnSlide}   in reply; only `texts`, when another window changes one
 *
 * An entry belongs to the page at one path. One with no path is for any page: homework is kept so, since it is often
 * downloaded again, and earlier releases kept everything so. A page reads that entry until it writes its own.
 * A frame that wants such entries sends `names` in place of `own`. An earlier release's keeper hears only that.
 */

export type Texts = Record<string, string>;
export type News = { texts: Texts; kept?: boolean; isOnSlide?: boolean };

export const ANY_PAGE = "ttt-viz answers ";

export function hasStorage() {
  try {
    return Boolean(localStorage);
  } catch {
    return false;
  }
}

/** What the keys of this page's entries start with. */
export function thisPage() {
  // JupyterLab's address follows the active tab, and nothing in its page names a notebook for good.
  if (document.getElementById("jupyter-config-data")) return `${ANY_PAGE}in Jupyter `;
  // A frame that was made from a text has no path of its own.
  const paths = [location.href, document.baseURI].map((address) => new URL(address).pathname);
  const path = paths.find((each) => each.startsWith("/")) ?? "/";
  return `${ANY_PAGE}at ${path.replace(/(?:(\/)index)?\.html$/, "$1")} `; // Servers let these endings be left out.
}

/**
 * Write `keep`, and read `names`. An empty text removes its entry.
 * @param page `thisPage()` or ANY_PAGE.
 */
export function exchange(page: string, names: string[], keep: Texts): News {
  const texts: Texts = Object.fromEntries(names.map((name) => [name, ""]));
  try {
    for (const name of names) {
      texts[name] = localStorage.getItem(page + name) ?? localStorage.getItem(ANY_PAGE + name) ?? "";
    }
    for (const [name, text] of Object.entries(keep)) {
      if (text) localStorage.setItem(page + name, text);
      else localStorage.removeItem(page + name);
      if (page !== ANY_PAGE) localStorage.removeItem(ANY_PAGE + name);
    }
    return { texts, kept: true };
  } catch {
    return { texts, kept: false };
  }
}

/**
 * @param pageNow Gives `thisPage()` or ANY_PAGE. Some sites change their path without loading a page.
 * @param listener Called when another window changes or removes a text.
 */
export function onChange(pageNow: () => string, listener: (name: string, text: string) => void) {
  addEventListener("storage", ({ key, newValue }) => {
    const page = pageNow();
    if (key?.startsWith(page)) listener(key.slice(page.length), newValue || "{}");
  });
}

/** Keep the answers of this page's own frames. Every output of a notebook calls it, and only the first call counts. */
export function start() {
  if (Reflect.has(window, "ttt-viz keeper")) return;
  Reflect.set(window, "ttt-viz keeper", true);
  const listeners: Map<string, Set<Window>> = new Map();
  addEventListener("message", ({ source, data }) => {
    const [frame, names] = [source as Window | null, data?.own ?? data?.names];
    if (data?.ttt !== "answers" || !names || frame?.parent !== window) return;
    const page = data.own ? thisPage() : ANY_PAGE;
    for (const name of names) listeners.set(page + name, (listeners.get(page + name) ?? new Set()).add(frame));
    const slides = [...document.querySelectorAll<HTMLIFrameElement>(".reveal iframe")];
    const isOnSlide = slides.some(({ contentWindow }) => contentWindow === frame);
    frame.postMessage({ ttt: "answers", ...exchange(page, names, data.keep), isOnSlide }, "*");
  });
  for (const pageNow of [thisPage, () => ANY_PAGE]) {
    onChange(pageNow, (name, text) => {
      const news = { ttt: "answers", texts: { [name]: text } };
      for (const frame of listeners.get(pageNow() + name) ?? []) frame.postMessage(news, "*");
    });
  }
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
