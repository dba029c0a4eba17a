/** tv.play: the board, the engine's settings, its last search, and in their place the replay that Why? opens. */

import { button, enable, hasModifier, Menu, setPressed } from "../../view/player/js/controls";
import { count, html, set, write } from "../../view/player/js/dom";
import type { Connection } from "./connection";
import { listen } from "./connection";
import { mount } from "./fields";
import type { Model } from "./model";
import { NodesChart } from "./nodes-chart";
import { PlayableBoard } from "./play-board";
import { render as renderReplay } from "./replay";
import type { PlayScene, Search } from "./scenes";

class PlayView {
  /** The search that the report is about. */
  chosen: Search | undefined;
  closeReplay: (() => void) | undefined;
  connection: Connection | undefined;
  asked = false; // A widget may be displayed twice, and only the view that asked opens the replay.
  board;
  chart = new NodesChart((search) => this.report(search));
  status = html("p", { class: "status", role: "status" });
  score = html("span", { class: "score" });
  news = html("p", { class: "news", "aria-live": "polite" });
  advice = html("p", { class: "advice" });
  verdict = html("div", { class: "verdict" });
  why = button("Why?", () => this.ask(), { key: "W", kind: "primary" });
  undo = button("Undo", () => this.scene.canUndo && this.send("undo"), { key: "U" });
  redo = button("Redo", () => this.scene.canRedo && this.send("redo"), { key: "R" });
  restart = button("New game", () => this.send("new"), { key: "N" });
  go = button("Move for me", () => this.send(this.busy ? "stop" : "engine"));
  prune = button("Pruning", () => this.send("set", { name: "prune", value: !this.scene.prune }));
  hints = button("Hints", () => this.send("set", { name: "hints", value: !this.scene.hints }));
  menus;
  back = button("Back to the game", () => this.leaveReplay(), { key: "Esc", kind: "primary" });
  question = html("p");
  stage = html("div", { class: "replay" });
  answer = html(
    "div",
    { class: "answer", hidden: "" },
    html("div", { class: "row" }, this.back, this.question),
    this.stage,
  );
  game;
  element;

  constructor(public model: Model) {
    this.board = new PlayableBoard(model.get("_setup").board, (index) => this.send("move", { index }));
    this.menus = Object.entries(this.scene.menus).map(([name, { label }]) => ({
      name,
      field: new Menu(label, (value) => this.send("set", { name, value })),
    }));
    this.game = this.layOut();
    this.element = html("div", { class: "play" }, this.game, this.answer);
    this.element.addEventListener("keydown", (event) => this.press(event));
  }

  layOut() {
    const side = html(
      "div",
      { class: "side" },
      html("div", { class: "headline" }, this.status, this.score),
      html("div", { class: "words" }, this.news, this.advice),
      html("div", { class: "row" }, this.undo, this.redo, this.restart, this.go),
      html("div", { class: "report" }, this.verdict, this.why),
      this.chart.element,
    );
    const settings = html("div", { class: "row settings" }, ...this.menus.map(({ field }) => field.element));
    settings.append(html("span", { class: "row" }, this.prune, this.hints));
    return html("div", { class: "game" }, html("div", { class: "main" }, this.board.element, side), settings);
  }

  get scene(): PlayScene {
    return this.model.get("_scene");
  }

  get busy() {
    return this.scene.running || this.thinking !== null;
  }

  /** @returns The nodes so far of a long search for a move. */
  get thinking(): number | null {
    return this.model.get("_solving") ? null : this.model.get("_thinking");
  }

  send(action: string, details = {}) {
    this.connection?.send({ do: action, edition: this.scene.edition, ...details });
  }

