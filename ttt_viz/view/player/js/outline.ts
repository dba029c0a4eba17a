/** The tree as a screen reader hears it, and as the keyboard walks it. The picture follows. */

import type { Branch } from "./branch";
import type { Browsing } from "./browsing";
import { canOpen, childrenOf, moveName } from "./browsing";
import { meaning, mover } from "./caption";
import { INNER_KINDS } from "./constants";
import { hasModifier } from "./controls";
import { html, set, write } from "./dom";
import type { Frame } from "./frame";

const REACH = 15; // How many siblings are listed to each side of the one that is being looked at.
const STATUSES: Record<string, string> = {
  unvisited: "not visited yet",
  active: "being searched",
  current: "the current node",
  pruned: "pruned",
  dropped: "dropped",
};
let outlines = 0; // For ids that no other panel has.

export class Outline {
  #id = `outline${outlines++}`;
  #frame: Frame | null = null;
  #listed: Branch[] = [];
  element = html("div", { class: "spoken outline-list", role: "tree", "aria-label": "The search tree", tabindex: 0 });

  constructor(public browsing: Browsing) {
    this.element.addEventListener("keydown", (event) => this.#press(event));
    this.element.addEventListener("focus", () => this.#frame && browsing.choose(browsing.focus(this.#frame)));
  }

  #isOpen(frame: Frame, branch: Branch) {
    const isOnPath = frame.current.at(branch.ply) === branch;
    return canOpen(frame, branch) && (this.browsing.wishes.get(branch) ?? isOnPath);
  }

  show(frame: Frame) {
    const focus = this.browsing.focus(frame);
    const list = (branch: Branch): Branch[] => {
      if (!this.#isOpen(frame, branch)) return [branch];
      const middle = focus.at(branch.ply) === branch ? (focus.at(branch.ply + 1)?.index ?? 0) : 0;
      const near = childrenOf(frame, branch).slice(Math.max(0, middle - REACH), middle + REACH);
      return [branch, ...near.flatMap(list)];
    };
    [this.#frame, this.#listed] = [frame, list(frame.root)];
    const items = this.element.children;
    while (items.length > this.#listed.length) items[items.length - 1].remove();
    this.#listed.forEach((branch, i) => {
      const item = items[i] ?? this.element.appendChild(html("div", { role: "treeitem", id: `${this.#id}-${i}` }));
      write(item, describe(frame, branch));
      set(item, {
        "aria-level": branch.ply + 1,
        "aria-expanded": canOpen(frame, branch) ? String(this.#isOpen(frame, branch)) : null,
        "aria-selected": String(branch === focus),
      });
    });
    set(this.element, { "aria-activedescendant": `${this.#id}-${Math.max(0, this.#listed.indexOf(focus))}` });
  }

  /** The keys are those of any tree of folders. */
  #press(event: KeyboardEvent) {
    const [frame, { browsing }] = [this.#frame, this];
    if (!frame || hasModifier(event)) return;
    const focus = browsing.focus(frame);
    const [index, isOpen] = [this.#listed.indexOf(focus), this.#isOpen(frame, focus)];
    const goTo = (branch?: Branch | null) => browsing.choose(branch ?? focus);
    const action = {
      ArrowDown: () => goTo(this.#listed[index + 1]),
      ArrowUp: () => goTo(this.#listed[index - 1]),
      ArrowRight: () => (isOpen ? goTo(this.#listed[index + 1]) : browsing.choose(focus, true)),
      ArrowLeft: () => (isOpen ? browsing.choose(focus, false) : goTo(focus.parent)),
      Enter: () => browsing.choose(focus, !isOpen),
      Home: () => goTo(frame.root),
      End: () => goTo(this.#listed.at(-1)),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
}

/** A branch in words: "5, O to move, value ≤0, a draw at best for X, 610 of 55,505 nodes". */
export function describe(frame: Frame, branch: Branch) {
  const [{ kind, info, move, chance }, { record }] = [branch.facts, frame.whole];
  const { status, value, edge, window, cut, by } = frame.look(branch);
  const [isInner, isReached] = [INNER_KINDS.includes(kind), status === "finished" || edge === "path"];
  const size = frame.size(branch).join(" ");
  const facts = [
    moveName(branch),
    (move || chance || !branch.parent) && info[1],
    isInner ? `${mover(record, kind, info)} to move` : isReached && info[2],
    value && `value ${value}`,
    isInner && meaning(record, value),
    ...window.map((line) => line.replace(/(?<=\S \S+) /g, " then ")),
    cut?.join(": "),
    size.includes(" of ") ? `${size} nodes` : size,
    edge === "best" && "the best move so far",
    isReached && by === "whole" && `${record.head.title} only`,
    STATUSES[status],
  ];
  return facts.filter(Boolean).join(", ");
}
