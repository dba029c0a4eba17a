/** The playground's four tabs. Each has a form and a frame. A tree from the first is passed on to the second. */

import { helpTyping } from "../../../widgets/js/text-box";
import { Host } from "./host";
import type { Fields } from "./links";
import { fieldsOfLink, forgetLink, keep, linkTo, recall } from "./links";

export type Settings = { examples: Fields[] };

const TABS = ["search", "practise", "play", "code"];
const TYPING_PAUSE = 500; // Milliseconds.
/** The controls of an exercise, by the names that a link has for them. */
const EXERCISE = { practise: "mode", tree: "text", algorithm: "exercise", prune_ties: "ties" };

const byId = <Control = HTMLInputElement>(id: string) => document.getElementById(id) as Control;

/** Set a control, and say whether it has that value to offer. */
function fill(id: string, value: string | undefined) {
  const control = byId(id) as HTMLInputElement | HTMLSelectElement;
  const offered = !("options" in control) || [...control.options].some((option) => option.value === value);
  if (value !== undefined && offered) control.value = value;
  return offered;
}

/** Keep the numbers of a box's lines beside it. */
function numberLines(box: HTMLTextAreaElement, numbers: HTMLElement) {
  const number = () => {
    numbers.textContent = Array.from(box.value.split("\n"), (_, i) => i + 1).join("\n");
    numbers.scrollTop = box.scrollTop;
  };
  box.addEventListener("input", number);
  box.addEventListener("scroll", number);
  number();
}

function save(name: string, fields: Fields) {
  byId("unkept").hidden = keep(name, fields);
}

class Playground {
  tab = "";
  /** The tree of the Search tab and its options, as `explore` writes them. */
  tree: Fields = {};
  /** The tabs whose frames do not show what they should. */
  stale = new Set(["play"]);
  timer = 0;
  examples;
  host;
  outputs;

  constructor(worker: string, { examples }: Settings) {
    this.examples = examples;
    this.host = new Host(worker, [...document.querySelectorAll("iframe")]);
    this.outputs = Object.fromEntries(TABS.map((tab, i) => [tab, this.host.outputs[i]]));
    this.load();
    // The picture that shows while Python starts is of the first example, and must not pass for another tree.
    this.outputs.search.hidesStill = JSON.stringify(this.tree) !== JSON.stringify(examples[0]);
    helpTyping(byId<HTMLTextAreaElement>("source"), () => "    ");
    numberLines(byId<HTMLTextAreaElement>("source"), byId("numbers"));
    this.wire();
  }

  get text() {
    return this.tree.draft ?? this.tree.tree;
  }

  /** Show what was kept, or in its place what the link says. That is kept only once the user changes it. */
  load() {
    this.tree = { ...this.examples[0], ...recall("tree") };
    this.passOn();
    for (const { id } of document.querySelectorAll("[data-kept]")) fill(id, recall(id).value);
    const link = fieldsOfLink() ?? {};
    const { practise, ...linked } = link;
    if (linked.tree !== undefined) this.passOn(linked);
    if (linked.tree !== undefined && !practise) this.tree = linked;
    const controls = new Map(Object.entries(EXERCISE));
    const fields = practise ? Object.entries(link) : [];
    const refused = fields.filter(([name, value]) => !(controls.has(name) && fill(controls.get(name) ?? "", value)));
    byId("refused").textContent = refused.map((field) => field.join("=")).join(", ");
    byId("bad-link").hidden = !refused.length;
    this.stale.add("search").add("practise");
    const kept = TABS.find((tab) => tab === recall("tab").value) ?? TABS[0];
    this.open(practise ? "practise" : linked.tree === undefined ? kept : "search");
  }

  wire() {
    const on = <Type extends keyof HTMLElementEventMap>(
      id: string,
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ) => byId(id).addEventListener(type, listener);
    const { search, practise, play } = this.outputs;
    for (const tab of TABS) on(`tab-${tab}`, "click", () => this.open(tab));
    on("tabs", "keydown", ({ key }) => {
      const by = { ArrowLeft: TABS.length - 1, ArrowRight: 1 }[String(key)];
      if (by) this.open(TABS[(TABS.indexOf(this.tab) + by) % TABS.length]);
      if (by) byId(`tab-${this.tab}`).focus();
    });
    for (const { id } of document.querySelectorAll("[data-kept]"))
      on(id, "input", () => save(id, { value: byId(id).value }));
    addEventListener("hashchange", () => this.load());
    for (const tab of ["search", "practise"]) on(`link-${tab}`, "click", () => this.share(tab));

    on("examples", "change", () => {
      this.setTree(this.examples[Number(byId("examples").value)]);
      byId("examples").value = "";
      this.refresh("search");
    });
    search.addEventListener("checkpoint", () => search.touched && this.setTree(search.checkpoint ?? {}));

    on("panel-practise", "input", () => {
      this.keepExercise();
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.practise(), document.activeElement === byId("text") ? TYPING_PAUSE : 0);
    });
    on("another", "click", () => this.practise(Math.floor(Math.random() * 1e6)));
    practise.addEventListener("checkpoint", () => {
      fill("text", practise.checkpoint?.tree);
      this.keepExercise();
    });

