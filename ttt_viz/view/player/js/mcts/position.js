/** The current position as a large board, or as text. A rollout is played on it, move by move. */

import { BoardView } from "../board-view.js";
import { count, html, write } from "../dom.js";

/** @import { Moment } from "./record.js" */
/** @import { Data } from "./types.js" */

const MOVE_TIME = 450; // Milliseconds, at most.

export class PositionView {
  #timer = 0;
  #em = 16;
  text = html("pre");
  move = html("span", { class: "move-made" });

  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.exists = data.pictures.some(Boolean);
    this.board = data.board && new BoardView(data.board);
    this.element = html("div", { class: "rollout" }, this.board?.element ?? this.text, this.move);
  }

  /** @param {number} em */
  resize(em) {
    this.#em = em;
    this.board?.resize(em);
  }

  /**
   * @param {Moment} moment
   * @param {number} time How long its rollout may take to play, in milliseconds. With 0, only its end is shown.
   */
  show({ node, iteration, rolledOut }, time) {
    this.stop();
    const { pictures, parents, rollouts, lines, lengths, words } = this.data;
    const [length, rollout, moves] = [lengths[iteration], rollouts[iteration], lines[iteration]];
    if (!rolledOut || !length) {
      const made = node ? `${words.movers[parents[node]]}: ${words.labels[node]}` : "";
      return this.#draw(pictures[node], pictures[Math.max(0, parents[node])], made);
    }
    if (!moves.length) return this.#draw(rollout[0], rollout[0], `after ${count(length, "move")}`);
    const frames = [pictures[node], ...rollout];
    /** @param {number} made */
    const play = (made) => {
      const move = made ? `${made} of ${length}: ${moves[made - 1]}` : "rollout";
      this.#draw(frames[made], frames[Math.max(0, made - 1)], made ? `move ${move}` : move);
      if (made < length) this.#timer = setTimeout(() => play(made + 1), Math.min(MOVE_TIME, time / length));
    };
    play(time ? 0 : length);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  /**
   * @param {string} picture
   * @param {string} before
   * @param {string} move
   */
  #draw(picture, before, move) {
    write(this.move, move);
    if (this.board) return this.board.show(picture, before);
    write(this.text, picture);
    const lines = picture.split("\n");
    const columns = Math.max(1, ...lines.map(({ length }) => length));
    const size = Math.min(this.text.clientWidth / columns / 0.62, this.text.clientHeight / lines.length / 1.17);
    // What does not fit at an em is wrapped, and scrolls, since a line that was cut off would show another state.
    const wraps = this.text.clientWidth < 0.62 * columns * this.#em;
    this.text.style.fontSize = `${Math.max(this.#em, Math.min(2 * this.#em, size))}px`;
    this.text.style.whiteSpace = wraps ? "pre-wrap" : "pre";
  }
}
