/** The player that suits a search, for a widget or an exercise. A search's own page holds only its own player. */

import { createMCTSPlayer } from "./mcts/player.js";
import { createSearchPlayer } from "./search-player.js";

/** @typedef {import("./types.js").SearchSettings | import("./mcts/types.js").MCTSSettings} AnySettings */

/**
 * @param {AnySettings} settings
 * @returns {Promise<import("./player.js").Player>}
 */
export function createPlayer(settings) {
  return "mcts" in settings ? createMCTSPlayer(settings) : createSearchPlayer(settings);
}
