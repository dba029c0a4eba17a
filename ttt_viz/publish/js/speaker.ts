/**
 * The speaker's window. reveal.js's notes plugin opens it, with the notes, a clock, and two *previews*: copies of the
 * deck in frames, one of the current slide and one of what comes next.
 *
 * The plugin passes keys on without saying that they are held, and lays each preview out for its own small box. So the
 * projector's deck adds a script to that window. places.ts then keeps the current preview and the projector in step.
 *
 *   projector to window   {ttt: "screen", width, height}    as JSON, since the plugin parses every message
 *   window to preview     {ttt: "keydown", press}
 */

type Size = { width: number; height: number };

/** Which deck this is. The plugin marks its previews in their addresses. */
export const IS_PREVIEW = /receiver/i.test(location.search);
export const IS_CURRENT_PREVIEW = IS_PREVIEW && location.search.includes("postMessageEvents");

const STYLE = `
  #current-slide, #upcoming-slide { overflow: clip }
  :is(#current-slide, #upcoming-slide) > iframe {
    position: absolute; width: var(--width); height: var(--height); transform-origin: 0 0; scale: var(--scale);
  }
  /* A preview must be laid out even when it is unseen, since it measures its slides and takes the keys. */
  html body[data-speaker-layout="notes-only"] :is(#current-slide, #upcoming-slide) {
    display: block; opacity: 0; pointer-events: none;
  }`;

/** In the projector's deck: adapt the speaker's window when it opens, and keep telling it the size of the screen. */
export function serveSpeaker() {
  const screen = (): Size => ({ width: innerWidth, height: innerHeight });
  const open = window.open.bind(window);
  // The plugin keeps its window to itself, so catch that as it is opened. Its page is written straight afterwards.
  window.open = (...request) => {
    const opened = open(...request);
    queueMicrotask(() => {
      const add = (tag: string, textContent: string) =>
        opened?.document.head.append(Object.assign(opened.document.createElement(tag), { textContent }));
      add("style", STYLE);
      add("script", `(${inSpeakersWindow})(${JSON.stringify(screen())})`);
    });
    return opened;
  };
  addEventListener("message", ({ source, data }) => {
    const isHeartbeat = typeof data === "string" && data.includes('"heartbeat"'); // The plugin sends one each second.
    if (isHeartbeat) (source as Window).postMessage(JSON.stringify({ ttt: "screen", ...screen() }), "*");
  });
}

/** It runs there from its text, so that it outlives a reload of the projector. It can use nothing else of this file. */
function inSpeakersWindow(screen: Size) {
  const MARGIN = 14; // Pixels. The padding of a preview's box, and the preview's border.
  const boxes = [...document.querySelectorAll<HTMLElement>("#current-slide, #upcoming-slide")];
  const [current, upcoming] = boxes;
  upcoming.inert = true; // With the focus, it would take the clicker's keys.
  const scale = () => {
    const { width, height } = screen;
    for (const box of boxes) {
      const factor = Math.min((box.clientWidth - MARGIN) / width, (box.clientHeight - MARGIN) / height);
      box.style.cssText = `--width: ${width}px; --height: ${height}px; --scale: ${factor}`;
    }
  };
  const observer = new ResizeObserver(scale);
  for (const box of boxes) observer.observe(box);
  addEventListener("message", ({ data }) => {
    if (typeof data !== "string" || !data.startsWith('{"ttt":"screen"')) return;
    screen = JSON.parse(data);
    scale();
  });

  addEventListener("keydown", (event) => {
    const { key, keyCode, repeat, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (/^(Page|Arrow|Home|End| )/.test(key)) event.preventDefault(); // They would also work the menu of layouts.
    const preview = current.querySelector("iframe")?.contentWindow;
    preview?.postMessage({ ttt: "keydown", press: { key, keyCode, repeat, shiftKey } }, "*");
  });
}

/** In the current preview: take the keys of the speaker's window as if they were pressed here. */
export function takeSpeakersKeys() {
  addEventListener("message", ({ source, data }) => {
    if (source === parent && data?.ttt === "keydown") document.dispatchEvent(new KeyboardEvent("keydown", data.press));
  });
}
