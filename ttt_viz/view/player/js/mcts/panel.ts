/** The panel of a Monte Carlo tree search: the tree, and beside it the board and the bars. */

import { BoardView, TextView } from "../board-view";
import { count, html, set, svg, write } from "../dom";
import { mayMove } from "../motion";
import { Panel } from "../panel";
import type { Player } from "../player";
import { drawBoard } from "../shapes";
import type { Board, Caption, Shape } from "../types";
import { barShapes, barsText } from "./bars";
import { fading, moveMarks, shading } from "./board";
import type { Layout } from "./layout";
import { headOf } from "./layout";
import { GAP } from "./measures";
import { outline } from "./outline";
import { circle, painted } from "./painting";
import type { MCTSRecord } from "./record";
import { BACK_PROPAGATION, EXPANSION, Moment, SELECTION, SIMULATION } from "./record";
import { TreePicture } from "./tree";
import { caption, tally } from "./words";

// Milliseconds. While the player plays, a rollout ends before the next step, at speeds up to 2×.
const ROLLOUT_TIME = { stepping: 3000, playing: 450 };
const MOVE_TIME = 450; // Milliseconds for one move of a rollout, at most.
const TALL = 23; // Ems. A lower stage has room for the board or the bars, but not for both.

export class MCTSPanel extends Panel {
  #takesTurns = false;
  #rolloutTimer = 0;
  /** The board of each first move that has been shown. */
  #firstBoards: Map<number, SVGGElement> = new Map();
  /** How often the reader has asked to see a rollout again. */
  replays = 0;
  shapes = svg("g");
  boards = svg("g", { class: "first-moves" });
  tree = svg("svg", { class: "picture", "aria-hidden": "true" }, this.shapes, this.boards);
  outline = html("ul", { class: "spoken", "aria-label": "The search tree" });
  bars = svg("svg", { class: "picture", role: "img" });
  overlay = svg("g", { class: "overlay" });
  move = html("span", { class: "move-made" });
  hasPictures;
  position;
  rollout;
  canvas = html("div", { class: "canvas growth" }, this.tree, this.outline);
  chart = html("div", { class: "canvas bars" }, this.bars);
  phases;

  constructor(
    public record: MCTSRecord,
    public player: Player,
  ) {
    const { title, details, hidden, board, pictures, words } = record.data;
    const finalCounts = hidden.includes("counts") ? "" : tally(new Moment(record, record.last));
    const hasHeading = !hidden.includes("heading");
    super(hasHeading ? title : "", hasHeading ? details : [], finalCounts);
    this.hasPictures = pictures.some(Boolean);
    this.position = board ? new BoardView(board) : new TextView();
    if (this.position instanceof BoardView) this.position.pieces.after(this.overlay);
    this.rollout = html("div", { class: "rollout" }, this.position.element, this.move);
    this.rollout.addEventListener("click", () => this.playRollout());
    const beside = html("div", { class: "beside" }, this.chart);
    if (this.hasPictures) beside.prepend(this.rollout);
    this.stage.append(this.canvas, beside);
    const headings = words.headings.slice(SELECTION, BACK_PROPAGATION + 1);
    this.phases = headings.map((heading) => html("span", {}, heading.slice(0, -1)));
    const phases = html("div", { class: "phases" }, ...this.phases);
    phases.hidden = hidden.includes("pseudocode");
    this.stage.after(phases);
  }

  needsColumn() {
    const { width, height } = this.size;
    return super.needsColumn() || (width < 52 && height > 0.8 * width);
  }

