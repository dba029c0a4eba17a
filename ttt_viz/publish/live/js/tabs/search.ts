/** The Search tab: `tv.explore`. Its work is the widget's checkpoint, and the last whole tree that it has shown. */

import type { Host, Output } from "../host";
import type { Reply } from "../interpreter";
import { storedName, without } from "./links";
import type { Fields } from "./storage";
import { type Offer, Tab } from "./tab";

const LAST_TREE = "last tree";

export class SearchTab extends Tab {
  hasUndo = true;
  /** Whether the widget has shown the stored work. It has not if that search was stopped, or could not be made. */
  #isRestored = false;

  constructor(host: Host, output: Output) {
    super(host, output);
    output.addEventListener("checkpoint", () => this.#hear(output.checkpoint ?? {}));
    output.addEventListener("reply", (event) => (event as CustomEvent<Reply>).detail.script && this.announce());
  }

  load(link: Fields | null) {
    this.isFromLink = link !== null;
    this.use(storedName("tree", link), link ?? {});
    // The picture that shows while Python starts is of the opening search, and must not pass for another.
    if (Object.keys(without(this.slot.fields, [LAST_TREE, "history"])).length) this.output.greet({ hidesStill: true });
  }

  essence({ draft, tree, position }: Fields) {
    return draft ?? tree ?? position ?? "";
  }

  /** The tree for the other tabs, if there has been one. */
  get tree(): string | undefined {
    return lastTree(this.slot.fields);
  }

  show() {
    this.#isRestored = false;
    this.host.show(this.output, { do: "search" }, without(this.slot.fields, [LAST_TREE]));
  }

  offer(): Offer {
    const { checkpoint = {}, isWidget } = this.output;
    if (!isWidget) return { refusal: "There is no link until the search is on show." };
    if ("draft" in checkpoint) return { refusal: "There is no link while the text in the box cannot be read." };
    if ("bare" in checkpoint) return { refusal: "There is no link until the tree is finished, and can be searched." };
    // A checkpoint leaves out the game that the widget opens with.
    return { fields: "tree" in checkpoint ? checkpoint : { game: "tictactoe", ...checkpoint } };
  }

  #hear(checkpoint: Fields) {
    const { touched, stepped } = this.output;
    this.#isRestored ||= this.essence(checkpoint) === this.essence(this.slot.fields);
    // Whoever has only stepped through a link gets its own step again, the next time that they open it.
    const keepsStep = this.#isRestored && (!this.isFromLink || this.slot.isChanged);
    if (touched || (stepped && keepsStep)) {
      const tree = lastTree(checkpoint) ?? this.tree;
      const fields = tree === undefined ? checkpoint : { ...checkpoint, [LAST_TREE]: tree };
      if (this.#isRestored) this.slot.save(fields);
      else this.slot.replace(fields);
      this.#isRestored = true;
    }
    this.announce();
  }
}

function lastTree(fields: Fields): string | undefined {
  return "tree" in fields && !("bare" in fields) ? fields.tree : fields[LAST_TREE];
}
