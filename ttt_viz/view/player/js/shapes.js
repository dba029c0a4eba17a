/** Draw the shapes of core/board.py. */

import { svg } from "./dom.js";

/** @import { Board, Point, Shape } from "./types.js" */

/**
 * The outline of a shape as path data, moved by (dx, dy).
 * @param {Shape} shape
 * @param {Point} by
 */
export function pathOf({ form, points, size }, [dx, dy] = [0, 0]) {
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

/** @param {string | null} name */
function colour(name) {
  return name ? `var(--${name})` : "none";
}

/**
 * One shape at several places. They share an element, which keeps a page of boards quick.
 * @param {Shape} shape
 * @param {Point[]} places
 * @returns {SVGElement[]}
 */
export function stamped(shape, places) {
  const paint = { fill: colour(shape.fill), stroke: colour(shape.stroke), "stroke-width": shape.width };
  if (shape.form !== "text") return [svg("path", { ...paint, d: places.map((by) => pathOf(shape, by)).join("") })];
  const font = { "font-size": shape.size, "text-anchor": shape.anchor, "font-weight": shape.bold ? "bold" : null };
  const [x, y] = shape.points[0];
  return places.map(([dx, dy]) => svg("text", { ...paint, ...font, x: x + dx, y: y + dy }, shape.text));
}

/** @type {WeakMap<Board, SVGGElement>} */
const backgrounds = new WeakMap();

/**
 * The background, with runs of shapes that look alike joined into one path.
 * @param {Board} board
 */
function background(board) {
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
  return /** @type {SVGGElement} */ (group.cloneNode(true));
}

/**
 * A position, in the board's own units.
 * @param {Board} board
 * @param {string} picture
 */
export function drawBoard(board, picture) {
  const [group, characters] = [background(board), [...picture]];
  for (const [piece, shapes] of Object.entries(board.pieces)) {
    const places = board.places.filter((_, i) => characters[i] === piece);
    if (places.length) group.append(...shapes.flatMap((shape) => stamped(shape, places)));
  }
  return group;
}
