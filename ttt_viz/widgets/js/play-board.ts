/** The board of a game in progress. A move is made by choosing its places in order: one square, or from and to. */

import { hasModifier } from "../../view/player/js/controls";
import { html, set, svg } from "../../view/player/js/dom";
import { boardText, drawBoard } from "../../view/player/js/shapes";
import type { Hint, LegalMove, PlayBoard, PlayScene } from "./scenes";

const ARROWS: Record<string, [dx: number, dy: number, move: string]> = {
  ArrowLeft: [-1, 0, "west"],
  ArrowRight: [1, 0, "east"],
  ArrowUp: [0, -1, "north"],
  ArrowDown: [0, 1, "south"],
};

export class PlayableBoard {
  moves: LegalMove[] = [];
  /** The places that have been chosen so far. */
  chosen: number[] = [];
  /** Where the keyboard is. */
  cursor: number | null = null;
  edition = 0;
  /** The character of each place, as the game's picture has it. */
  #pieceOn: string[] = [];
  pieces = svg("g");
  targets = svg("g");
  picture;
  surface;
  list = html("div", { class: "move-list" });
  spoken = html("span", { class: "spoken", "aria-live": "polite" });
  element;

  constructor(
    public board: PlayBoard | null,
    public play: (index: number) => void,
  ) {
    this.picture = board
      ? svg("svg", { class: "picture", viewBox: viewBox(board) }, this.pieces, this.targets)
      : html("pre");
    this.surface = html(
      "div",
      { class: "canvas surface", tabindex: 0, role: "group", "aria-label": "Board" },
      this.picture,
    );
    this.surface.addEventListener("keydown", (event) => this.#press(event));
    this.surface.addEventListener("click", ({ target }) => {
      const place = target instanceof Element ? target.closest("[data-place]")?.getAttribute("data-place") : null;
      this.cursor = null;
      this.#choose(place ? Number(place) : null);
    });
    this.element = html("div", { class: "table" }, this.surface, this.list, this.spoken);
  }

  show({ edition, picture, text, moves, last }: PlayScene) {
    this.moves = moves;
    this.#pieceOn = [...picture];
    if (edition !== this.edition) this.chosen = []; // A redraw that only adds hints keeps the selected piece.
    this.edition = edition;
    set(this.surface, { "data-picture": picture, "aria-description": text });
    if (this.board)
      this.pieces.replaceChildren(
        drawBoard(this.board, picture),
        ...last.map((at) => this.#last(at, last.length > 1)),
        names(this.board, picture),
      );
    else this.picture.textContent = text;
    this.#mark();
  }

  /** Whether the moves are directions, as Pacman's are. */
  get #steered() {
    return this.moves.some(({ label }) => Object.values(ARROWS).some(([, , way]) => way === label));
  }

  /** The moves that begin with the places chosen so far. */
  #open() {
    return this.moves.filter(({ places }) => this.chosen.every((place, i) => places[i] === place));
  }

