/** The parts that both views draw: a node, the edge above it, and its window. A step changes only classes and text. */

import { CHARACTER, KINDS, MOVE_AT, NOTE_SIZE, SLASH_AT, SLASH_WITH_MOVE_AT, VALUE_SIZE } from "./constants.js";
import { set, svg, write } from "./dom.js";
import { drawBoard, pathOf } from "./shapes.js";

/** @import { Board, StateInfo, Look, NodeSymbol, Point } from "./types.js" */

/**
 * @param {string} text
 * @param {number} size
 */
export function textWidth(text, size) {
  return (text.length + 0.3 * (text.match(/[≥≤−+∞≈\u2e80-\uffff]/g)?.length ?? 0)) * size * CHARACTER;
}

/**
 * @param {Point} start
 * @param {Point} end
 * @param {number} share
 * @returns {Point}
 */
export function along([x0, y0], [x1, y1], share) {
  return [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];
}

export class NodeMark {
  /**
   * @param {NodeSymbol} symbol
   * @param {number} kind
   * @param {StateInfo} info
   * @param {Board | null} board
   * @param {boolean} bare Leave out the value, for a view that writes the value elsewhere.
   */
  constructor(symbol, kind, [picture, , remark], board, bare = false) {
    const outline = pathOf(symbol.outline[0]);
    this.room = symbol.room;
    this.classes = `node ${KINDS[kind]} tint-${symbol.colour}${symbol.board ? " framed" : ""}`;
    this.value = svg("text", { class: "value", x: symbol.value_at[0], y: symbol.value_at[1] });
    this.element = svg("g", {}, svg("path", { class: "halo", d: outline }));
    this.element.append(...symbol.outline.map((shape) => svg("path", { class: "outline", d: pathOf(shape) })));
    if (board && symbol.board && picture) {
      const [left, top, scale] = symbol.board;
      const drawn = set(drawBoard(board, picture), { transform: `translate(${left} ${top}) scale(${scale})` });
      this.element.append(drawn, svg("path", { class: "veil", d: outline }));
    }
    if (!bare) {
      this.element.append(
        ...symbol.badge.map((shape) => svg("path", { class: "badge", d: pathOf(shape) })),
        this.value,
      );
    }
    if (remark) this.element.append(svg("title", {}, remark));
  }

  /** @param {Look} look */
  show({ status, value, blamed }) {
    set(this.element, { class: `${this.classes} ${status}${blamed ? " blamed" : ""}` });
    set(this.value, { "font-size": Math.min(VALUE_SIZE, this.room / Math.max(1, textWidth(value, 1))).toFixed(1) });
    write(this.value, value);
  }
}

export class EdgeMark {
  /**
   * @param {Point} start
   * @param {Point} end
   * @param {string} colour That of the player who makes the move.
   * @param {string} move
   * @param {Point | null} stub The centre of the stub that the edge ends at, which takes the slash.
   */
  constructor(start, end, colour, move, stub) {
    this.tint = `tint-${colour}`;
    this.line = svg("path", { d: `M${start}L${end}` });
    const angle = (Math.atan2(end[1] - start[1], end[0] - start[0]) * 180) / Math.PI;
    this.slash = svg("path", {
      class: "slash",
      transform: `translate(${stub ?? along(start, end, move ? SLASH_WITH_MOVE_AT : SLASH_AT)}) rotate(${angle})`,
    });
    /** What is drawn over every line. */
    this.marks = svg("g", {}, this.slash);
    if (move) {
      const [[x, y], width] = [along(start, end, MOVE_AT), textWidth(move, NOTE_SIZE) + 2];
      this.marks.append(svg("rect", { class: "backing", x: x - width / 2, y: y - 9, width, height: 18, rx: 6 }));
      this.marks.append(svg("text", { class: "move", x, y }, move));
    }
  }

  /** @param {Look} look */
  show({ edge, slashed }) {
    set(this.line, { class: `edge ${this.tint} ${edge}` });
    set(this.marks, { class: `marks ${edge}` });
    set(this.slash, { d: slashed ? slashPath(edge) : null });
  }
}

/**
 * Two strokes through a pruned edge, or a cross on one that forward pruning dropped.
 * @param {string} status
 */
export function slashPath(status) {
  return status === "dropped" ? "M-7 8L7-8M-7-8L7 8" : "M-6 8L-1-8M1 8L6-8";
}

/**
 * The box beside a node, with its left edge at x and its middle at y.
 * @param {Look} look
 * @param {Point} at
 * @param {number} width
 */
export function drawWindow({ window, blamed }, [x, y], width) {
  const height = window.length * (NOTE_SIZE + 4) + 6;
  const top = y - height / 2;
  const lines = window.map((text, i) =>
    svg("text", { class: i ? "beta" : "alpha", x: x + 5, y: top + 13 + i * (NOTE_SIZE + 4) }, text),
  );
  return svg(
    "g",
    { class: `window${blamed ? " blamed" : ""}` },
    svg("rect", { x, y: top, width, height, rx: 8 }),
    ...lines,
  );
}

/**
 * An arc to an earlier visit of the same position, from a cache hit or a re-search.
 * @param {Point} start
 * @param {Point} end
 */
export function drawArrow(start, end) {
  const bend = [(start[0] + end[0]) / 2, Math.min(start[1], end[1]) - 60];
  const angle = (Math.atan2(end[1] - bend[1], end[0] - bend[0]) * 180) / Math.PI;
  const head = svg("path", { d: "M-13 6L0 0L-13-6", transform: `translate(${end}) rotate(${angle})` });
  return svg("g", { class: "arrow" }, svg("path", { d: `M${start}Q${bend} ${end}` }), head);
}
