/**
 * The tab "Your code". Its work is the program, the call, and the algorithm that it should be.
 *
 * The last report is stored apart, with what it was made from. After a reload it is shown, and nothing is run.
 */

import { helpTyping } from "../../../../widgets/js/text-box";
import type { Host, Output } from "../host";
import type { Reply } from "../interpreter";
import type { SearchTab } from "./search";
import { type Fields, fieldsOf, keep, REPORT, recall, recallControls } from "./storage";
import { byId, Tab } from "./tab";

const LARGEST_REPORT = 1_500_000; // Characters, of the 5 million that a browser stores for a whole site.
const TOO_LARGE = "The last report was too large to keep. To see it, press Watch or Check again.";

export class CodeTab extends Tab {
  box = byId<HTMLTextAreaElement>("source");
  /** What was last asked of Python. */
  #asked: Fields = {};
  /** What the report on show was made from, or null if there is none. */
  #reported: Fields | null = null;

  constructor(
    host: Host,
    output: Output,
    public search: SearchTab,
  ) {
    super(host, output);
    this.use("program", recallControls({ source: "source", call: "call", algorithm: "expected" }));
    helpTyping(this.box, () => "    ");
    this.box.addEventListener("scroll", () => this.#numberLines());
    for (const control of this.controls.values()) control.addEventListener("input", () => this.save(this.values()));
    for (const tool of ["watch", "check"]) byId(tool).addEventListener("click", () => this.#run(tool));
    this.panel.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) this.#run("check");
    });
    output.again = () => this.#run(this.#asked.tool);
    output.addEventListener("reply", (event) => this.#keepReport((event as CustomEvent<Reply>).detail));

    const { html, failed, ...reported } = recall(REPORT);
    if (html || failed) {
      output.greet({ html, failed });
      this.#reported = reported;
    }
  }

  essence({ source, call = "" }: Fields) {
    return source ? `${call}\n${source}` : "";
  }

  label({ source = "", call = "" }: Fields) {
    return `${source.split("\n").length} lines, ${call}`;
  }

  show() {
    this.fill(this.slot.fields);
  }

  refresh() {
    super.refresh();
    this.#numberLines();
    const isReported = ([name, value]: string[]) => !this.#reported || this.#reported[name] === value;
    byId("outdated").hidden = Object.entries(this.values()).every(isReported);
  }

  /** Keep the numbers of the program's lines beside it. */
  #numberLines() {
    const numbers = byId("numbers");
    numbers.textContent = Array.from(this.box.value.split("\n"), (_, i) => i + 1).join("\n");
    numbers.scrollTop = this.box.scrollTop;
  }

  #run(tool: string) {
    const { element } = this.output;
    this.#asked = { ...this.values(), tool };
    this.#reported = null;
    this.host.show(this.output, { do: "code", ...this.#asked, tree: this.search.tree });
    this.announce();
    const isBelow = element.offsetTop > byId("call").offsetTop;
    const reveal = () => isBelow && byId("call").scrollIntoView({ block: "start" });
    element.scrollIntoView({ block: "nearest" });
    this.output.addEventListener("resize", reveal, { once: true });
  }

  #keepReport({ html, failed }: Reply) {
    const fits = (html?.length ?? 0) <= LARGEST_REPORT;
    const isKept = fits && keep(REPORT, fieldsOf({ ...this.#asked, html, failed }));
    if (!isKept) keep(REPORT, { ...this.#asked, failed: TOO_LARGE });
    this.#reported = this.#asked;
    this.announce();
  }
}
