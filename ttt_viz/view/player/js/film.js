/** Played games: the board move by move, with the score, and each move with its value. See record/film.py. */

import { BoardView } from "./board-view.js";
import { CaptionView } from "./caption-view.js";
import { FILM_COLUMNS } from "./constants.js";
import { Controls } from "./controls.js";
import { emOf, html, set, write } from "./dom.js";
import { embed } from "./embed.js";
import { Stepper } from "./stepper.js";

/** @import { Positions } from "./stepper.js" */
/** @import { Board, Film, FilmSettings } from "./types.js" */

const ROW = 1.7; // Ems, as in film.css.

/**
 * @param {Element} host
 * @param {FilmSettings} settings
 */
export function start(host, settings) {
  const player = new FilmPlayer(settings);
  host.append(player.element);
  player.resize();
  embed(player);
}

/** @extends {Stepper<Positions>} */
class FilmPlayer extends Stepper {
  /** @param {FilmSettings} settings */
  constructor({ films, boards, note, start }) {
    /** @type {Positions} */
    const track = {
      last: 0,
      settled: (position) => Math.max(0, Math.min(track.last, Math.round(position))),
      after: (position) => Math.min(track.last, position + 1),
    };
    super(track, "Game player");
    this.panels = boards.map((board, side) => new FilmPanel(films[side], board));
    this.#measure();
    this.controls = new Controls(this);
    if (films.length > boards.length) this.panels[0].header.append(this.#menu(films));
    const panels = html("div", { class: "panels" }, ...this.panels.map((panel) => panel.element));
    const above = note ? [html("p", { class: "note" }, note)] : [];
    this.element.append(html("div", { class: "player film" }, ...above, panels, this.controls.element));
    new ResizeObserver(() => this.resize()).observe(panels);
    this.seek(start);
  }

  #measure() {
    this.track.last = Math.max(...this.panels.map(({ film }) => film.frames.length)) - 1;
  }

  /** @param {Film[]} films */
  #menu(films) {
    const options = films.map(({ ending }, i) => html("option", { value: i }, `Game ${i + 1}: ${ending}`));
    const menu = html("select", { "aria-label": "Game" }, ...options);
    menu.addEventListener("change", () => {
      this.panels[0].film = films[menu.selectedIndex];
      this.#measure();
      this.jump(0);
      this.resize();
      this.dispatchEvent(new Event("step")); // The length has changed, even if the position has not.
    });
    return menu;
  }

  resize() {
    for (const panel of this.panels) panel.reshape();
    for (const panel of this.panels) panel.resize();
    this.draw();
  }

  draw() {
    for (const panel of this.panels) panel.show(Math.min(this.position, panel.film.frames.length - 1));
  }
}

class FilmPanel {
  #listed = 1;

  /**
   * @param {Film} film
   * @param {Board | null} board
   */
  constructor(film, board) {
    this.film = film;
    this.board = board && new BoardView(board);
    this.text = html("pre", { tabindex: 0 });
    this.players = html("span");
    this.score = html("strong", { class: "score" });
    this.rows = html("table");
    this.moves = html("div", { class: "moves" }, this.rows);
    this.caption = new CaptionView();
    this.header = html(
      "div",
      { class: "header" },
      html("span", { class: "title" }, html("strong", {}, film.game), " ", this.players),
    );
    const side = html("div", { class: "side" }, this.score, this.moves);
    const stage = html("div", { class: "stage" }, this.board?.element ?? this.text, side);
    const foot = html("div", { class: "foot" }, this.caption.element);
    this.element = html("div", { class: "panel" }, this.header, stage, foot);
  }

  reshape() {
    write(this.players, this.film.players.join(" · "));
    this.text.hidden = this.film.frames.every(([picture]) => !picture);
    this.element.classList.toggle("narrow", this.element.clientWidth < 36 * emOf(this.element));
  }

  resize() {
    const em = emOf(this.element);
    this.#listed = Math.max(1, Math.floor(this.moves.clientHeight / (ROW * em)) - 1);
    this.moves.style.setProperty("--longest", `${Math.max(2 * em, (this.moves.clientWidth - 9.5 * em) / 2)}px`);
    if (!this.board) {
      const texts = this.film.frames.map(([picture]) => picture.split("\n"));
      const [columns, lines] = [texts.flat(), texts].map((all) =>
        all.reduce((n, { length }) => Math.max(n, length), 1),
      );
      const size = Math.min(this.text.clientWidth / columns / 0.62, this.text.clientHeight / lines / 1.17, 2 * em);
      // What does not fit at an em is wrapped, since a line that was cut off would show another state.
      this.text.style.cssText = `--fitted:${Math.max(em, size)}px;white-space:${size < em ? "pre-wrap" : "pre"}`;
    }
    this.board?.resize(em);
    this.caption.resize(em);
  }

  /** @param {number} at */
  show(at) {
    const { frames } = this.film;
    const [picture, text, score] = frames[at];
    this.board?.show(picture, frames[Math.max(0, at - 1)][0]);
    write(this.text, picture);
    write(this.score, score);
    const columns = frames.some((frame) => frame[6]) ? 4 : 3;
    /**
     * @param {"th" | "td"} tag
     * @param {string[]} cells
     */
    const row = (tag, cells) =>
      html("tr", {}, ...cells.slice(0, columns).map((cell) => html(cell ? tag : "td", {}, cell)));
    const first = Math.max(1, at - this.#listed + 1);
    const rows = frames.slice(first, at + 1).map(([, , , mover, colour, move, value], i) => {
      const classes = `${colour}${first + i === at ? " marked" : ""}`;
      return set(row("td", [String(first + i), mover, move, value]), { class: classes });
    });
    this.rows.replaceChildren(row("th", FILM_COLUMNS), ...rows);
    this.caption.show({ heading: "", text });
  }
}
