/** What the fields of a sheet lie on: a tree as the player draws it, or shapes that Python has made. */

import { svg } from "../../view/player/js/dom";
import { painted } from "../../view/player/js/mcts/painting";
import { TreeDrawing } from "../../view/player/js/tree-drawing";
import type { Board, Tree } from "../../view/player/js/types";
import type { Answers, Picture } from "./types";

interface Drawing {
  element: SVGElement;
  /** Draw what the switches and choices say. */
  show(answers: Answers): void;
}

export function drawingOf(picture: Picture): Drawing {
  if ("tree" in picture) return treeDrawing(picture.tree, picture.board);
  const chosen = svg("g");
  return {
    element: svg("g", { role: "img", "aria-label": picture.description }, chosen, ...painted(picture.shapes, 1)),
    show(answers) {
      const shapes = picture.options?.flatMap(({ field, answer, shapes }) => (answers[field] === answer ? shapes : []));
      chosen.replaceChildren(...painted(shapes ?? [], 1));
    },
  };
}

function treeDrawing(tree: Tree, board: Board | null): Drawing {
  const drawing = new TreeDrawing(tree, board);
  const show = (answers: Answers) => {
    const isPruned = (vertex: number | null): boolean =>
      vertex !== null && (Boolean(answers[`edge ${vertex}`]) || isPruned(tree.vertices[vertex].parent));
    const looks = tree.vertices.map(({ value, parent }, vertex) => {
      const look = { status: "plain", edge: "searched", value, window: [], slashed: false, blamed: false };
      if (isPruned(vertex)) return { ...look, status: "pruned", edge: "pruned", slashed: !isPruned(parent) };
      if (answers[`read ${vertex}`]) look.status = "plain read";
      if (answers["move 0"] === String(vertex)) look.edge = "best";
      return look;
    });
    drawing.show(looks);
  };
  return { element: drawing.element, show };
}
