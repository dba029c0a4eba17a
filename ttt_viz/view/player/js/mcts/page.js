/** The player of a Monte Carlo tree search as a whole page, which may be an iframe in a notebook or a slide. */

import { embed } from "../embed.js";
import { createMCTSPlayer } from "./player.js";

/** @import { MCTSSettings } from "./types.js" */

/**
 * @param {Element} host
 * @param {MCTSSettings} settings
 */
export async function start(host, settings) {
  const player = await createMCTSPlayer(settings);
  player.mount(host);
  embed(player);
}
