/** The pseudocode, or a watched function's own source, with the current line marked and the variables under it. */

import { ENTER, FIRST_V, KINDS, NARROW_ALPHA, NARROW_BETA, UNKNOWN } from "./constants";
import { emOf, html } from "./dom";
import { windowOf } from "./looks";
import type { SearchRecord } from "./record";
import type { Snapshot } from "./snapshot";

const [CHARACTER, LINE] = [0.61, 1.3]; // Ems across and down, in a monospaced font.

export class CodePanel {
  #narrow = false;
  exists;
  isSource;
  ems;
  /** A student's lines may wrap, and pseudocode never does. */
  leastEms;
  /** Its height under the view, where it shows a few lines of source, or one function of the pseudocode. */
  narrowEms;
  listing;
  variables = html("div", { class: "variables" });
  element;

  constructor(public record: SearchRecord) {
    const { pseudocode, source, hidden } = record.head;
    this.exists = Boolean(pseudocode || source?.length) && !hidden.includes("pseudocode");
    this.isSource = Boolean(source);
    const functions = Object.values(pseudocode ?? {});
    const texts = source ?? functions.flatMap((lines) => lines.map(([text]) => text));
    this.ems = Math.min(62, Math.max(20, ...texts.map((text) => text.length))) * CHARACTER + 1.3;
    this.leastEms = source ? Math.min(this.ems, 24) : this.ems;
    this.narrowEms = LINE * (source ? 3 : Math.max(...functions.map((lines) => lines.length)));
    const label = source ? "Source code" : "Pseudocode";
    this.listing = html("div", { class: "listing", role: "group", "aria-label": label, tabindex: source ? 0 : null });
    this.listing.append(...(source ?? []).map((text) => html("div", {}, text || " ")));
    this.element = html("div", { class: "code", hidden: "" }, this.listing, this.variables);
  }

  /** @param width Null to stand under the view. */
  arrange(width: number | null) {
    this.#narrow = width === null;
    this.element.style.cssText = width === null ? `height:${this.narrowEms}em` : `width:${width}px`;
  }

  /** @param key Of the line that the caption is about. */
  show(snapshot: Snapshot, key: string) {
    const { record } = this;
    const { pseudocode } = record.head;
    const caller = snapshot.caller();
    const kind = caller === undefined ? "" : KINDS[record.kinds[caller]];
    if (pseudocode) {
      const own = pseudocode[kind] ?? [];
      const inValue = !own.length || pseudocode.value.some(([, keys]) => keys.includes(key));
      const lines = this.#narrow ? (inValue ? pseudocode.value : own) : [...pseudocode.value, ...own];
      const draw = ([text, keys]: [string, string[]]) =>
        html("div", { class: keys.includes(key) ? "marked" : text.startsWith(" ") ? null : "heading" }, text);
      this.listing.replaceChildren(...lines.map(draw));
    } else {
      this.#markSource(snapshot);
    }
    this.variables.replaceChildren();
    if (caller === undefined || record.columns.places) return; // The number line has them.
    const { v } = snapshot.progress(caller);
    const shown =
      v === UNKNOWN && !record.head.tags.includes("general") ? FIRST_V[record.maximises(caller) ? "max" : kind] : v;
    if (pseudocode && shown && shown !== UNKNOWN) this.variables.append(html("span", {}, `v = ${shown}`));
    windowOf(snapshot, caller, " = ").forEach((text, i) => {
      this.variables.append(html("span", { class: i ? "beta" : "alpha" }, text));
    });
  }

  #markSource({ event, node, record }: Snapshot) {
    // We saw only calls and returns, so no line is marked for what happened in between.
    const column = event === ENTER ? "entered" : event === NARROW_ALPHA || event === NARROW_BETA ? "" : "left";
    const line = this.listing.children[(record.columns[column]?.[node] ?? 0) - 1];
    this.listing.querySelector(".marked")?.removeAttribute("class");
    if (!(line instanceof HTMLElement)) return;
    line.className = "marked";
    const { scrollTop, clientHeight } = this.listing;
    const inSight =
      line.offsetTop >= scrollTop - 1 && line.offsetTop + line.offsetHeight <= scrollTop + clientHeight + 1;
    // By whole lines, so that none is cut in half.
    const pitch = LINE * emOf(this.listing);
    if (!inSight) this.listing.scrollTop = line.offsetTop - Math.floor((clientHeight - pitch / 2) / pitch / 2) * pitch;
  }
}
