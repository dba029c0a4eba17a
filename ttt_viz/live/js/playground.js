/** The playground's four tabs. Each has a form and a frame. The first two share one tree. */

import { makeEditor } from "./editor.js";
import { Host } from "./host.js";
import { fieldsOfLink, forgetLink, keep, linkTo, recall } from "./links.js";

/** @import { Fields } from "./links.js" */
/** @typedef {{examples: Fields[]}} Settings */

const TABS = ["search", "practise", "play", "code"];
const TYPING_PAUSE = 500; // Milliseconds.

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

class Playground {
  tab = "";
  /** The tree and its options, as `explore` writes them. @type {Fields} */
  tree = {};
  /** The tabs whose frames do not show what they should. */
  stale = new Set(TABS.slice(0, 3));
  /** Whether the user has done anything since the page or the link was opened. */
  touched = false;
  timer = 0;

  /**
   * @param {string} worker
   * @param {Settings} settings
   */
  constructor(worker, settings) {
    this.settings = settings;
    this.host = new Host(worker, [...document.querySelectorAll("iframe")]);
    this.outputs = Object.fromEntries(TABS.map((tab, i) => [tab, this.host.outputs[i]]));
    this.tree = { ...settings.examples[0], ...recall("tree") };
    for (const control of this.controls) this.fill(control, recall(control.id).value);
    makeEditor(/** @type {any} */ (byId("source")), byId("numbers"));
    this.wire();
    if (!this.followLink()) this.open(TABS.find((tab) => tab === recall("tab").value) ?? TABS[0]);
    // The picture that shows while Python starts is of the first example, and must not pass for another tree.
    const { search, play } = this.outputs;
    if (JSON.stringify(this.tree) !== JSON.stringify(settings.examples[0])) search.element.srcdoc = play.element.srcdoc;
  }

