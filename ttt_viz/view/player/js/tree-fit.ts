/** Which of Python's arrangements of a tree suits the room that there is, at writing no smaller than an em. */

import type { Tree } from "./types";

export const MAX_SCALE = 1.5 / 16; // Pixels for a unit of the tree, in ems. A tiny tree is not blown up past this.
const EASY_EDGE = 22; // How much longer than their least the edges get, before the nodes get any larger,
const LONG_EDGE = 80; // and at the most.

/** The scale at which its smallest writing is an em. */
export function leastScale(tree: Tree, em: number) {
  return (1.001 * em) / tree.sizes.note;
}

/** From best to worst: with the levels' labels, without them, and with the windows in the margin. */
export function bestWay(ways: Tree[], width: number, height: number, em: number) {
  const least = leastScale(ways[0], em);
  const options = ways.flatMap((tree) =>
    (tree.gutter && !tree.notes.some(({ x }) => x < tree.gutter) ? [0, tree.gutter] : [0]).map((cropped) => {
      const across = tree.width - cropped;
      const merit = Math.min(1, width / (across * least)) * Math.min(1, height / (tree.height * least));
      const rank = tree.windowsInMargin ? 2 : Math.sign(cropped);
      return { tree, cropped, across, least, merit, rank, scale: Math.min(width / across, height / tree.height) };
    }),
  );
  return options.sort((a, b) => b.merit - a.merit || a.rank - b.rank || b.scale - a.scale)[0];
}

/** The best arrangement, with its edges lengthened to use the height. */
export function fitted(ways: Tree[], width: number, height: number, em: number): Tree {
  const { tree, cropped, across, least } = bestWay(ways, width, height, em);
  const [top, plies] = [tree.vertices[0].y, Math.max(...tree.vertices.map(({ ply }) => ply))];
  const scale = Math.min(
    width / across,
    Math.max(least, Math.min(height / (tree.height + EASY_EDGE * plies), MAX_SCALE * em)),
  );
  const extra = plies && Math.max(0, Math.min(LONG_EDGE, Math.floor((height / scale - tree.height) / plies)));
  const pitch = plies ? (Math.max(...tree.vertices.map(({ y }) => y)) - top) / plies : 1;
  const lowered = (y: number) => y + extra * Math.max(0, Math.min(plies, (y - top) / pitch));
  return {
    ...tree,
    vertices: tree.vertices.map((vertex) => ({ ...vertex, x: vertex.x - cropped, y: vertex.y + extra * vertex.ply })),
    levels: cropped ? [] : tree.levels.map(([y, name, colour]) => [lowered(y), name, colour]),
    notes: tree.notes.map((note) => {
      const middle = note.y + note.height / 2;
      return { ...note, x: note.x - cropped, y: lowered(middle) - note.height / 2 };
    }),
    width: across,
    height: tree.height + extra * plies,
  };
}