  /** The places that can be chosen next, each with the moves that go through it. */
  #next() {
    const next: Map<number, LegalMove[]> = new Map();
    for (const move of this.#open()) {
      const place = move.places[this.chosen.length];
      if (place !== undefined) next.set(place, [...(next.get(place) ?? []), move]);
    }
    return next;
  }

  /** @param place A place that continues no move clears the selection. */
  #choose(place: number | null) {
    const moves = place === null ? undefined : this.#next().get(place);
    this.chosen = moves && place !== null ? [...this.chosen, place] : [];
    if (moves?.length === 1 && moves[0].places.length === this.chosen.length) this.#make(moves[0]);
    else if (!moves && place !== null && this.#next().has(place)) this.#choose(place);
    else this.#mark();
  }

  #make(move: LegalMove) {
    this.chosen = [];
    this.play(this.moves.indexOf(move));
  }

  #mark() {
    const next = this.#next();
    if (this.cursor !== null && !next.has(this.cursor)) this.cursor = this.#nearest([...next.keys()], [0, 0]);
    // While one piece is held, the others that could move can still be picked up instead.
    const others = this.chosen.length ? new Set(this.moves.flatMap(({ places }) => places.slice(0, 1))) : [];
    this.targets.replaceChildren(
      ...[...others].map((place) => this.#place(place, this.chosen.includes(place) ? "held" : "other", [])),
      ...[...next].map(([place, moves]) => this.#place(place, "target", moves)),
    );
    // A move with no place, or with the same places as another, is chosen by name.
    const named = this.#open().filter(({ places }) => places.length === this.chosen.length);
    const hadFocus = this.list.matches(":focus-within");
    this.list.replaceChildren(...named.map((move) => this.#button(move)));
    if (hadFocus) this.surface.focus();
    this.spoken.textContent = this.cursor === null ? "" : this.#name(this.cursor, next.get(this.cursor) ?? []);
  }

  #button(move: LegalMove) {
    const { label, hint } = move;
    const element = html("button", { type: "button", class: hint?.tone }, hint ? `${label}: ${hint.words}` : label);
    element.addEventListener("click", () => this.#make(move));
    return element;
  }

  #name(place: number, moves: LegalMove[]) {
    const complete = moves.length === 1 && moves[0].places.length === this.chosen.length + 1;
    const hint = bestHint(moves);
    return `${complete ? moves[0].phrase : `from ${place + 1}`}${hint ? `: ${hint.words}` : ""}`;
  }

  /** @param round Draw a circle, since two squares would overlap on a board that is not a grid. */
  #last(place: number, round: boolean) {
    const [x, y] = this.board?.places[place] ?? [0, 0];
    if (round) return svg("circle", { class: "last", cx: x, cy: y, r: 0.37 });
    return svg("rect", { class: "last", x: x - 0.46, y: y - 0.46, width: 0.92, height: 0.92, rx: 0.14 });
  }

  #place(place: number, kind: string, moves: LegalMove[]) {
    const { places, drops, height, outlines } = this.board as PlayBoard;
    const [[x, y], hint] = [places[place], bestHint(moves)];
    const classes = [kind, hint?.tone, place === this.cursor && "cursor"].filter(Boolean).join(" ");
    const group = svg("g", { class: classes, transform: `translate(${x} ${y})`, "data-place": place });
    const reach = drops ? { y: -y, height } : { y: -0.5, height: 1 };
    group.append(svg("rect", { class: "reach", x: -0.5, width: 1, rx: 0.12, ...reach }));
    if (kind === "other") return group;
    // The marks leave in sight what is there: the piece to take, the number of a hole, or the dot to eat.
    const isJump = kind === "held" || moves.some((move) => move.places.length > 1);
    const surrounds = isJump || this.#steered || (!drops && Boolean(outlines[this.#pieceOn[place]]));
    const inner = Math.min(0.32, 0.14 + 0.03 * height); // Small squares need more of themselves marked.
    if (surrounds) group.append(...corners(isJump ? 0.36 : 0.43), hint ? tag(hint.mark, 0.35, 0.32) : "");
    else if (hint) group.append(...corners(0.44, 0.28), tag(hint.mark, 0, 0.38));
    else group.append(...corners(drops ? 0.22 : inner));
    if (hint) group.append(svg("title", {}, hint.words));
    if (kind === "target") set(group, { role: "button", "aria-label": this.#name(place, moves) });
    return group;
  }

  /** The place closest to the cursor, of those that lie in a direction from it; [0, 0] is any direction. */
  #nearest(places: number[], [dx, dy]: number[]) {
    const centres = this.board?.places ?? [];
    const [x, y] = centres[this.cursor ?? 0];
    const ranked = places
      .map((place) => {
        const [u, v] = [centres[place][0] - x, centres[place][1] - y];
        return { place, ahead: u * dx + v * dy, cost: Math.hypot(u, v) + 2 * Math.abs(u * dy - v * dx) };
      })
      .filter(({ ahead }) => ahead > 0.01 || (!dx && !dy))
      .sort((a, b) => a.cost - b.cost);
    return ranked[0]?.place ?? this.cursor;
  }

  #press(event: KeyboardEvent) {
    if (hasModifier(event)) return;
    const arrow = ARROWS[event.key];
    const named = this.moves.find(({ label }) => label === (arrow ? arrow[2] : event.key));
    const places = [...this.#next().keys()];
    if (named) this.#make(named);
    else if (event.key === "Escape") this.#choose(null);
    else if (!arrow && event.key !== "Enter" && event.key !== " ") return;
    else if (this.#steered || !places.length) event.preventDefault();
    else if (this.cursor !== null && !arrow) this.#choose(this.cursor);
    else {
      this.cursor = this.cursor === null ? places[0] : this.#nearest(places, [arrow[0], arrow[1]]);
      this.#mark();
    }
    event.preventDefault();
  }
}

/** The mark of a legal move: the corners of a box that reaches this far from the middle. No piece has that shape. */
function corners(across: number, down = across) {
  const arm = Math.min(0.2, 0.55 * down);
  const corner = (x: number, y: number) => `M${x * (across - arm)} ${y * down}h${x * arm}v${-y * arm}`;
  const d = corner(-1, -1) + corner(1, -1) + corner(1, 1) + corner(-1, 1);
  return [svg("path", { class: "casing", d }), svg("path", { class: "corners", d })];
}

/** A hint's label, with its middle at `y`. */
function tag(words: string, y: number, height: number) {
  const width = words.length > 3 ? 0.96 : 0.72;
  const plate = svg("rect", { x: -width / 2, y: y - height / 2, width, height, rx: 0.04 });
  const text = boardText(words, [0, y], Math.min(0.82 * height, (1.35 * width) / words.length));
  return svg("g", { class: "hint-tag" }, plate, text);
}

function names(board: PlayBoard, picture: string) {
  const isFree = (place: number | null) => place === null || !board.outlines[[...picture][place]];
  const background = board.coordinates.filter((_, i) => isFree(board.coveredBy[i]));
  return drawBoard({ ...board, background, pieces: {} }, "");
}

/** The board, with room for any names that lie above it or to its left. */
function viewBox({ width, height, coordinates }: PlayBoard) {
  const [left, top] = [0, 1].map((axis) => (coordinates.some(({ points }) => points[0][axis] < 0) ? 0.5 : 0.1));
  return `${-left} ${-top} ${width + left + 0.1} ${height + top + 0.1}`;
}

function bestHint(moves: LegalMove[]): Hint | undefined {
  return moves.flatMap(({ hint }) => hint ?? []).sort((a, b) => b.rank - a.rank)[0];
}
