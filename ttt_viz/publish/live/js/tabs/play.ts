/** The Play tab: `tv.play`. Each game of its menu has work of its own, which is the widget's checkpoint. */

import { count } from "../../../../view/player/js/dom";
import type { Host, Output } from "../host";
import { type Fields, keep, recall } from "./storage";
import { byId, offers, Tab } from "./tab";

export class PlayTab extends Tab {
  hasUndo = true;
  menu = byId<HTMLSelectElement>("game");

  constructor(host: Host, output: Output) {
    super(host, output);
    const { value } = recall("game");
    if (offers(this.menu, value)) this.menu.value = value;
    this.#load();
    this.menu.addEventListener("change", () => {
      keep("game", { value: this.menu.value });
      this.#load();
      this.announce();
    });
    output.addEventListener("checkpoint", () => output.touched && this.save(output.checkpoint ?? {}));
  }

  #load() {
    this.use(`game ${this.menu.value}`, {});
  }

  essence({ moves = "" }: Fields) {
    return moves;
  }

  label(fields: Fields) {
    return count(this.essence(fields).split(" ").length, "move");
  }

  show() {
    const { fields } = this.slot;
    this.host.show(this.output, { do: "game", name: this.menu.value }, "moves" in fields ? fields : undefined);
  }
}
