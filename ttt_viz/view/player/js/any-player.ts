/** The player that suits a search, for a widget or an exercise. A search's own page holds only its own player. */

import { createMCTSPlayer } from "./mcts/player";
import type { MCTSSettings } from "./mcts/types";
import type { Player } from "./player";
import { createSearchPlayer } from "./search-player";
import type { SearchSettings } from "./types";

export type AnySettings = SearchSettings | MCTSSettings;

export function createPlayer(settings: AnySettings): Promise<Player> {
  return "mcts" in settings ? createMCTSPlayer(settings) : createSearchPlayer(settings);
}
