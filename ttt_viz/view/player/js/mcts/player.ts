/** The player of a Monte Carlo tree search. */

import { showAsPage } from "../embed";
import { inflate } from "../payload";
import { evenTrack, Player } from "../player";
import { MCTSPanel } from "./panel";
import { MCTSRecord } from "./record";
import type { MCTSSettings } from "./types";

export async function start(host: Element, settings: MCTSSettings) {
  showAsPage(host, await createMCTSPlayer(settings));
}

export async function createMCTSPlayer(settings: MCTSSettings) {
  const [stops, data] = await Promise.all([inflate(settings.stops), inflate(settings.mcts)]);
  return new MCTSPlayer(new MCTSRecord(JSON.parse(new TextDecoder().decode(data))), stops, settings);
}

class MCTSPlayer extends Player {
  panel;

  constructor(record: MCTSRecord, stops: ArrayBuffer, settings: MCTSSettings) {
    super("Search player", evenTrack(record.last), stops, settings);
    this.panel = new MCTSPanel(record, this);
    const keys = { r: () => this.panel.playRollout() };
    this.assemble({ kind: "mcts", panels: [this.panel], keys, stopsName: "By iteration" });
  }

  view() {
    return { ...super.view(), replays: this.panel.replays };
  }

  showView(view: ReturnType<MCTSPlayer["view"]>) {
    super.showView(view);
    if (view.replays > this.panel.replays) this.panel.playRollout();
    this.panel.replays = view.replays;
  }

  draw(from: number | null) {
    this.panel.show(from !== null, this.ownCaption(0));
  }
}