    on("game", "change", () => this.refresh("play"));
    play.addEventListener("checkpoint", () => save(`game ${byId("game").value}`, play.checkpoint ?? {}));

    for (const tool of ["watch", "check"]) on(tool, "click", () => this.run(tool));
    on(
      "panel-code",
      "keydown",
      ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && this.run("check"),
    );
  }

  setTree(tree: Fields) {
    this.tree = tree;
    save("tree", tree);
    this.passOn();
    this.keepExercise();
    this.stale.add("practise");
    if (this.tab === "practise") this.refresh("practise");
  }

  /** Make a tree and its options those of the exercise, as far as an exercise has them. */
  passOn({ tree, draft, algorithm, prune_ties } = this.tree) {
    fill("text", draft ?? tree);
    for (const [id, value] of [
      ["exercise", algorithm],
      ["ties", prune_ties],
    ]) {
      if (!fill(id, value)) Object.assign(byId(id), { selectedIndex: 0 });
    }
  }

  keepExercise() {
    for (const id of Object.values(EXERCISE)) save(id, { value: byId(id).value });
    forgetLink();
    byId("bad-link").hidden = true;
  }

  open(chosen: string) {
    this.tab = chosen;
    save("tab", { value: chosen });
    for (const tab of TABS) {
      byId(`panel-${tab}`).hidden = tab !== chosen;
      Object.assign(byId(`tab-${tab}`), { ariaSelected: String(tab === chosen), tabIndex: tab === chosen ? 0 : -1 });
    }
    byId("shared").hidden = true;
    if (this.stale.has(chosen)) this.refresh(chosen);
  }

  refresh(tab: string) {
    const [output, name] = [this.outputs[tab], byId("game").value];
    const game = recall(`game ${name}`);
    this.stale.delete(tab);
    if (tab === "search") this.host.show(output, { do: "tree", text: this.examples[0].tree }, this.tree);
    if (tab === "play") this.host.show(output, { do: "game", name }, "moves" in game ? game : undefined);
    if (tab === "practise") this.practise();
  }

  /** @param seed For a tree that Python makes up. */
  practise(seed?: number) {
    const [mode, text, algorithm, ties] = Object.values(EXERCISE).map((id) => byId(id).value);
    byId("text").setAttribute("rows", String(Math.min(6, text.split("\n").length + 1)));
    this.outputs.practise.element.hidden = seed === undefined && !byId("bad-link").hidden; // It was not asked for.
    this.host.show(this.outputs.practise, { do: "practice", text, algorithm, mode, ties, seed });
  }

  run(tool: string) {
    const [source, call, algorithm] = ["source", "call", "expected"].map((id) => byId(id).value);
    const { element } = this.outputs.code;
    this.host.show(this.outputs.code, { do: "code", source, call, tool, algorithm, tree: this.text });
    const below = element.offsetTop > byId("call").offsetTop;
    const reveal = () => below && byId("call").scrollIntoView({ block: "start" });
    element.scrollIntoView({ block: "nearest" });
    this.outputs.code.addEventListener("resize", reveal, { once: true });
  }

  async share(tab: string) {
    const { draft: _, ...options } = this.tree;
    const exercise = Object.entries(EXERCISE).map(([name, id]) => [name, byId(id).value]);
    const link = byId("link");
    link.value = linkTo(tab === "practise" ? Object.fromEntries(exercise) : { ...options, tree: this.text });
    byId("shared").hidden = false;
    byId("only-here").hidden = location.protocol !== "file:";
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      byId("copied").textContent = "Copied.";
    } catch {
      byId("copied").textContent = "Copy this link."; // Over plain HTTP, a page has no clipboard.
    }
  }
}

export function start({ worker, settings }: { worker: string; settings: Settings }) {
  new Playground(worker, settings);
}
