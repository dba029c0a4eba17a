/** A widget with no kernel behind it, drawn from its saved state. An inert one takes no clicks: none could be answered. */

import { embed } from "../../view/player/js/embed";

export async function start(host: HTMLElement, { state, inert }: { state: Record<string, unknown>; inert: boolean }) {
  const ignore = () => {};
  const get = (name: string) => name === "_is_still" || state[name];
  const model = { get, set: ignore, save_changes: ignore, on: ignore, off: ignore, send: ignore };
  host.inert = inert;
  await Reflect.get(window, "widget").render({ model, el: host });
  embed();
}
