/**
 * The chosen node of a tree that is being edited, and the ways to go from it to another.
 *
 * Python makes every change. A change of shape is made here too, so that keys which come before its answer still go to
 * the right node.
 */

import type { TreeNode } from "./scenes";

/** The child indices that lead to a node. */
export type Path = number[];

export class TreeCursor {
  root = blankLeaf();
  path: Path = [];

  /** Take Python's tree. If it lacks the chosen node, the nearest ancestor is chosen. */
  follow(root: TreeNode) {
    this.root = structuredClone(root);
    while (!nodeAt(this.root, this.path)) this.path = this.path.slice(0, -1);
  }

  get node() {
    return nodeAt(this.root, this.path) ?? this.root;
  }

  get isLeaf() {
    return !this.node.children.length;
  }

  /** The chosen node's place among its siblings. */
  get index() {
    return this.path.at(-1) ?? 0;
  }

  /** The children of the chosen node's parent. */
  get siblings() {
    return this.path.length ? (nodeAt(this.root, this.path.slice(0, -1))?.children ?? []) : [this.root];
  }

  /** For screen readers: "Leaf, child 3 of child 1 of the root". */
  get description() {
    const what = [this.isLeaf ? "Leaf" : `${this.node.kind} node`, this.node.name].join(" ").trim();
    const where = this.path.toReversed().map((index) => `child ${index + 1} of `);
    return `${what}, ${where.join("")}the root`;
  }

  /** The paths of the leaves, or of only the blank ones, from left to right. */
  leaves(onlyBlank = false) {
    return pathsOf(this.root).filter((path) => {
      const node = nodeAt(this.root, path);
      return !node?.children.length && !(onlyBlank && node?.value);
    });
  }

  /** The leaf after the chosen node, or the one before it. */
  nextLeaf(forward: boolean) {
    const paths = pathsOf(this.root);
    if (!forward) paths.reverse();
    const after = paths.slice(paths.findIndex((path) => isSame(path, this.path)) + 1);
    return after.find((path) => !nodeAt(this.root, path)?.children.length);
  }

  /** Where an arrow key leads: to the parent, the first child, or the next node of the same level. */
  neighbour(key: string) {
    if (key === "ArrowUp") return this.path.slice(0, -1);
    if (key === "ArrowDown") return this.isLeaf ? undefined : [...this.path, 0];
    const level = pathsOf(this.root).filter(({ length }) => length === this.path.length);
    return level[level.findIndex((path) => isSame(path, this.path)) + (key === "ArrowRight" ? 1 : -1)];
  }

  /** Give the chosen node one more child. A leaf's first child takes over its value. */
  addChild() {
    const { node } = this;
    node.children.push({ ...blankLeaf(), value: node.value });
    node.value = "";
  }

  /** Remove the chosen node, and choose its neighbour, or else its parent. */
  remove() {
    const { siblings, index } = this;
    if (!this.path.length) this.root = blankLeaf();
    siblings.splice(index, 1);
    this.path = siblings.length ? this.path.with(-1, Math.min(index, siblings.length - 1)) : this.path.slice(0, -1);
  }

  /** @param offset How many places to move the chosen node to the right. */
  shift(offset: number) {
    const { siblings, index } = this;
    siblings.splice(index + offset, 0, ...siblings.splice(index, 1));
    this.path = this.path.with(-1, index + offset);
  }

  /** Make the node at a path the last child of the chosen one, and choose it. */
  adopt(path: Path) {
    const parent = this.node;
    this.path = path;
    const { node, siblings, index } = this;
    siblings.splice(index, 1);
    parent.children.push(node);
    this.path = pathsOf(this.root).find((each) => nodeAt(this.root, each) === node) ?? [];
  }
}

/** The path of every node: parents before children, from left to right. */
export function pathsOf(node: TreeNode, path: Path = []): Path[] {
  return [path, ...node.children.flatMap((child, index) => pathsOf(child, [...path, index]))];
}

export function isSame(path: Path, other: Path) {
  return path.join() === other.join();
}

/** Whether a node is another, or lies below it. */
export function isWithin(path: Path, ancestor: Path) {
  return isSame(path.slice(0, ancestor.length), ancestor);
}

function nodeAt(root: TreeNode, path: Path) {
  return path.reduce<TreeNode | undefined>((node, index) => node?.children[index], root);
}

function blankLeaf(): TreeNode {
  return { children: [], value: "", kind: "", name: "", label: "", chance: null };
}