  /** The controls whose values are kept. */
  get controls() {
    return /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-kept]")]);
  }

  get text() {
    return this.tree.draft ?? this.tree.tree;
  }

  /**
   * @param {HTMLInputElement} control
   * @param {string | undefined} value
   */
  fill(control, value) {
    const offered = !(control instanceof HTMLSelectElement) || [...control.options].some((it) => it.value === value);
    if (value !== undefined && offered) control.value = value;
    return offered;
  }

  /**
   * @param {string} name
   * @param {Fields} fields
   */
  save(name, fields) {
    byId("unkept").hidden = keep(name, fields);
  }

  wire() {
    /** @type {(id: string, type: string, listener: (event: any) => void) => void} */
    const on = (id, type, listener) => byId(id).addEventListener(type, listener);
    for (const tab of TABS) on(`tab-${tab}`, "click", () => this.open(tab));
    on("tabs", "keydown", ({ key }) => {
      const by = { ArrowLeft: TABS.length - 1, ArrowRight: 1 }[String(key)];
      if (by) this.open(TABS[(TABS.indexOf(this.tab) + by) % TABS.length]);
      if (by) byId(`tab-${this.tab}`).focus();
    });
    for (const control of this.controls) on(control.id, "input", () => this.save(control.id, { value: control.value }));
    addEventListener("hashchange", () => this.followLink());

    on("examples", "change", ({ target }) => {
      this.setTree(this.settings.examples[Number(target.value)]);
      target.value = "";
      this.refresh("search");
    });
    this.outputs.search.addEventListener("checkpoint", () => {
      // Opening a link must not cost what was typed before, so its tree is kept only once it has been changed.
      this.touched ||= document.activeElement === this.outputs.search.element;
      if (this.touched) this.setTree(this.outputs.search.checkpoint ?? {}, "search");
    });
    for (const id of ["link-search", "link-practise"]) on(id, "click", () => this.share(id));

    on("text", "input", () => {
      this.setTree({ tree: byId("text").value, algorithm: byId("exercise").value }, "practise");
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.practise(), TYPING_PAUSE);
    });
    for (const id of ["exercise", "mode"]) on(id, "change", () => this.practise());
    on("another", "click", () => this.practise(Math.floor(Math.random() * 1e6)));
    this.outputs.practise.addEventListener("checkpoint", () => {
      this.setTree({ ...this.outputs.practise.checkpoint, algorithm: byId("exercise").value }, "practise");
      this.showText();
    });

    on("game", "change", () => this.refresh("play"));
    this.outputs.play.addEventListener("checkpoint", () =>
      this.save(`game ${byId("game").value}`, this.outputs.play.checkpoint ?? {}),
    );

    for (const tool of ["watch", "check"]) on(tool, "click", () => this.run(tool));
    on(
      "panel-code",
      "keydown",
      (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && this.run("check"),
    );
  }

  /**
   * @param {Fields} tree
   * @param {string} [from] The tab that shows it already.
   */
  setTree(tree, from) {
    for (const tab of ["search", "practise"]) if (tab !== from) this.stale.add(tab);
    this.tree = tree;
    this.touched = true;
    this.save("tree", tree);
    forgetLink();
    byId("shared").hidden = true;
  }

  followLink() {
    const link = fieldsOfLink();
    if (!link) return false;
    const { practise, ...tree } = link;
    const known = !practise || (this.fill(byId("mode"), practise) && this.fill(byId("exercise"), tree.algorithm));
    byId("bad-link").hidden = known;
    [this.tree, this.touched] = [tree, false];
    this.outputs.search.element.blur();
    this.stale.add("search").add("practise");
    this.open(practise && known ? "practise" : "search");
    return true;
  }

  /** @param {string} chosen */
  open(chosen) {
    this.tab = chosen;
    this.save("tab", { value: chosen });
    for (const tab of TABS) {
      byId(`panel-${tab}`).hidden = tab !== chosen;
      Object.assign(byId(`tab-${tab}`), { ariaSelected: String(tab === chosen), tabIndex: tab === chosen ? 0 : -1 });
    }
    byId("shared").hidden = true;
    if (this.stale.has(chosen)) this.refresh(chosen);
  }

  /** @param {string} tab */
  refresh(tab) {
    this.stale.delete(tab);
    if (tab === "search")
      this.host.show(this.outputs.search, { do: "tree", text: this.settings.examples[0].tree }, this.tree);
    if (tab === "play") {
      const [name, saved] = [byId("game").value, recall(`game ${byId("game").value}`)];
      this.host.show(this.outputs.play, { do: "game", name }, "moves" in saved ? saved : undefined);
    }
    if (tab === "practise") {
      this.showText();
      this.fill(byId("exercise"), this.tree.algorithm);
      this.practise();
    }
  }

  showText() {
    const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("text"));
    [box.value, box.rows] = [this.text, Math.min(6, this.text.split("\n").length + 1)];
  }

  /** @param {number} [seed] For a tree that Python makes up. */
  practise(seed) {
    const [algorithm, mode] = [byId("exercise").value, byId("mode").value];
    this.host.show(this.outputs.practise, { do: "practice", text: this.text, algorithm, mode, seed });
  }

  /** @param {string} tool */
  run(tool) {
    const [source, call, algorithm] = ["source", "call", "expected"].map((id) => byId(id).value);
    const { element } = this.outputs.code;
    element.hidden = false;
    this.host.show(this.outputs.code, { do: "code", source, call, tool, algorithm, tree: this.text });
    const below = element.offsetTop > byId("call").offsetTop;
    const reveal = () => below && byId("call").scrollIntoView({ block: "start" });
    element.scrollIntoView({ block: "nearest" });
    this.outputs.code.addEventListener("resize", reveal, { once: true });
  }

  /** @param {string} id The button that was pressed. */
  async share(id) {
    const { draft, ...tree } = this.tree;
    const exercise = { practise: byId("mode").value, tree: this.text, algorithm: byId("exercise").value };
    const link = byId("link");
    link.value = linkTo(id === "link-practise" ? exercise : tree);
    byId("shared").hidden = false;
    byId("only-here").hidden = location.protocol !== "file:";
    link.select();
    // Browsers keep the clipboard from pages that are served over plain HTTP.
    const copied = await navigator.clipboard?.writeText(link.value).then(
      () => true,
      () => false,
    );
    byId("copied").textContent = copied ? "Copied." : "Copy this link.";
  }
}

/** @param {{worker: string, settings: Settings}} data */
export function start({ worker, settings }) {
  new Playground(worker, settings);
}
