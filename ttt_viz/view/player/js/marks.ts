/** The parts that both views draw: a node, the edge above it, and its window. A step changes only classes and text. */

import {
  CHARACTER,
  KINDS,
  MOVE_AT,
  MOVE_REACH,
  NARROW,
  PILL_HEIGHT,
  PILL_PADDING,
  SLASH_AT,
  SLASH_WITH_MOVE_AT,
  STRUCK_GAP,
  WIDE,
} from "./constants";
import { set, svg, write } from "./dom";
import { drawBoard, pathOf } from "./shapes";
import type { Board, Box, Look, NodeSymbol, Note, Point, StateInfo } from "./types";

/** An estimate of a text's width, as draw/symbols.py makes it. Measuring would be slow. */
export function textWidth(text: string, size: number) {
  let width = 0;
  for (const c of text) width += c > "\u2e7f" ? 1.55 : WIDE.includes(c) ? 1.3 : NARROW.includes(c) ? 0.6 : 1;
  return width * size * CHARACTER;
}

/** The width of bold text, whose digits are a little wider than usual. */
export function boldWidth(text: string, size: number) {
  return textWidth(text, size) + 0.07 * size * Math.max(0, text.length - 5);
}

/** The point that is this share of the way from start to end. */
export function along([x0, y0]: Point, [x1, y1]: Point, share: number): Point {
  return [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];
}

/** A tuple has each number in its player's colour, and the one that is compared underlined. */
export function writeValue(element: Element, value: string, compared = -1) {
  if (!value.endsWith(")")) return write(element, value);
  const parts = [...value.matchAll(/(^Σ?\(| )([^,)]+)([,)])/g)].flatMap(([, before, number, after], i) => {
    const role = compared < 0 ? "" : i === compared ? " compared" : " passed";
    return [before, svg("tspan", { class: `part tint-player${i + 1}${role}` }, number), after];
  });
  element.replaceChildren(...parts);
}

export class NodeMark {
  classes;
  value;
  element;

  /**
   * @param size Of the value. Null leaves it out, for a view that writes the value elsewhere.
   * @param before The picture of the position before, to mark the move from there.
   */
  constructor(
    symbol: NodeSymbol,
    kind: number,
    [picture, , remark]: StateInfo,
    board: Board | null,
    size: number | null,
    before = "",
  ) {
    const outline = pathOf(symbol.outline[0]);
    this.classes = `node ${KINDS[kind]} tint-${symbol.colour}${symbol.board ? " framed" : ""}`;
    this.value = svg("text", { class: "value", x: symbol.value_at[0], y: symbol.value_at[1], "font-size": size });
    this.element = svg("g", {}, svg("path", { class: "halo", d: outline }));
    this.element.append(...symbol.outline.map((shape) => svg("path", { class: "outline", d: pathOf(shape) })));
    if (board && symbol.board && picture) {
      const [left, top, scale] = symbol.board;
      const drawn = set(drawBoard(board, picture, before), { transform: `translate(${left} ${top}) scale(${scale})` });
      this.element.append(drawn, svg("path", { class: "veil", d: outline }));
    }
    if (size !== null) {
      this.element.append(
        ...symbol.badge.map((shape) => svg("path", { class: "badge", d: pathOf(shape) })),
        this.value,
      );
    }
    if (remark && size !== null) this.element.append(svg("title", {}, remark));
  }

  /** @param chosen Whether the reader has picked the node. */
  show({ status, value, blamed, compared, by }: Look, chosen = false) {
    const classes = [this.classes, status, blamed && "blamed", chosen && "chosen", by && `by-${by}`];
    set(this.element, { class: classes.filter(Boolean).join(" ") });
    writeValue(this.value, value, compared);
  }
}

export class EdgeMark {
  tint;
  line;
  slash;
  /** What is drawn over every line. */
  marks;

  /**
   * @param colour That of the player who makes the move.
   * @param stub The centre of the stub that the edge ends at, which takes the slash.
   * @param size Of the move.
   * @param cutHeight The top of the edge, by this height, is left free for the label of a cutoff.
   */
  constructor(top: Point, end: Point, colour: string, move: string, stub: Point | null, size: number, cutHeight = 0) {
    this.tint = `tint-${colour}`;
    this.line = svg("path", { d: `M${top}L${end}` });
    const start = cutHeight ? along(top, end, cutHeight / (end[1] - top[1])) : top;
    const angle = (Math.atan2(end[1] - start[1], end[0] - start[0]) * 180) / Math.PI;
    this.slash = svg("path", {
      class: "slash",
      transform: `translate(${stub ?? along(start, end, move ? SLASH_WITH_MOVE_AT : SLASH_AT)}) rotate(${angle})`,
    });
    this.marks = svg("g", {}, this.slash);
    if (move) {
      // It stands clear of its node, and near enough not to be read as a neighbour's.
      const clear = Math.min(MOVE_AT, 1 - (0.55 * size) / (end[1] - start[1]));
      const [x, onEdge] = along(start, end, Math.max(clear, 1 - (MOVE_REACH * size) / Math.abs(end[0] - start[0])));
      const [y, width] = [Math.min(onEdge, end[1] - 0.55 * size), textWidth(move, size) * 0.94 + 2];
      this.marks.append(
        svg("rect", { class: "backing", x: x - width / 2, y: y - 0.45 * size, width, height: 0.95 * size, rx: 6 }),
      );
      this.marks.append(svg("text", { class: "move", x, y }, move));
    }
  }

