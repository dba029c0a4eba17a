/** tv.explore: the game's text above the player, and below it the options and the line of code that they amount to. */

import { PHONE } from "../../view/player/js/constants";
import { button, enable, fullScreenButton, Menu } from "../../view/player/js/controls";
import { count, html, set, write } from "../../view/player/js/dom";
import type { Player } from "../../view/player/js/player";
import { SearchPlayer } from "../../view/player/js/search-player";
import { BareView } from "./bare-view";
import type { Connection } from "./connection";
import { listen } from "./connection";
import { mount, NumberRow } from "./fields";
import { GameBox } from "./game-box";
import type { Model } from "./model";
import { NodeEditor } from "./node-editor";
import { render as renderReplay } from "./replay";
import { saveButtons } from "./saving";
import type { ExploreScene, Starts } from "./scenes";
import { fitText } from "./text-box";

const RARE = ["depth", "bounds", "fastest", "skip_symmetric"]; // These show only where there is a choice.
const PHONE_WRITING = 0.55; // Ems. On a phone, a tree of 16 leaves is still shown whole.
const ERROR_PAUSE = 700; // Milliseconds without a key, after which a slip is pointed out.
const NEW_CHANGE = 1500; // Milliseconds without a key, after which what is typed counts as another change.

class ExploreView {
  #sentAt = 0;
  #errorTimer = 0;
  /** The id of the last message, until a scene answers it. */
  #awaited: number | null = null;
  /** Whether that message asked for a shape to fill in. */
  #opensEditor = false;
  #player: Player | undefined;
  connection: Connection | undefined;
  theatre = html("div", { class: "theatre" });
  stage = html("div", { class: "replay" });
  bare = new BareView();
  editor = new NodeEditor(this);
  edit = button("Edit", () => (this.editor.isOpen ? this.editor.close() : this.editor.open()), { kind: "edit" });
  undo = button("Undo", () => this.send("undo"), { icon: "undo", key: "Ctrl+Z" });
  redo = button("Redo", () => this.send("redo"), { icon: "redo", key: "Ctrl+Y" });
  played = html("span", { class: "aside" });
  next = new Menu("Play", (index) => index && this.send("play", { value: index - 1 }));
  back = button("Back", () => this.send("back"));
  message = html("p", { class: "message", role: "alert" });
  weights = new NumberRow("Weights:", (feature, value) => value && this.send("weight", { feature, value }));
  unknowns = new NumberRow("Unknowns:", (feature, value) => this.send("unknown", { feature, value }));
  counts = html("span", { class: "tally", "aria-live": "polite" });
  stop = button("Stop", () => this.send("stop"));
  code = html("input", { class: "code", readonly: "", "aria-label": "Code" });
  copy = button("Copy", () => this.copyCode());
  /** The picture moves when it is resized or zoomed, and the player is replaced after each change. */
  moves = new MutationObserver(() => this.editor.place());
  element = html("div", { class: "explore", "data-fills-screen": "", tabindex: -1 });
  text;
  menus;

