/** Draw the shapes of core/board.py. */

import { BASELINE, MARK, WINNING_STROKE } from "./constants";
import { set, svg } from "./dom";
import type { Board, Point, Shape } from "./types";

/** The outline of a shape as path data, moved by (dx, dy). */
export function pathOf({ form, points, size }: Shape, [dx, dy]: Point = [0, 0]) {
  const moved = points.map(([x, y]) => [x + dx, y + dy]);
  const [x, y] = moved[0];
  if (form === "circle") {
    return `M${x - size} ${y}a${size} ${size} 0 1 0 ${2 * size} 0a${size} ${size} 0 1 0 ${-2 * size} 0z`;
  }
  if (form === "rect") {
    const [w, h, arc] = [moved[1][0] - x - 2 * size, moved[1][1] - y - 2 * size, `a${size} ${size} 0 0 1 `];
    const [right, down, left, up] = [`${size} ${size}`, `${-size} ${size}`, `${-size} ${-size}`, `${size} ${-size}`];
    return `M${x + size} ${y}h${w}${arc}${right}v${h}${arc}${down}h${-w}${arc}${left}v${-h}${arc}${up}z`;
  }
  return `M${moved.join("L")}${form === "polygon" ? "z" : ""}`;
}

function colour(name: string | null) {
  return name ? `var(--${name})` : "none";
}

/** One shape at several places. They share an element, which keeps a page of boards quick. */
export function stamped(shape: Shape, places: Point[]): SVGElement[] {
  const paint = { fill: colour(shape.fill), stroke: colour(shape.stroke), "stroke-width": shape.width };
  if (shape.form !== "text") return [svg("path", { ...paint, d: places.map((by) => pathOf(shape, by)).join("") })];
  const font = { "text-anchor": shape.anchor, "font-weight": shape.bold ? "bold" : null };
  const [x, y] = shape.points[0];
  return places.map(([dx, dy]) => set(boardText(shape.text, [x + dx, y + dy], shape.size), { ...paint, ...font }));
}

/** Text with its middle at a point. At a board's sizes, which are under 1, WebKit cannot find the middle by itself. */
export function boardText(text: string, [x, y]: Point, size: number) {
  return svg("text", { x, y, dy: BASELINE * size, "font-size": size, style: "dominant-baseline:auto" }, text);
}

const backgrounds: WeakMap<Board, SVGGElement> = new WeakMap();

/** The background, with runs of shapes that look alike joined into one path. */
function background(board: Board) {
  const group = backgrounds.get(board) ?? svg("g");
  if (!backgrounds.has(board)) {
    let last = "";
    for (const shape of board.background) {
      const paint = shape.form === "text" ? "" : [shape.form, shape.fill, shape.stroke, shape.width].join();
      const previous = group.lastElementChild;
      if (paint && paint === last) previous?.setAttribute("d", previous.getAttribute("d") + pathOf(shape));
      else group.append(...stamped(shape, [[0, 0]]));
      last = paint;
    }
    backgrounds.set(board, group);
  }
  return group.cloneNode(true) as SVGGElement;
}

/** The places where a move put a piece, and those where it took one away, as draw/position.py finds them. */
export function markedPlaces({ places, outlines }: Board, before: string, after: string) {
  const [was, now] = [[...before], [...after]];
  const changed = [...places.keys()].filter((i) => now[i] !== was[i]);
  const occupied = changed.filter((i) => outlines[now[i]]);
  const arrived = occupied.filter((i) => outlines[now[i]] !== outlines[was[i]]);
  const vacated = changed.filter((i) => outlines[was[i]] && !outlines[now[i]]);
  return { arrived: arrived.length ? arrived : occupied, vacated };
}

/** A frame around one place of a board. */
export function placeMark({ places }: Board, kind: string, place: number) {
  const [x, y] = places[place];
  const box = { x: x - MARK, y: y - MARK, width: 2 * MARK, height: 2 * MARK, rx: 0.16 };
  return svg("rect", { class: kind, "data-place": place, ...box });
}

/**
 * A position, in the board's own units, with a stroke through any line that has won.
 * @param before The position before, to mark the move from there.
 */
export function drawBoard(board: Board, picture: string, before = "") {
  const [group, characters] = [background(board), [...picture]];
  for (const [piece, shapes] of Object.entries(board.pieces)) {
    const places = board.places.filter((_, i) => characters[i] === piece);
    if (places.length) group.append(...shapes.flatMap((shape) => stamped(shape, places)));
  }
  const { arrived, vacated } = markedPlaces(board, before || picture, picture);
  group.append(...vacated.map((place) => placeMark(board, "vacated", place)));
  group.append(...arrived.map((place) => placeMark(board, "arrived", place)));
  const wins = Object.entries(board.wins);
  for (const line of wins.flatMap(([piece, lines]) =>
    lines.filter((each) => each.every((i) => characters[i] === piece)),
  )) {
    const d = `M${line.map((place) => board.places[place]).join("L")}`;
    group.append(svg("path", { class: "won", d, stroke: colour("ink"), "stroke-width": WINNING_STROKE }));
  }
  return group;
}
