/** The player of played games: the board move by move, with the score, and each move with its value. */

import { BoardView, TextView } from "./board-view";
import { FILM_COLUMNS } from "./constants";
import { Menu } from "./controls";
import { html, set, write } from "./dom";
import { showAsPage } from "./embed";
import { Panel } from "./panel";
import { evenTrack, Player } from "./player";
import type { Board, Film, FilmSettings } from "./types";

const ROW = 1.7; // The height of a row of the table of moves, in ems, as in film.css.

export function start(host: Element, settings: FilmSettings) {
  showAsPage(host, new FilmPlayer(settings));
}

function trackOf(films: Film[]) {
  return evenTrack(Math.max(...films.map(({ frames }) => frames.length)) - 1);
}

class FilmPlayer extends Player {
  menu = new Menu("Game", (index) => this.#choose(index));
  films;
  games;

  constructor(settings: FilmSettings) {
    const { films, boards } = settings;
    super("Game player", trackOf(films.slice(0, boards.length)), new ArrayBuffer(0), settings);
    this.games = boards.map((board, side) => new FilmPanel(films[side], board));
    this.films = films;
    this.menu.show({ options: films.map(({ ending }, i) => `Game ${i + 1}: ${ending}`), chosen: 0 });
    if (films.length > boards.length) this.games[0].header.append(this.menu.select);
    this.assemble({ kind: "film", panels: this.games });
  }

  view() {
    return { ...super.view(), game: this.menu.select.selectedIndex };
  }

  showView(view: ReturnType<FilmPlayer["view"]>) {
    if (view.game !== this.menu.select.selectedIndex) this.#choose(view.game);
    super.showView(view);
  }

  /** @param index Of another game of the match, to show in place of this one. */
  #choose(index: number) {
    const film = this.films[index];
    this.menu.select.selectedIndex = index;
    this.games[0].film = film;
    this.track = trackOf([film]);
    this.jump(0);
    this.resize();
    this.dispatchEvent(new Event("step")); // The length has changed, even if the position has not.
  }

  draw() {
    for (const panel of this.games) panel.show(Math.min(this.position, panel.film.frames.length - 1));
  }
}

class FilmPanel extends Panel {
  #rowsInSight = 1;
  score = html("strong", { class: "score" });
  rows = html("table");
  moves = html("div", { class: "moves" }, this.rows);
  position;

  constructor(
    public film: Film,
    board: Board | null,
  ) {
    super(film.game, film.players, "");
    this.position = board ? new BoardView(board) : new TextView();
    this.stage.append(this.position.element, html("div", { class: "side" }, this.score, this.moves));
  }

  reshape() {
    write(this.details, this.film.players.join(" · "));
    if (this.position instanceof TextView) this.position.fitTo(this.film.frames.map(([picture]) => picture));
    super.reshape();
  }

  resize() {
    const { em, moves } = this;
    this.#rowsInSight = Math.max(1, Math.floor(moves.clientHeight / (ROW * em)) - 1);
    moves.style.setProperty("--longest", `${Math.max(2 * em, (moves.clientWidth - 9.5 * em) / 2)}px`);
    this.position.resize(em);
    super.resize();
  }

  /** @param made How many moves have been made. */
  show(made: number) {
    const { frames } = this.film;
    const [picture, caption, score] = frames[made];
    this.position.show(picture, frames[Math.max(0, made - 1)][0]);
    write(this.score, score);
    const columns = frames.some(([, , , , , , value]) => value) ? 4 : 3;
    const row = (tag: "th" | "td", cells: string[]) =>
      html("tr", {}, ...cells.slice(0, columns).map((cell) => html(cell ? tag : "td", {}, cell)));
    const first = Math.max(1, made - this.#rowsInSight + 1);
    const rows = frames
      .slice(first, made + 1)
      .map(([, , , mover, colour, move, value], i) =>
        set(row("td", [String(first + i), mover, move, value]), { class: colour }),
      );
    rows.at(-1)?.classList.add("marked");
    this.rows.replaceChildren(row("th", FILM_COLUMNS), ...rows);
    this.showCaption({ heading: "", text: caption });
  }
}
