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

export const circle = (x: number, y: number, size: number, fill: Colour, stroke: Colour, width: number): Shape =>
  shape("circle", [[x, y]], { fill, stroke, width, size });

export const line = (points: Point[], stroke: string, width: number): Shape => shape("line", points, { stroke, width });

export const polygon = (points: Point[], fill: string): Shape => shape("polygon", points, { fill });

export const label = (
  x: number,
  y: number,
  text: string,
  size: number,
  fill = "ink",
  anchor = "middle",
  bold = false,
): Shape => shape("text", [[x, y]], { fill, size, text, anchor, bold });

/**
 * The elements for shapes that are measured in ems. They are multiplied out, since scaled writing is spaced unevenly.
 */
export function painted(shapes: Shape[], em: number) {
  return shapes.flatMap((each) => {
    const points = each.points.map(([x, y]) => [x * em, y * em] as Point);
    return stamped({ ...each, points, size: each.size * em, width: each.width * em }, [[0, 0]]);
  });
}
