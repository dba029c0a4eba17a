/** The player inside an anywidget. A shadow root keeps its styles and the notebook's apart. */

import { createPlayer } from "../../view/player/js/any-player";
import { PHONE } from "../../view/player/js/constants";
import { html, write } from "../../view/player/js/dom";
import type { Player } from "../../view/player/js/player";
import { listen } from "./connection";
import { Habits } from "./habits";
import type { Model } from "./model";

/** @param prepare It is given each new player, just before that is shown. */
export function render({ model, el }: { model: Model; el: HTMLElement }, prepare?: (player: Player) => void) {
  const [host, style] = [html("div", { class: "ttt-widget" }), html("style")];
  const root = host.attachShadow({ mode: "open" });
  root.append(style);
  const note = html("div", { hidden: "", role: "alert", style: "color: var(--jp-error-color1, #c62828)" });
  el.append(host, note);
  let player: Player | undefined;
  const habits = new Habits();

  // The old player stays until the new one is ready, so nothing flickers.
  async function load() {
    const view = model.get("_view");
    const next = await createPlayer(view.settings);
    if (view !== model.get("_view")) return next.dispose();
    if (player) habits.learn(player);
    player?.dispose();
    player = next;
    style.textContent = view.css;
    host.style.height = `${(el.clientWidth || innerWidth) < PHONE ? view.heightOnPhone : view.height}px`;
    next.seek(model.get("step"));
    habits.apply(next);
    prepare?.(next);
    next.mount(root);
    next.addEventListener("step", () => {
      if (next.position === next.track.settled(model.get("step"))) return;
      model.set("step", next.position);
      model.save_changes();
    });
  }

  const follow = () => player?.seek(model.get("step"));
  const showNote = () => {
    write(note, model.get("_note"));
    note.hidden = !note.textContent;
  };
  const replace = () => {
    player?.pause();
    load();
  };
  const unlisten = listen(model, { "change:_view": replace, "change:step": follow, "change:_note": showNote });
  load();
  return () => {
    unlisten();
    player?.dispose();
  };
}
