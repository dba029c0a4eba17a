/**
 * The Practise tab. Its work has a field for each control, named as in a link, and two more:
 *
 *   typed   is there if the tree was typed here, and so exists nowhere else
 *   taken   the tree and the options that the Search tab had when they were last taken from it, as JSON
 */

import { write } from "../../../../view/player/js/dom";
import { fitText, helpTyping } from "../../../../widgets/js/text-box";
import type { Host, Output } from "../host";
import type { Reply } from "../interpreter";
import { storedName, without } from "./links";
import type { SearchTab } from "./search";
import { type Fields, fieldsOf, parsed, recall, recallControls } from "./storage";
import { byId, type Offer, offers, Tab } from "./tab";

const TYPING_PAUSE = 500; // Milliseconds.
const TYPED = { typed: "yes" };

export class PractiseTab extends Tab {
  box = byId<HTMLTextAreaElement>("text");
  /** The link to an exercise that the page was opened with, if any. Such an exercise takes nothing from Search. */
  #link: Fields | null = null;
  /** Whether the frame shows the exercise that the controls describe. */
  #isSet = false;
  #timer = 0;

  constructor(
    host: Host,
    output: Output,
    public search: SearchTab,
  ) {
    super(host, output);
    helpTyping(this.box, () => "  ");
    addEventListener("resize", () => fitText(this.box));
    for (const control of this.controls.values()) {
      control.addEventListener("input", () => this.#edit(control === this.box));
    }
    byId("another").addEventListener("click", () => this.#ask(Math.floor(Math.random() * 1e6)));
    output.addEventListener("reply", (event) => this.#hear(event as CustomEvent<Reply>));
  }

  /** The Search tab is to be loaded first. */
  load(link: Fields | null) {
    this.isFromLink = link !== null;
    this.#link = link?.practise ? link : null;
    const initial = link ? (this.#link ?? this.#withSearch({})) : ofEarlierRelease();
    this.use(storedName("practise", link), initial);
  }

  essence({ tree = "", typed }: Fields) {
    return typed ? tree.trim() : "";
  }

  refresh() {
    this.catchUp();
    this.search.catchUp();
    const fields = this.#link ? this.slot.fields : this.#withSearch(this.slot.fields);
    if (fields !== this.slot.fields) this.replace(fields);
    super.refresh();
  }

  bringBack(version: Fields) {
    this.replace({ ...version, taken: this.slot.fields.taken ?? "{}" }); // Or else Search's tree would replace it again.
  }

  show() {
    this.fill(this.slot.fields);
    fitText(this.box);
    const asked = this.slot.isChanged ? [] : Object.entries(this.#link ?? {});
    const refused = asked.filter(([name, value]) => {
      const control = this.controls.get(name);
      return !(control && offers(control, value));
    });
    if (!refused.length) return this.#ask();
    this.#isSet = false;
    this.output.element.hidden = true; // It would be another exercise than the link's.
    write(byId("unfinished"), "");
    write(byId("refused"), refused.map((field) => field.join("=")).join(", "));
    byId("bad-link").hidden = false;
  }

  offer(): Offer {
    if (!this.#isSet) return { refusal: "There is no link until this tree gives an exercise." };
    const usual = [...(this.panel.querySelectorAll("details select") as NodeListOf<HTMLSelectElement>)]
      .filter(({ selectedIndex }) => selectedIndex === 0)
      .map(({ name }) => name);
    return { fields: without(this.values(), usual) };
  }

  /** The fields with whatever has changed in the Search tab since they last took from it. */
  #withSearch(fields: Fields): Fields {
    const { search } = this;
    const before = fieldsOf(parsed(fields.taken));
    const now = fieldsOf(Object.fromEntries([...this.controls.keys()].map((name) => [name, search.slot.fields[name]])));
    if (search.tree === undefined) delete now.tree;
    else now.tree = search.tree;
    // A game's algorithm may not suit the last tree.
    if (!("tree" in search.slot.fields)) Object.assign(now, { algorithm: before.algorithm });
    const changed = [...this.controls.keys()].filter((name) => now[name] !== before[name]);
    if (!changed.length) return fields;
    const kept = without(fields, changed.includes("tree") ? [...changed, "typed"] : changed);
    const changes = fieldsOf(Object.fromEntries(changed.map((name) => [name, now[name]])));
    return { ...kept, ...changes, taken: JSON.stringify(now) };
  }

  #edit(isTyping: boolean) {
    this.#isSet = false;
    fitText(this.box);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), isTyping ? TYPING_PAUSE : 0);
    this.save({ ...this.slot.fields, ...this.values(), ...(isTyping ? TYPED : {}) });
  }

  /** @param seed For a tree that Python makes up. */
  #ask(seed?: number) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#isSet = false;
    byId("bad-link").hidden = true;
    this.output.element.hidden = false;
    this.host.show(this.output, { do: "practice", ...this.values(), seed });
  }

  /** What is wrong is said above the frame, in which the last exercise stays. */
  #hear(event: CustomEvent<Reply>) {
    const { checkpoint, failed = "" } = event.detail;
    if (failed || this.#timer) event.preventDefault();
    if (this.#timer) return; // More has been typed since.
    if (checkpoint) {
      this.slot.replace({ ...without(this.slot.fields, ["typed"]), ...this.values(), ...checkpoint });
      this.fill(this.slot.fields);
      fitText(this.box);
    }
    write(byId("unfinished"), failed);
    this.output.element.inert = Boolean(failed);
    this.#isSet = !failed;
    this.announce();
  }
}

/** The exercise as an earlier release stored it, or no fields. */
function ofEarlierRelease(): Fields {
  const fields = recallControls({ practise: "mode", tree: "text", algorithm: "exercise", prune_ties: "ties" });
  return "tree" in fields ? { ...fields, ...TYPED, taken: JSON.stringify(recall("tree")) } : fields;
}
