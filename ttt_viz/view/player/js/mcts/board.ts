/** What is drawn over a board: a shade for each move, or a veil over a rollout. It mirrors draw/mcts/board.py. */

import { MARK, MAX_NODE } from "../constants";
import type { Board } from "../types";
import { FEW_VISITS, SHADE } from "./measures";
import { placed, rect } from "./painting";
import type { MCTSRecord, Moment } from "./record";

/** The places that stand for the move into a node: where it puts a piece, or else where it takes one away. */
function movePlaces(record: MCTSRecord, { places, outlines }: Board, node: number) {
  const { pictures, parents } = record.data;
  const now = [...pictures[node]];
  const was = [...pictures[parents[node]]];
  const changed = [...places.keys()].filter((i) => now[i] !== was[i]);
  const occupied = changed.filter((i) => outlines[now[i]]);
  const reshaped = occupied.filter((i) => outlines[now[i]] !== outlines[was[i]]);
  const arrived = reshaped.length ? reshaped : occupied;
  const own = arrived.filter((i) => record.children[parents[node]].some((other) => [...pictures[other]][i] !== now[i]));
  if (own.length) return own;
  return arrived.length ? arrived : changed.filter((i) => outlines[was[i]]);
}

/** A frame around each place that stands for the move into a node, in a line of this width. */
export function moveMarks(record: MCTSRecord, board: Board, node: number, width: number) {
  const frame = rect(-MARK, -MARK, 2 * MARK, 2 * MARK, null, "current", width, 0.16);
  return movePlaces(record, board, node).map((place) => placed(frame, board.places[place]));
}

/** The pieces that a picture has at these places. A hole, which has the colour of the paper, is no piece. */
function piecesAt(board: Board, picture: string[], places: number[]) {
  return places.flatMap((place) => {
    const shapes = board.pieces[picture[place]] ?? [];
    return shapes.some(({ fill }) => fill !== "paper") ? shapes.map((shape) => placed(shape, board.places[place])) : [];
  });
}

/** A veil over a rollout's picture, and over the veil the pieces that stand as they did at its start. */
export function fading(board: Board, start: string, picture: string) {
  const [was, now] = [[...start], [...picture]];
  const unchanged = [...now.keys()].filter((place) => now[place] === was[place]);
  return [rect(-0.05, -0.05, board.width + 0.1, board.height + 0.1, "veil"), ...piecesAt(board, now, unchanged)];
}

/** For each move at the moment's fork, a square whose area is its visits. The taken move is framed. */
export function shading({ record, counts, fork, branches, taken }: Moment, board: Board) {
  const visits: Record<number, number> = {};
  for (const child of branches) {
    for (const place of movePlaces(record, board, child)) visits[place] = (visits[place] ?? 0) + counts[1][child];
  }
  const places = Object.keys(visits).map(Number);
  const most = Math.max(FEW_VISITS, ...Object.values(visits));
  const colour = record.data.sides[branches[0]] === MAX_NODE ? "max" : "min";
  const shades = places.flatMap((place) => {
    const [x, y] = board.places[place];
    const side = SHADE * Math.sqrt(visits[place] / most);
    return [colour, "veil"].map((fill) => rect(x - side / 2, y - side / 2, side, side, fill, null, 0.06, side / 10));
  });
  const marks = taken === null ? [] : moveMarks(record, board, taken, 0.08);
  return [...shades, ...piecesAt(board, [...record.data.pictures[fork]], places), ...marks];
}
