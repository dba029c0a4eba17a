/** Start a page whose script and styles are deflated, as they are in a notebook, where every output carries them. */

import { html } from "./dom";
import { inflate } from "./payload";

export async function start(host: Element, { packed, settings }: { packed: string; settings: unknown }) {
  const { script, css } = JSON.parse(new TextDecoder().decode(await inflate(packed)));
  document.head.append(html("style", {}, css), html("script", {}, `window.page = ${script}`));
  Reflect.get(window, "page").start(host, settings);
}