  show({ edge, slashed, by }: Look) {
    set(this.line, { class: `edge ${this.tint} ${edge}${by ? ` by-${by}` : ""}` });
    set(this.marks, { class: `marks ${edge}` });
    set(this.slash, { d: slashed ? slashPath(edge) : null });
  }
}

/** The width of the move to the left of a probability's pill, which may be 0, and that of the pill. */
export function pillWidths(move: string, chance: string, size: number) {
  return [move, chance].map((text) => (text ? textWidth(text, size) + PILL_PADDING * size : 0));
}

/** A probability in its pill, under a point. Any move stands to the left, in a paler outline that goes around both. */
export function drawPill(move: string, chance: string, [x, top]: Point, size: number) {
  const [[moveWidth, width], height] = [pillWidths(move, chance, size), PILL_HEIGHT * size];
  const [left, y] = [x - (moveWidth + width) / 2, top + height / 2];
  const outline = { y: top, height, rx: height / 2 };
  const pill = [
    svg("rect", { class: "pill", x: left + moveWidth, width, ...outline }),
    svg("text", { class: "move probability", x: left + moveWidth + width / 2, y }, chance),
  ];
  if (!move) return pill;
  return [
    svg("rect", { class: "around-pill", x: left, width: moveWidth + width, ...outline }),
    svg("text", { class: "move", x: left + moveWidth / 2 + 1, y }, move),
    ...pill,
  ];
}

/** Two strokes through a pruned edge, or a cross on one that forward pruning dropped. */
function slashPath(status: string) {
  return status === "dropped" ? "M-7 8L7-8M-7-8L7 8" : "M-6 8L-1-8M1 8L6-8";
}

/** The box beside a node, with its left edge at x and its middle at y. */
export function drawWindow({ window, lit }: Look, [x, y]: Point, size: number) {
  const width = Math.max(...window.map((line) => boldWidth(line, size))) + 10;
  const height = window.length * (size + 4) + 6;
  const top = y - height / 2;
  return svg(
    "g",
    { class: `window${lit ? " blamed" : ""}`, "font-size": size },
    svg("rect", { x, y: top, width, height, rx: 8 }),
    ...window.flatMap((line, i) => drawBound(line, i, [x + 5, top + 3 + (i + 0.5) * (size + 4)], size)),
  );
}

/** Line number `index` of a window, which starts at a point. Each value that has been replaced is struck out. */
export function drawBound(line: string, index: number, [left, y]: Point, size: number): SVGElement[] {
  const [words, name] = [line.split(" "), index ? "beta" : "alpha"];
  if (words.length === 2) return [svg("text", { class: name, x: left, y }, line)];
  let next = left;
  return words.flatMap((word, i) => {
    const [x, width] = [next, textWidth(word, size)];
    next += width + STRUCK_GAP * size;
    const place = { x: x + width / 2, y, "text-anchor": "middle" };
    if (i === 0 || i === words.length - 1) return svg("text", { class: name, ...place }, word);
    const stroke = { class: `${name} stroke`, d: `M${x} ${y + 0.4 * size}l${width} ${-0.8 * size}` };
    return [svg("text", { class: "struck", ...place }, word), svg("path", stroke)];
  });
}

/** The label of a cutoff, in a box. It has the colour of the bound that it is named after. */
export function drawCut([name, reason]: string[], [left, top, right, bottom]: Box, size: number) {
  const [width, height] = [right - left, bottom - top];
  const line = (text: string, share: number) => svg("text", { x: left + width / 2, y: top + share * height }, text);
  const frame = svg("rect", { x: left, y: top, width, height, rx: 6 });
  return svg(
    "g",
    { class: `cut-label ${boundIn(name)}`, "font-size": size },
    frame,
    line(name, 0.27),
    line(reason, 0.73),
  );
}

/** The class of the bound that a text speaks of. */
export function boundIn(text: string) {
  return text.includes("α") ? "alpha" : "beta";
}

/** The line from a lecturer's note to its node, and the note. */
export function drawNote({ lines, x, y, width, height }: Omit<Note, "vertex">, to: Point, size: number) {
  const words = lines.map((line, i) => svg("text", { x: x + width / 2, y: y + 5 + (i + 0.5) * 1.2 * size }, line));
  return [
    svg("path", { class: "pin", d: `M${x + width / 2} ${y + height / 2}L${to}` }),
    svg("g", { class: "pinned", "font-size": size }, svg("rect", { x, y, width, height, rx: 6 }), ...words),
  ];
}

/** An arc to an earlier visit of the same position, from a cache hit or a re-search. */
export function drawArrow(start: Point, end: Point) {
  const bend = [(start[0] + end[0]) / 2, Math.min(start[1], end[1]) - 60];
  const angle = (Math.atan2(end[1] - bend[1], end[0] - bend[0]) * 180) / Math.PI;
  const head = svg("path", { d: "M-13 6L0 0L-13-6", transform: `translate(${end}) rotate(${angle})` });
  return svg("g", { class: "arrow" }, svg("path", { d: `M${start}Q${bend} ${end}` }), head);
}
