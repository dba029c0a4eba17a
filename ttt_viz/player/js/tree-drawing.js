/** A laid-out tree as SVG. It is built once, and then shows whatever looks it is given. */

import { NAME_GAP, STUB } from "./constants.js";
import { set, svg } from "./dom.js";
import { drawArrow, drawWindow, EdgeMark, NodeMark } from "./marks.js";

/** @import { Board, Look, Point, Vertex, Tree } from "./types.js" */

export class TreeDrawing {
  /**
   * @param {Tree} tree
   * @param {Board | null} board
   */
  constructor(tree, board) {
    this.tree = tree;
    this.nodes = tree.vertices.map((vertex, i) => this.#node(vertex, i, board));
    this.edges = tree.vertices.map((vertex) => {
      if (vertex.parent === null) return null;
      const parent = tree.vertices[vertex.parent];
      const { colour } = tree.symbols[parent.kind];
      return new EdgeMark(
        this.foot(parent),
        this.head(vertex),
        colour,
        vertex.move,
        vertex.kind === STUB ? [vertex.x, vertex.y] : null,
      );
    });
    const edges = this.edges.flatMap((edge) => edge ?? []);
    const levels = tree.levels.map(([y, name, colour]) =>
      svg("text", { class: `level tint-${colour}`, x: 14, y }, name),
    );
    this.overlay = svg("g");
    this.arrows = svg("g"); // Under the edges' labels, which an arrow would otherwise strike through.
    this.element = svg("g", { class: "tree" }, ...levels, ...edges.map((edge) => edge.line));
    this.element.append(
      ...this.nodes.map((node) => node.element),
      this.arrows,
      ...edges.map((edge) => edge.marks),
      this.overlay,
    );
  }

  /**
   * @param {Vertex} vertex
   * @param {number} index
   * @param {Board | null} board
   */
  #node(vertex, index, board) {
    const [symbol, name] = [this.tree.symbols[vertex.kind], vertex.info[1]];
    const mark = new NodeMark(symbol, vertex.kind, vertex.info, board);
    set(mark.element, {
      transform: `translate(${vertex.x} ${vertex.y})`,
      "data-vertex": index,
      "data-node": vertex.node,
    });
    const place = vertex.nameBeside
      ? { x: -symbol.width / 2 - NAME_GAP, "text-anchor": "end" }
      : { y: symbol.bottom + 14 };
    if (name) mark.element.append(svg("text", { class: "name", "text-anchor": "middle", ...place }, name));
    return mark;
  }

  /**
   * @param {Vertex} vertex
   * @returns {Point}
   */
  head(vertex) {
    return [vertex.x, vertex.y + this.tree.symbols[vertex.kind].top];
  }

  /**
   * @param {Vertex} vertex
   * @returns {Point}
   */
  foot(vertex) {
    return [vertex.x, vertex.y + this.tree.symbols[vertex.kind].bottom];
  }

  /** @param {Look[]} looks One for each vertex. */
  show(looks) {
    const { vertices, symbols, windowWidth } = this.tree;
    const current = vertices[looks.findIndex((look) => look.status === "current")];
    this.overlay.replaceChildren();
    this.arrows.replaceChildren();
    looks.forEach((look, i) => {
      const vertex = vertices[i];
      this.nodes[i].show(look);
      this.edges[i]?.show(look);
      if (look.window.length) {
        const box = drawWindow(look, [vertex.x + symbols[vertex.kind].width / 2 + 5, vertex.y], windowWidth);
        this.overlay.append(set(box, { "data-window": i }));
      }
      if (look.blamed && look.status === "finished")
        this.arrows.append(drawArrow(this.head(current), this.head(vertex)));
    });
  }
}
