/** The player of a Monte Carlo tree search. */

import { showAsPage } from "../embed.js";
import { inflate } from "../payload.js";
import { evenTrack, Player } from "../player.js";
import { MCTSPanel } from "./panel.js";
import { MCTSRecord } from "./record.js";

/** @import { MCTSSettings } from "./types.js" */

/**
 * @param {Element} host
 * @param {MCTSSettings} settings
 */
export async function start(host, settings) {
  showAsPage(host, await createMCTSPlayer(settings));
}

/** @param {MCTSSettings} settings */
export async function createMCTSPlayer(settings) {
  const [stops, data] = await Promise.all([inflate(settings.stops), inflate(settings.mcts)]);
  return new MCTSPlayer(new MCTSRecord(JSON.parse(new TextDecoder().decode(data))), stops, settings);
}

class MCTSPlayer extends Player {
  /**
   * @param {MCTSRecord} record
   * @param {ArrayBuffer} stops
   * @param {MCTSSettings} settings
   */
  constructor(record, stops, settings) {
    super("Search player", evenTrack(record.last), stops, settings);
    this.panel = new MCTSPanel(record, this);
    const keys = { r: () => this.panel.playRollout() };
    this.assemble({ kind: "mcts", panels: [this.panel], keys, stopsName: "By iteration" });
  }

  /** @param {number | null} from */
  draw(from) {
    this.panel.show(from !== null, this.ownCaption(0));
  }
}
