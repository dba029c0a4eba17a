/** What the user has switched in a player, so that the player of the next search can open the same way. */

import type { Player } from "../../view/player/js/player";
import type { Switches } from "../../view/player/js/search-panel";
import { SearchPlayer } from "../../view/player/js/search-player";

export class Habits {
  #switches: Switches | null = null;
  #speed = "";

  /** @param player It is about to be replaced. */
  learn(player: Player) {
    this.#speed = player.controls.speed.value;
    if (player instanceof SearchPlayer) this.#switches = player.switches;
  }

  /** @param player It is about to be mounted. */
  apply(player: Player) {
    const { speed } = player.controls;
    if ([...speed.options].some(({ value }) => value === this.#speed)) speed.value = this.#speed;
    if (player instanceof SearchPlayer && this.#switches) player.switches = this.#switches;
  }
}
