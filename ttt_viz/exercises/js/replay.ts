/** The player as a pane of an exercise, and the button that shows and hides it. */

import type { AnySettings } from "../../view/player/js/any-player";
import { createPlayer } from "../../view/player/js/any-player";
import { button } from "../../view/player/js/controls";
import { html, set, write } from "../../view/player/js/dom";
import type { Player } from "../../view/player/js/player";

type PlayerView = ReturnType<Player["view"]>;

export class Replay {
  /** Where it opens. */
  step = 0;
  #player: Player | null = null;
  #loading: Promise<Player> | null = null;
  element = html("div", { class: "replay", hidden: "" });
  button = button("Replay", () => {
    if (!this.element.hidden) return this.close();
    this.open();
    this.element.scrollIntoView({ block: "nearest" }); // On a small phone it is below the edge of the screen.
  });

  /** @param settings With none, it never opens. */
  constructor(public settings: AnySettings | null) {}

  /** The focus stays where it is, so that a screen reader goes on to read the explanation. */
  async open(view?: PlayerView) {
    if (!this.settings) return;
    this.#loading ??= createPlayer(this.settings);
    this.#show(true);
    const player = this.#player ?? this.#mount(await this.#loading);
    if (view) return player.showView(view);
    player.jump(this.step);
    this.#tellView();
  }

  #mount(player: Player) {
    if (this.#player) return player;
    this.#player = player;
    player.mount(this.element);
    player.addEventListener("step", () => this.#tellView());
    return player;
  }

  #tellView() {
    this.element.dispatchEvent(new Event("view"));
  }

  /** Its player's view, or null if it is closed. */
  view() {
    return this.#player && !this.element.hidden ? this.#player.view() : null;
  }

  showView(view: PlayerView | null) {
    if (view) this.open(view);
    else this.close();
  }

  close() {
    this.#player?.pause();
    if (this.element.contains(document.activeElement)) this.button.focus();
    this.#show(false);
  }

  #show(shown: boolean) {
    set(this.element, { hidden: shown ? null : "" });
    write(this.button, shown ? "Hide replay" : "Replay");
  }

  /** The keys that reach an open replay from anywhere in its exercise. */
  press(event: KeyboardEvent) {
    if (this.element.hidden) return;
    const typing = event.target instanceof HTMLInputElement;
    if (event.key === "Escape") this.close();
    else if (!typing && ["ArrowLeft", "ArrowRight"].includes(event.key)) this.#player?.controls.press(event);
  }
}