  show() {
    const { scene } = this;
    this.board.show(scene);
    write(this.news, scene.news);
    enable(this.undo, scene.canUndo);
    enable(this.redo, scene.canRedo);
    setPressed(this.prune, scene.prune);
    this.prune.hidden = scene.unused.includes("prune");
    setPressed(this.hints, scene.hints);
    for (const { name, field } of this.menus) {
      field.show(scene.menus[name], name !== "evaluate" || scene.estimates);
      field.element.hidden = scene.unused.includes(name) || (name === "first" && scene.menus.first.options.length < 2);
    }
    // The bar that was chosen stays so until the searches change.
    const same = JSON.stringify(scene.searches) === JSON.stringify(this.chart.searches);
    this.report((same && scene.searches.find(({ ply }) => ply === this.chosen?.ply)) || scene.searches.at(-1));
    this.showStatus();
  }

  showStatus() {
    const [{ status, tone, score, advice, error, over, paused, running, menus }, nodes] = [this.scene, this.thinking];
    const solved = this.model.get("_solving") ? this.model.get("_thinking") : null;
    const wait = solved === null ? "" : `Solving for hints… ${count(solved, "position")}`;
    write(set(this.advice, { class: error ? "error" : "advice" }), error || wait || advice);
    write(this.score, nodes === null ? score : ""); // There is no room for both in a narrow column.
    write(set(this.status, { "data-tone": tone }), nodes === null ? status : `Thinking… ${count(nodes, "node")}`);
    // A quick reply changes nothing here, so the button does not blink at every move.
    const alone = ["both", "every move"].includes(menus.engine.options[menus.engine.chosen]);
    write(this.go, nodes !== null || (running && alone) ? "Stop" : paused ? "Resume" : "Move for me");
    enable(this.go, !over && (nodes === null || this.model.get("_stoppable")));
  }

  report(search: Search | undefined) {
    this.chosen = search;
    const lines = search
      ? [html("p", {}, html("strong", {}, search.move), " ", search.value), html("p", {}, search.work)]
      : [html("p", { class: "advice" }, "After each move of the engine, its search is reported here.")];
    this.verdict.replaceChildren(...lines, ...(search?.haste ? [html("p", { class: "aside" }, search.haste)] : []));
    enable(this.why, search !== undefined);
    this.chart.show(this.scene.searches, search, this.scene.plain);
  }

  ask() {
    if (!this.chosen) return;
    this.asked = true;
    this.send("why", { ply: this.chosen.ply });
  }

  openReplay({ why }: { why: number }) {
    const search = this.scene.searches.find(({ ply }) => ply === why);
    if (!this.asked || !search) return;
    this.asked = false;
    this.question.replaceChildren(html("strong", {}, search.move), ` ${search.value} ${search.haste}`);
    this.game.hidden = true;
    this.answer.hidden = false;
    this.closeReplay ??= renderReplay({ model: this.model, el: this.stage });
    this.back.focus({ preventScroll: true });
  }

  leaveReplay() {
    this.closeReplay?.();
    this.closeReplay = undefined;
    this.stage.replaceChildren();
    this.answer.hidden = true;
    this.game.hidden = false;
    this.board.surface.focus({ preventScroll: true });
  }

  press(event: KeyboardEvent) {
    const { key, target } = event;
    if (hasModifier(event) || event.defaultPrevented || target instanceof HTMLSelectElement) return;
    if (!this.answer.hidden) {
      if (key === "Escape") this.leaveReplay();
    } else ({ n: this.restart, u: this.undo, r: this.redo, w: this.why })[key.toLowerCase()]?.click();
  }
}

export function render({ model, el }: { model: Model; el: HTMLElement }) {
  const view = new PlayView(model);
  view.connection = mount({ model, el }, model.get("_setup").css, "Game", view.element);
  const unlisten = listen(model, {
    "change:_scene": () => view.show(),
    "change:_thinking": () => view.showStatus(),
    "msg:custom": (message) => view.openReplay(message),
  });
  view.show();
  view.send("shown");
  return () => {
    unlisten();
    view.connection?.close();
    view.closeReplay?.();
    view.chart.observer.disconnect();
  };
}
