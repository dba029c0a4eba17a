/** Where the reader has wandered to in the tree. None of it moves the time. */

import type { Branch } from "./branch";
import type { Frame } from "./frame";

export class Browsing {
  /** The branch that the reader has picked, which the views then show in place of the current one. */
  chosen: Branch | null = null;
  /** The branches that the reader has opened (true) or closed (false). */
  wishes: Map<Branch, boolean> = new Map();

  /** @param changed Draws the picture again. */
  constructor(public changed: () => void = () => {}) {}

  /** @param open Whether to open or close it too. */
  choose(branch: Branch | null, open?: boolean) {
    this.chosen = branch;
    for (const above of branch?.parent?.lineage ?? []) this.wishes.set(above, true);
    if (branch && open !== undefined) this.wishes.set(branch, open);
    this.changed();
  }

  /** The time has moved. What the reader opened stays open, and nothing hides the search any longer. */
  follow() {
    this.chosen = null;
    for (const [branch, open] of this.wishes) if (!open) this.wishes.delete(branch);
  }

  reset() {
    this.wishes.clear();
    this.choose(null);
  }

  /** What is chosen and opened, in a form that another window can read. */
  view() {
    const wishes = [...this.wishes].map(([branch, open]) => ({ path: pathTo(branch), open }));
    return { chosen: this.chosen && pathTo(this.chosen), wishes };
  }

  showView(view: ReturnType<Browsing["view"]>, rootOf: (iteration: number) => Branch) {
    if (JSON.stringify(view) === JSON.stringify(this.view())) return; // Drawing again would stop what is moving.
    const branchAt = ([iteration, ...moves]: number[]) =>
      moves.reduce((branch, move) => branch.children[move], rootOf(iteration));
    this.chosen = view.chosen && branchAt(view.chosen);
    this.wishes = new Map(view.wishes.map(({ path, open }) => [branchAt(path), open]));
    this.changed();
  }

  /** The branch that the picture is arranged around. */
  focus(frame: Frame) {
    return this.chosen ?? frame.current;
  }
}

/** The number of a branch's iteration, and then of each move that leads to it. */
function pathTo({ lineage: [root, ...below], sources }: Branch) {
  return [sources.record.roots.indexOf(root.node ?? 0), ...below.map(({ index }) => index)];
}

/** Whether a branch has moves to show. Those of a game's position are unknown until the search has come to it. */
export function canOpen(frame: Frame, branch: Branch) {
  const isKnown = frame.whole.record.head.explicit || frame.whole.hasReached(branch.node);
  return isKnown && branch.children.length > 0;
}

/** The children of a branch, without a re-search that the search has not decided on yet. */
export function childrenOf(frame: Frame, branch: Branch) {
  return branch.children.filter(({ node }) => node === null || !frame.whole.isHidden(node));
}

/** What to call the move to a branch. */
export function moveName({ facts, index, parent, sources }: Branch) {
  if (!parent) return "Start";
  const fromLeft = sources.record.rightToLeft ? parent.children.length - index : index + 1;
  if (facts.move && facts.chance) return `${facts.move} (${facts.chance})`;
  return facts.move || facts.chance || facts.info[1] || `move ${fromLeft}`;
}