  resize() {
    this.element.classList.toggle("low", this.size.height < TALL);
    this.#takesTurns = this.hasPictures && !this.isNarrow && this.stage.clientHeight < TALL * this.em;
    this.element.classList.toggle("taking-turns", this.#takesTurns);
    this.position.resize(this.em);
    if (this.position instanceof BoardView)
      set(this.overlay, { transform: this.position.pieces.getAttribute("transform") });
    super.resize();
  }

  stop() {
    clearTimeout(this.#rolloutTimer);
  }

  playRollout() {
    this.replays++;
    const moment = new Moment(this.record, this.player.position);
    if (moment.rolledOut) this.#showRollout(moment, ROLLOUT_TIME.stepping);
  }

  /**
   * Draw the player's position.
   * @param stepped Whether it has just stepped forward, which is when things move.
   * @param ownCaption The lecturer's, if there is one.
   */
  show(stepped: boolean, ownCaption: Caption | null) {
    const { position, playing, skipping } = this.player;
    const moment = new Moment(this.record, position);
    const { phase } = moment;
    const moves = stepped && mayMove();
    if (this.canvas.clientWidth) {
      const picture = new TreePicture(moment, ...this.#roomOf(this.canvas));
      const bars = barShapes(moment, ...this.#roomOf(this.chart)); // Measuring is slow once the page has changed.
      this.shapes.replaceChildren(...painted(picture.shapes, this.em));
      this.#showFirstBoards(picture.layout);
      this.outline.replaceChildren(outline(picture.layout));
      this.bars.replaceChildren(...painted(bars, this.em));
      set(this.bars, { "aria-label": barsText(moment) });
      if (moves && phase === BACK_PROPAGATION && !skipping) this.#sendUp(picture.layout);
    }
    const isShaded = this.position instanceof BoardView && moment.choice === null;
    const isBoardsTurn = isShaded || phase === EXPANSION || phase === SIMULATION || !moment.branches.length;
    this.rollout.classList.toggle("away", this.#takesTurns && !isBoardsTurn);
    this.chart.classList.toggle("away", this.#takesTurns && isBoardsTurn);
    this.stop();
    if (phase === SIMULATION) this.#showRollout(moment, moves ? ROLLOUT_TIME[playing ? "playing" : "stepping"] : 0);
    else if (phase === EXPANSION) this.#showNode(moment.node);
    else this.#showFork(moment);
    this.phases.forEach((name, i) => {
      set(name, { "aria-current": i + SELECTION === phase ? "step" : null });
    });
    this.showCaption(ownCaption ?? caption(moment));
    write(this.counts, tally(moment));
  }

  /** @returns In ems. */
  #roomOf(box: Element): [width: number, height: number] {
    return [box.clientWidth / this.em, box.clientHeight / this.em];
  }

  /** Put the board of each first move that is shown into its frame. */
  #showFirstBoards({ spots }: Layout) {
    const { board, pictures } = this.record.data;
    for (const [node, drawn] of this.#firstBoards) if (!spots.has(node)) drawn.remove();
    for (const [node, spot] of spots) {
      if (!board || !spot.board) continue;
      let drawn = this.#firstBoards.get(node);
      drawn ??= svg(
        "g",
        {},
        drawBoard(board, pictures[node]),
        ...painted(moveMarks(this.record, board, node, 0.12), 1),
      );
      this.#firstBoards.set(node, drawn);
      const scale = spot.board / board.height;
      const corner = [spot.x - (board.width * scale) / 2, headOf(spot) + GAP].map((ems) => ems * this.em);
      set(drawn, { transform: `translate(${corner}) scale(${scale * this.em})` });
      if (!drawn.parentNode) this.boards.append(drawn);
    }
  }

  /**
   * Show a position large, with a line of text under it.
   * @param before The move from this picture is marked.
   * @param over What to draw over it, if it is a board.
   */
  #showPosition(picture: string, before: string, text: string, over = (_: Board): Shape[] => []) {
    const { board } = this.record.data;
    this.position.show(picture, before);
    if (board) this.overlay.replaceChildren(...painted(over(board), 1));
    write(this.move, text);
  }

  /** Show a node's position, and the move that led to it. */
  #showNode(node: number) {
    const { pictures, parents, words } = this.record.data;
    const move = node ? `${words.movers[parents[node]]}'s move: ${words.labels[node]}` : "";
    this.#showPosition(pictures[node], pictures[Math.max(0, parents[node])], move);
  }

  /** Show the position whose moves the bars compare, with a square sized by each one's visits. */
  #showFork(moment: Moment) {
    const { board, pictures, words } = this.record.data;
    const mover = words.movers[moment.fork];
    const text = board && moment.branches.length ? "sized by visits" : mover && `${mover} to move`;
    this.#showPosition(pictures[moment.fork], pictures[moment.fork], text, (board) => shading(moment, board));
  }

  /**
   * Play the moment's rollout move by move, with its pieces faded.
   * @param time How long it may take, in milliseconds. With 0, only its end is shown.
   */
  #showRollout({ node, iteration }: Moment, time: number) {
    this.stop();
    const { pictures, rollouts, lines, lengths } = this.record.data;
    const length = lengths[iteration];
    const moves = lines[iteration];
    const frames = [pictures[node], ...rollouts[iteration]];
    const show = (frame: number, before: number, text: string) =>
      this.#showPosition(frames[frame], frames[before], text, (board) => fading(board, frames[0], frames[frame]));
    const play = (made: number) => {
      show(made, Math.max(0, made - 1), made ? `move ${made} of ${length}: ${moves[made - 1]}` : "rollout");
      if (made < length) this.#rolloutTimer = setTimeout(() => play(made + 1), Math.min(MOVE_TIME, time / length));
    };
    if (!length) this.#showNode(node);
    else if (moves.length) play(time ? 0 : length);
    else show(1, length === 1 ? 0 : 1, `after ${count(length, "move")}`); // Of a late rollout, only the end is kept.
  }

  /** The result travels from the end of the rollout to the root. The counts are already drawn. */
  #sendUp({ lit, spots, trail }: Layout) {
    const path = lit.flatMap((node) => spots.get(node) ?? []);
    const points = [...path.map(({ x, y }) => [x, y]), ...trail].reverse();
    const [token] = painted([circle(0, 0, 0.55, "current", "paper", 0.12)], this.em);
    const transform = points.map(([x, y]) => `translate(${x * this.em}px, ${y * this.em}px)`);
    this.shapes.append(token);
    const duration = this.player.playing ? 450 : Math.min(1500, 250 * points.length);
    token.animate({ transform }, { duration }).onfinish = () => token.remove();
  }
}
