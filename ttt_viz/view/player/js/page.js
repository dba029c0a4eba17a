/** The player as a whole page, which may be an iframe in a notebook or a slide. */

import { embed } from "./embed.js";
import { createPlayer } from "./player.js";

/** @import { Settings } from "./types.js" */

/**
 * @param {Element} host
 * @param {Settings} settings
 */
export async function start(host, settings) {
  const player = await createPlayer(settings);
  player.mount(host);
  embed(player);
}