  constructor(public model: Model) {
    const { shapes, trees, games, forms }: Starts = model.get("_starts");
    this.text = new GameBox(forms, (details) => this.send("text", details));
    this.menus = Object.entries(this.scene.menus).map(([name, { label }]) => ({
      name,
      field: new Menu(label, (value) => this.send(name, { value })),
    }));
    const starts = [
      this.#startMenu("New tree", { "Start from": shapes }, true),
      this.#startMenu("Examples", { Trees: trees, Games: games }, false),
    ];
    const reset = button("Reset", () => this.send("reset"));
    const actions = html("div", { class: "row actions" }, ...starts, this.undo, this.redo, reset, this.edit, this.stop);
    const { field, formsButton, keys } = this.text;
    const entry = html("div", { class: "row entry" }, field, formsButton, this.played, this.next.element, this.back);
    const said = html("div", { class: "said" }, this.message, keys, this.text.forms);
    this.bare.camera.buttons.append(fullScreenButton(this.element));
    this.theatre.append(this.stage, this.bare.element, this.editor.element);
    const first = html("div", { class: "first" }, actions, entry, said, this.theatre, this.editor.tools.element);

    const saving = saveButtons(() => (this.bare.element.hidden ? this.#playerPart(".stage") : this.bare.element));
    const output = html("span", { class: "output" }, this.code, this.copy, ...saving);
    const menus = this.menus.map(({ name, field }) => set(field.element, { "data-option": name }));
    const numbers = [this.unknowns.element, this.weights.element];
    const options = html("div", { class: "row options" }, ...menus, ...numbers, this.counts, output);
    this.element.append(first, options);
    this.element.addEventListener("keydown", (event) => this.#press(event), { capture: true });
    this.text.box.addEventListener("input", () => this.#arrange());
  }

  /** A menu whose choices start again from something else. It always shows its name. */
  #startMenu(name: string, groups: Record<string, string[]>, opensEditor: boolean) {
    const lists = Object.entries(groups).map(([label, choices]) =>
      html("optgroup", { label }, ...choices.map((words) => html("option", {}, words))),
    );
    const title = html("option", { hidden: "" }, name);
    const menu = html("select", { "aria-label": name, style: `width:${name.length + 3.5}ch` }, title, ...lists);
    const choose = () => {
      this.editor.close();
      if (this.#player instanceof SearchPlayer) this.#player.switches.wholeTree = null;
      this.send("example", { value: menu.value });
      this.#opensEditor = opensEditor;
      menu.selectedIndex = 0;
    };
    // On some systems each arrow key changes a menu that is closed. Its user is only looking, until they press Enter.
    let isLooking = false;
    menu.addEventListener("keydown", (event) => {
      isLooking = true;
      setTimeout(() => {
        isLooking = false;
      });
      if (event.key !== "Enter" || !menu.selectedIndex) return;
      event.preventDefault();
      choose();
    });
    menu.addEventListener("change", () => isLooking || !menu.selectedIndex || choose());
    menu.addEventListener("blur", () => Object.assign(menu, { selectedIndex: 0 }));
    return menu;
  }

  get scene(): ExploreScene {
    return this.model.get("_scene");
  }

  send(source: string, details = {}) {
    if (source !== "text") this.text.flush(); // It was typed first.
    if (source !== "leaf") this.editor.finishTyping();
    const fresh = performance.now() - this.#sentAt > NEW_CHANGE;
    [this.#awaited, this.#sentAt, this.#opensEditor] = [Math.random(), performance.now(), false];
    this.connection?.send({ source, fresh, id: this.#awaited, ...details });
  }

  #press(event: KeyboardEvent) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    const { target } = event;
    if (target instanceof HTMLInputElement && this.editor.tools.element.contains(target)) return; // It is not sent yet.
    this.send(key === "z" && !event.shiftKey ? "undo" : "redo");
    event.preventDefault();
  }

  #playerPart(selector: string) {
    return this.#player?.element.querySelector(selector) ?? null;
  }

  picture() {
    return this.bare.element.hidden ? this.#playerPart(".tree-view .picture") : this.bare.picture;
  }

  /** Take over a player that is about to be shown. The tree gets the room, unless the reader asks for the code. */
  prepare(player: Player) {
    this.#player = player;
    if (player instanceof SearchPlayer) {
      player.switches.code ??= false;
      if (this.editor.isOpen) player.switches.wholeTree = true;
      if (this.scene.isTree && this.element.clientWidth < PHONE) player.leastWriting = PHONE_WRITING;
    }
    this.#trimPlayer();
    this.moves.disconnect();
    for (const watched of [player.element, this.bare.picture]) {
      this.moves.observe(watched, { childList: true, subtree: true, attributeFilter: ["viewBox"] });
    }
  }

  /** The editor has been opened or closed. It needs the whole tree, and not its folded view or its map. */
  toggled() {
    const [player, { isOpen }] = [this.#player, this.editor];
    if (!isOpen && this.element.querySelector(":is(.editor, .tools):focus-within")) this.edit.focus();
    this.#trimPlayer();
    this.#arrange();
    if (!isOpen || !(player instanceof SearchPlayer)) return;
    Object.assign(player.switches, { wholeTree: true, map: null });
    player.resize();
  }

  /** On a phone, a tree that is being edited has the player to itself. */
  #trimPlayer() {
    this.#player?.element.classList.toggle("picture-only", this.editor.isOpen && this.element.clientWidth < PHONE);
  }

  show() {
    const { scene } = this;
    const isCurrent = this.#awaited === null || this.#awaited === scene.answers;
    if (isCurrent) this.#awaited = null;
    this.text.show(scene, isCurrent);
    write(this.played, `After ${scene.played}`);
    this.played.hidden = !scene.played;
    this.next.element.hidden = this.back.hidden = scene.isTree;
    this.next.show({ options: ["a move…", ...scene.moves], chosen: 0 });
    this.edit.hidden = !scene.editable;
    enable(this.back, scene.canGoBack);
    enable(this.undo, scene.canUndo);
    enable(this.redo, scene.canRedo);
    for (const { name, field } of this.menus) {
      field.show(scene.menus[name], !scene.unused.includes(name));
      field.element.hidden =
        scene.hidden.includes(name) || (RARE.includes(name) && scene.menus[name].options.length < 2);
    }
    this.weights.show(scene.estimates ? scene.weights : [], isCurrent && scene.source !== "weight");
    this.unknowns.show(scene.unknowns, isCurrent && scene.source !== "unknown");
    this.code.value = scene.code;
    this.code.hidden = this.copy.hidden = !scene.code;
    write(this.copy, "Copy");
    this.#showError();
    this.showCounts();
    this.#arrange();
    this.editor.show(scene.editable, isCurrent);
    if (isCurrent && this.#opensEditor && scene.editable) this.editor.open();
    this.#opensEditor &&= !isCurrent;
  }

  /** A text or a value that is being typed is wrong at most of its keys, so its message waits for a pause. */
  #showError() {
    const { error, source, hasSlip } = this.scene;
    const show = () => {
      write(this.message, error);
      this.message.dataset.source = hasSlip && source !== "leaf" ? "text" : source;
    };
    clearTimeout(this.#errorTimer);
    if (error && ["text", "leaf"].includes(source)) this.#errorTimer = setTimeout(show, ERROR_PAUSE);
    else show();
  }

  /** Choose the layout, and whether the picture is that of the search or the bare tree. */
  #arrange() {
    const [{ editable, isSearched }, { isOpen }] = [this.scene, this.editor];
    this.element.classList.toggle("beside", this.text.isTall);
    this.element.classList.toggle("editing", isOpen);
    write(this.edit, isOpen ? "Done" : "Edit");
    set(this.edit, { "aria-label": isOpen ? null : "Edit a node", title: isOpen ? null : "Edit the picture" });
    fitText(this.text.box);
    const bare = isOpen || !isSearched ? (editable?.bare ?? null) : null;
    this.stage.hidden = Boolean(bare);
    if (bare) this.#player?.pause();
    this.bare.show(bare);
  }

  showCounts() {
    const nodes = this.model.get("_thinking");
    write(this.counts, nodes === null ? this.scene.counts : `Searching… ${count(nodes, "node")}`);
    this.stop.hidden = nodes === null || !this.model.get("_stoppable");
  }

  async copyCode() {
    this.code.select();
    try {
      await navigator.clipboard.writeText(this.code.value);
      write(this.copy, "Copied");
    } catch {
      write(this.copy, "Press Ctrl+C"); // Browsers keep the clipboard from pages that are served over plain HTTP.
    }
  }

  close() {
    this.connection?.close();
    this.text.stopWaiting();
    clearTimeout(this.#errorTimer);
    for (const watcher of [this.moves, this.bare.sizes, this.text.sizes]) watcher.disconnect();
  }
}

export function render({ model, el }: { model: Model; el: HTMLElement }) {
  const view = new ExploreView(model);
  view.connection = mount({ model, el }, model.get("_style"), "Search explorer", view.element);
  const closeReplay = renderReplay({ model, el: view.stage }, (player) => view.prepare(player));
  const unlisten = listen(model, { "change:_scene": () => view.show(), "change:_thinking": () => view.showCounts() });
  view.show();
  return () => {
    unlisten();
    view.close();
    closeReplay();
  };
}
