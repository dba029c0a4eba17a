/** The moves from the root to the branch that the reader has picked. Each leads back up to its position. */

import type { Branch } from "./branch";
import type { Browsing } from "./browsing";
import { moveName } from "./browsing";
import { button } from "./controls";
import { html } from "./dom";

export class Trail {
  #shown: Branch | null = null;
  moves = html("div", { class: "crumbs" });
  element;

  /** @param replay Takes the time to a branch. */
  constructor(
    public browsing: Browsing,
    replay: (branch: Branch) => void,
  ) {
    this.element = html(
      "nav",
      { class: "trail", "aria-label": "Trail of moves", hidden: "" },
      this.moves,
      button("Replay from here", () => browsing.chosen && replay(browsing.chosen), { kind: "primary" }),
      button("Back to the search", () => browsing.reset(), { icon: "close", key: "Esc" }),
    );
  }

  show() {
    const { chosen } = this.browsing;
    if (chosen === this.#shown) return;
    this.#shown = chosen;
    // The button that was pressed is about to go, and the player's keys would go with the focus.
    if (this.element.matches(":focus-within")) this.element.closest<HTMLElement>(".ttt")?.focus();
    this.element.hidden = !chosen;
    const crumb = (branch: Branch) => button(moveName(branch), () => this.browsing.choose(branch, true));
    this.moves.replaceChildren(...(chosen?.lineage ?? []).flatMap((branch) => ["›", crumb(branch)]).slice(1));
    this.moves.scrollLeft = this.moves.scrollWidth;
  }
}
