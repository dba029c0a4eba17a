/** Make the shapes of core/board.py, and put them in a picture. */

import { stamped } from "../shapes";
import type { Point, Shape } from "../types";

export type Colour = string | null;

const shape = (form: Shape["form"], points: Point[], others: Partial<Shape>): Shape => {
  const usual = { fill: null, stroke: null, width: 0.06, size: 0, dashed: false, text: "", anchor: "middle" };
  return { form, points, ...usual, bold: false, ...others };
};

export const rect = (
  x: number,
  y: number,
  w: number,
  h: number,
  fill: Colour,
  stroke: Colour = null,
  width = 0.06,
  size = 0,
): Shape =>
  shape(
    "rect",
    [
      [x, y],
      [x + w, y + h],
    ],
    { fill, stroke, width, size },
  );

export const circle = (x: number, y: number, size: number, fill: Colour, stroke: Colour = null, width = 0.06): Shape =>
  shape("circle", [[x, y]], { fill, stroke, width, size });

export const line = (points: Point[], stroke: string, width: number): Shape => shape("line", points, { stroke, width });

export const polygon = (points: Point[], fill: string, stroke: string): Shape =>
  shape("polygon", points, { fill, stroke });

export const label = (
  x: number,
  y: number,
  text: string,
  size: number,
  fill = "ink",
  anchor = "middle",
  bold = false,
): Shape => shape("text", [[x, y]], { fill, size, text, anchor, bold });

/** A shape, scaled about the origin and then moved. */
export function placed(original: Shape, [left, top]: Point, scale = 1): Shape {
  const points = original.points.map(([x, y]): Point => [left + x * scale, top + y * scale]);
  return { ...original, points, size: original.size * scale, width: original.width * scale };
}

/**
 * The elements for shapes that are measured in ems. They are multiplied out, since scaled writing is spaced unevenly.
 */
export function painted(shapes: Shape[], em: number) {
  return shapes.flatMap((each) => stamped(placed(each, [0, 0], em), [[0, 0]]));
}
