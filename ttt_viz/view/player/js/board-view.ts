/** One position, shown large: as a board, or as text if the game has no board. */

import { html, set, svg, write } from "./dom";
import { drawBoard, markedPlaces, placeMark } from "./shapes";
import type { Board, Point, Shape } from "./types";

/** A board, on which the move that led to the position is marked as draw/position.py marks it. */
export class BoardView {
  #shown = "";
  pieces = svg("g");
  marks = svg("g");
  names = svg("g", { class: "coordinates" });
  picture;
  element;
  /** Whether coordinates stand to the left of the board, above it, to its right, and under it. */
  sides;

  constructor(public board: Board) {
    const attributes = { class: "picture", role: "img", "aria-label": "The current position" };
    this.picture = svg("svg", attributes, this.pieces, this.marks, this.names);
    this.element = html("div", { class: "canvas large-board" }, this.picture);
    const { coordinates, width, height } = board;
    this.sides = [
      coordinates.some(({ points: [[x]] }) => x < 0),
      coordinates.some(({ points: [[, y]] }) => y < 0),
      coordinates.some(({ points: [[x]] }) => x > width),
      coordinates.some(({ points: [[, y]] }) => y > height),
    ].map(Number);
  }

  /** The width, in pixels, at which the board and its coordinates are this tall. */
  widthFor(height: number, em: number) {
    const [left, top, right, bottom] = this.sides.map((side) => side * 1.2 * em);
    return ((height - top - bottom) * this.board.width) / this.board.height + left + right;
  }

  /** The height, in pixels, at which the board and its coordinates are this wide. */
  heightFor(width: number, em: number) {
    const [left, top, right, bottom] = this.sides.map((side) => side * 1.2 * em);
    return ((width - left - right) * this.board.height) / this.board.width + top + bottom;
  }

  /** Coordinates are written an em tall. They are left out if the squares are too small for that. */
  resize(em: number) {
    const [{ board }, { clientWidth, clientHeight }] = [this, this.element];
    const fit = (margin: number) => {
      const [left, top, right, bottom] = this.sides.map((side) => 2 + side * margin);
      const scale = Math.min((clientWidth - left - right) / board.width, (clientHeight - top - bottom) / board.height);
      const x = (clientWidth - board.width * scale + left - right) / 2;
      return { scale, x, y: (clientHeight - board.height * scale + top - bottom) / 2 };
    };
    const named = fit(1.2 * em).scale >= (this.sides.includes(1) ? 1.3 : 2.9) * em;
    const { scale, x, y } = fit(named ? 1.2 * em : 0);
    for (const layer of [this.pieces, this.marks]) set(layer, { transform: `translate(${x} ${y}) scale(${scale})` });
    /** A label outside the board stays clear of it, and one inside stays within its square. */
    const along = (at: number, length: number, middle: number) => {
      if (at < 0 || at > length) return at < 0 ? -0.6 * em : length * scale + 0.65 * em;
      const reach = Math.max(0, 0.45 * scale - 0.45 * em);
      return middle * scale + Math.max(-reach, Math.min(reach, (at - middle) * scale));
    };
    const draw = ({ points: [[across, down]], text }: Shape, i: number) => {
      const away = ([x, y]: Point) => Math.hypot(x - across, y - down);
      const [middleX, middleY] = board.places.reduce((nearest, place) =>
        away(place) < away(nearest) ? place : nearest,
      );
      const place = { x: x + along(across, board.width, middleX), y: y + along(down, board.height, middleY) };
      return svg("text", { ...place, "data-on": board.coveredBy[i] }, text);
    };
    this.names.replaceChildren(...(named ? board.coordinates.map(draw) : []));
    this.#hideCoveredNames();
  }

  /** A square's number makes way for the piece that stands on it. */
  #hideCoveredNames() {
    const pieces = [...(this.element.dataset.picture ?? "")];
    for (const name of this.names.querySelectorAll<SVGElement>("[data-on]")) {
      set(name, { visibility: this.board.outlines[pieces[Number(name.dataset.on)]] ? "hidden" : null });
    }
  }

  /** @param before The picture of the position before. */
  show(picture: string, before: string) {
    if (this.#shown === before + picture) return;
    this.#shown = before + picture;
    this.pieces.replaceChildren(drawBoard(this.board, picture, before));
    set(this.element, { "data-picture": picture });
    this.#hideCoveredNames();
  }

  /** Let the reader make moves, each by a click where it puts a piece. `after` is the picture that it leads to. */
  offer(moves: { after: string; onclick: () => void }[]) {
    const targets = moves.flatMap(({ after, onclick }) =>
      markedPlaces(this.board, this.element.dataset.picture ?? "", after).arrived.map((place) =>
        Object.assign(placeMark(this.board, "playable", place), { onclick }),
      ),
    );
    this.marks.replaceChildren(...targets.reverse());
  }
}

const [CHARACTER, LINE] = [0.62, 1.17]; // Ems across and down, in a monospaced font.

/** A state as text, written as large as fits, between one em and two. */
export class TextView {
  #em = 16;
  #texts: string[] | null = null;
  element = html("pre", { class: "state", tabindex: 0 });

  /** @param texts All that it is going to show. They then get one size, which suits the largest. */
  fitTo(texts: string[]) {
    this.#texts = texts;
    this.element.hidden = !texts.some(Boolean);
  }

  resize(em: number) {
    this.#em = em;
  }

  show(text: string) {
    const { element } = this;
    write(element, text);
    const pages = (this.#texts ?? [text]).map((each) => each.split("\n"));
    const longest = (things: { length: number }[]) => things.reduce((most, { length }) => Math.max(most, length), 1);
    const byWidth = element.clientWidth / longest(pages.flat()) / CHARACTER;
    const byHeight = element.clientHeight / longest(pages) / LINE;
    element.style.fontSize = `${Math.max(this.#em, Math.min(byWidth, byHeight, 2 * this.#em))}px`;
    // What does not fit at an em is wrapped, since a line that was cut off would show another state.
    element.style.whiteSpace = byWidth < this.#em ? "pre-wrap" : "pre";
  }
}
