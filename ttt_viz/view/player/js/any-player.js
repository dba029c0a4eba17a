/** The player that suits a search, for a widget or an exercise. A search's own page holds only its own player. */

import { createMCTSPlayer } from "./mcts/player.js";
import { createPlayer } from "./player.js";

/** @typedef {import("./types.js").Settings | import("./mcts/types.js").MCTSSettings} AnySettings */
/** @typedef {import("./player.js").Player | import("./mcts/player.js").MCTSPlayer} AnyPlayer */

/**
 * @param {AnySettings} settings
 * @returns {Promise<AnyPlayer>}
 */
export function createAnyPlayer(settings) {
  return "mcts" in settings ? createMCTSPlayer(settings) : createPlayer(settings);
}
