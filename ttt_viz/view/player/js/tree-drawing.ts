/** A laid-out tree as SVG. It is built once, and then shows whatever looks it is given. */

import { CUT_GAP, PILL_GAP, PILL_HEIGHT, STUB } from "./constants";
import { set, svg } from "./dom";
import { drawArrow, drawCut, drawNote, drawPill, drawWindow, EdgeMark, NodeMark } from "./marks";
import type { Board, Look, Point, Tree, Vertex } from "./types";

export class TreeDrawing {
  nodes;
  edges;
  overlay = svg("g");
  arrows;
  notes;
  element;

  constructor(
    public tree: Tree,
    board: Board | null,
  ) {
    this.nodes = tree.vertices.map((vertex, i) => this.#node(vertex, i, board));
    this.edges = tree.vertices.map((vertex) => {
      if (vertex.parent === null) return null;
      const parent = tree.vertices[vertex.parent];
      const { colour } = tree.symbols[parent.kind];
      const [[x, head], size] = [this.head(vertex), tree.sizes.spoken];
      const end: Point = [x, vertex.chance ? head - (PILL_HEIGHT + PILL_GAP) * size : head];
      const stub: Point | null = vertex.kind === STUB ? [x, vertex.y] : null;
      const move = vertex.chance ? "" : vertex.move;
      const edge = new EdgeMark(this.foot(parent), end, colour, move, stub, size, tree.cutHeight);
      if (vertex.chance) edge.marks.append(...drawPill(vertex.move, vertex.chance, end, size));
      return edge;
    });
    const edges = this.edges.flatMap((edge) => edge ?? []);
    const levels = tree.levels.map(([y, name, colour]) =>
      svg("text", { class: `level tint-${colour}`, x: 8, y }, name),
    );
    this.arrows = svg("g"); // Under the edges' labels, which an arrow would otherwise strike through.
    this.notes = tree.notes.map((note) => {
      const { x, y } = tree.vertices[note.vertex];
      return drawNote(note, [x, y], tree.sizes.note);
    });
    const style = `--note:${tree.sizes.note}px;--spoken:${tree.sizes.spoken}px`;
    this.element = svg(
      "g",
      { class: "tree", style },
      ...levels,
      ...this.notes.map(([line]) => line),
      ...edges.map((edge) => edge.line),
    );
    this.element.append(
      ...this.nodes.map((node) => node.element),
      this.arrows,
      ...edges.map((edge) => edge.marks),
      ...this.notes.map(([, note]) => note),
      this.overlay,
    );
  }

  #node(vertex: Vertex, index: number, board: Board | null) {
    const [symbol, name] = [this.tree.symbols[vertex.kind], vertex.info[1]];
    const mark = new NodeMark(symbol, vertex.kind, vertex.info, board, this.tree.sizes.value);
    set(mark.element, {
      transform: `translate(${vertex.x} ${vertex.y})`,
      "data-vertex": index,
      "data-node": vertex.node,
    });
    const place = vertex.nameBeside
      ? { x: symbol.name_at[0], y: symbol.name_at[1], "text-anchor": "end" }
      : { y: symbol.bottom + 0.5 * this.tree.sizes.spoken + 6 };
    if (name) mark.element.append(svg("text", { class: "name", "text-anchor": "middle", ...place }, name));
    return mark;
  }

  head(vertex: Vertex): Point {
    return [vertex.x, vertex.y + this.tree.symbols[vertex.kind].top];
  }

  foot(vertex: Vertex): Point {
    return [vertex.x, vertex.y + this.tree.symbols[vertex.kind].bottom];
  }

  /**
   * @param looks One for each vertex.
   * @param chosen The vertex that the reader has picked.
   */
  show(looks: Look[], chosen?: number) {
    const { vertices, symbols, windowsInMargin, sizes, notes, cutWidth, cutHeight, rightToLeft } = this.tree;
    const current = vertices[looks.findIndex((look) => look.status === "current")];
    this.overlay.replaceChildren();
    this.arrows.replaceChildren();
    notes.forEach(({ vertex }, i) => {
      for (const part of this.notes[i]) set(part, { visibility: looks[vertex].status === "hidden" ? "hidden" : null });
    });
    looks.forEach((look, i) => {
      const vertex = vertices[i];
      this.nodes[i].show(look, i === chosen);
      this.edges[i]?.show(look);
      if (look.window.length) {
        const left = windowsInMargin ? 4 : vertex.x + symbols[vertex.kind].width / 2 + 5;
        const box = drawWindow(look, [left, vertex.y], sizes.spoken);
        this.overlay.append(set(box, { "data-window": i }));
      }
      if (look.cut?.length) {
        const [x, foot] = this.foot(vertex);
        const left = rightToLeft ? x - CUT_GAP - cutWidth : x + CUT_GAP;
        this.overlay.append(drawCut(look.cut, [left, foot + CUT_GAP, left + cutWidth, foot + cutHeight], sizes.note));
      }
      if (current && look.blamed && look.status === "finished")
        this.arrows.append(drawArrow(this.head(current), this.head(vertex)));
    });
  }
}
