/** The panel of a Monte Carlo tree search: the tree, and beside it the board and the bars. */

import { BoardView, TextView } from "../board-view";
import { count, html, set, svg, write } from "../dom";
import { mayMove } from "../motion";
import { Panel } from "../panel";
import type { Player } from "../player";
import type { Caption } from "../types";
import { barShapes } from "./bars";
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
  tree = svg("svg", { class: "picture", role: "img", "aria-label": "The search tree" });
  bars = svg("svg", { class: "picture", role: "img", "aria-label": "A bar for each move" });
  move = html("span", { class: "move-made" });
  hasPictures;
  position;
  rollout;
  canvas = html("div", { class: "growth" }, this.tree);
  chart = html("div", { class: "bars" }, this.bars);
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
    super.resize();
  }

  stop() {
    clearTimeout(this.#rolloutTimer);
  }

  playRollout() {
    this.#showPosition(new Moment(this.record, this.player.position), ROLLOUT_TIME.stepping);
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
      this.tree.replaceChildren(...painted(picture.shapes, this.em));
      this.bars.replaceChildren(...painted(barShapes(moment, ...this.#roomOf(this.chart)), this.em));
      if (moves && phase === BACK_PROPAGATION && !skipping) this.#sendUp(picture);
    }
    const isBoardsTurn = phase === EXPANSION || phase === SIMULATION || !this.bars.childElementCount;
    this.rollout.classList.toggle("away", this.#takesTurns && !isBoardsTurn);
    this.chart.classList.toggle("away", this.#takesTurns && isBoardsTurn);
    const playsRollout = moves && (phase === SIMULATION || (phase === BACK_PROPAGATION && skipping));
    this.#showPosition(moment, playsRollout ? ROLLOUT_TIME[playing ? "playing" : "stepping"] : 0);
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

  /**
   * Show the current node's position, or play its rollout move by move.
   * @param time How long the rollout may take, in milliseconds. With 0, only its end is shown.
   */
  #showPosition({ node, iteration, rolledOut }: Moment, time: number) {
    this.stop();
    const { pictures, parents, rollouts, lines, lengths, words } = this.record.data;
    const length = lengths[iteration];
    const rollout = rollouts[iteration];
    const moves = lines[iteration];
    if (!rolledOut || !length) {
      this.position.show(pictures[node], pictures[Math.max(0, parents[node])]);
      write(this.move, node ? `${words.movers[parents[node]]}: ${words.labels[node]}` : "");
    } else if (!moves.length) {
      // Of a late rollout, the record keeps only the last position.
      this.position.show(rollout[0], rollout[0]);
      write(this.move, `after ${count(length, "move")}`);
    } else {
      const frames = [pictures[node], ...rollout];
      const play = (made: number) => {
        this.position.show(frames[made], frames[Math.max(0, made - 1)]);
        write(this.move, made ? `move ${made} of ${length}: ${moves[made - 1]}` : "rollout");
        if (made < length) this.#rolloutTimer = setTimeout(() => play(made + 1), Math.min(MOVE_TIME, time / length));
      };
      play(time ? 0 : length);
    }
  }

  /** The result travels from the end of the rollout to the root. The counts are already drawn. */
  #sendUp({ moment, spots, trail }: TreePicture) {
    const points = [...moment.path.map((node) => [spots[node].x, spots[node].y]), ...trail].reverse();
    const [token] = painted([circle(0, 0, 0.55, "current", "paper", 0.12)], this.em);
    const transform = points.map(([x, y]) => `translate(${x * this.em}px, ${y * this.em}px)`);
    this.tree.append(token);
    const duration = this.player.playing ? 450 : Math.min(1500, 250 * points.length);
    token.animate({ transform }, { duration }).onfinish = () => token.remove();
  }
}
