/** Make the shapes of core/board.py, and put them in a picture. */

import { stamped } from "../shapes.js";

/** @import { Point, Shape } from "../types.js" */
/** @typedef {string | null} Colour */

/** @type {(form: Shape["form"], points: Point[], others: Partial<Shape>) => Shape} */
const shape = (form, points, others) => {
  const usual = { fill: null, stroke: null, width: 0.06, size: 0, dashed: false, text: "", anchor: "middle" };
  return { form, points, ...usual, bold: false, ...others };
};

/** @type {(x: number, y: number, w: number, h: number, fill: Colour, stroke?: Colour, width?: number, size?: number) => Shape} */
export const rect = (x, y, w, h, fill, stroke = null, width = 0.06, size = 0) =>
  shape(
    "rect",
    [
      [x, y],
      [x + w, y + h],
    ],
    { fill, stroke, width, size },
  );

/** @type {(x: number, y: number, size: number, fill: Colour, stroke: Colour, width: number) => Shape} */
export const circle = (x, y, size, fill, stroke, width) => shape("circle", [[x, y]], { fill, stroke, width, size });

/** @type {(points: Point[], stroke: string, width: number) => Shape} */
export const line = (points, stroke, width) => shape("line", points, { stroke, width });

/** @type {(points: Point[], fill: string) => Shape} */
export const polygon = (points, fill) => shape("polygon", points, { fill });

/** @type {(x: number, y: number, text: string, size: number, fill?: string, anchor?: string, bold?: boolean) => Shape} */
export const label = (x, y, text, size, fill = "ink", anchor = "middle", bold = false) =>
  shape("text", [[x, y]], { fill, size, text, anchor, bold });

/**
 * The elements for shapes that are measured in ems. They are multiplied out, since scaled writing is spaced unevenly.
 * @param {Shape[]} shapes
 * @param {number} em
 */
export function painted(shapes, em) {
  return shapes.flatMap((each) => {
    const points = each.points.map(([x, y]) => /** @type {Point} */ ([x * em, y * em]));
    return stamped({ ...each, points, size: each.size * em, width: each.width * em }, [[0, 0]]);
  });
}
