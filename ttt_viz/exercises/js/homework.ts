/** A page of homework. It has no key, and marks nothing: it asks for an ID, and writes the answers out. */

import { button } from "../../view/player/js/controls";
import { html, set, write } from "../../view/player/js/dom";
import { embed } from "../../view/player/js/embed";
import { verdict } from "./parts";
import { isStarted, Series } from "./series";
import { Sheet } from "./sheet";
import { Store } from "./store";
import { asText, crc32, tidyId, variantOf } from "./submission";
import type { Desk, HomeworkSettings } from "./types";

const UNSENT = "This page sends nothing. Hand in the file, or paste the text, where your course asks for it.";
const CHANGED = "You have changed your answers since you last saved or copied them. Hand them in again.";

class Homework {
  /** Each ID that has been used here keeps its own answers. */
  #series: Map<string, Series> = new Map();
  #id = "";
  /** The IDs that the present student has said were mistyped. Their answers are that student's too. */
  #mistyped: string[] = [];
  store;

  constructor(
    public host: Element,
    public settings: HomeworkSettings,
  ) {
    this.store = new Store([settings.name], true);
    this.#askForId(); // Every time, since the browser may be shared.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload()); // After the Back button too.
  }

  #keep(changes: object) {
    this.store.set(this.settings.name, { ...this.store.get(this.settings.name), ...changes });
  }

  /** @param news What to say above the question. */
  #askForId(news?: string) {
    const { title, instructions, longestId, variants } = this.settings;
    const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    const [box, complaint] = [html("input", { type: "text", value: this.#id, ...plain }), html("p", { role: "alert" })];
    const mistyped = html("input", { type: "checkbox" });
    const begin = () => {
      const id = tidyId(box.value);
      if (!id) write(complaint, "Type your ID first.");
      else if ([...id].length > longestId) write(complaint, `An ID has at most ${longestId} characters.`);
      else if (/\p{C}/u.test(id)) write(complaint, "This ID has a character that cannot be seen. Type it by hand.");
      else this.#begin(id, mistyped.checked ? this.#series.get(this.#id) : undefined);
    };
    box.addEventListener("keydown", ({ key }) => key === "Enter" && begin());
    const why = variants.length > 1 ? " It decides which trees you get, so check it before you start." : "";
    const form = html("div", { class: "practice welcome" }, html("h1", {}, title));
    if (news) form.append(html("p", { role: "status" }, news));
    if (instructions) form.append(html("p", { class: "instructions" }, instructions));
    form.append(
      html(
        "div",
        { class: "row" },
        html("label", { class: "group" }, "Student ID", box),
        button("Start", begin, { kind: "primary" }),
      ),
      set(complaint, { class: "wrong" }),
      html("p", { class: "aside" }, `Your answers are handed in under this ID.${why}`),
      html("p", { class: "aside" }, "If you have already begun in this browser, the same ID brings your answers back."),
    );
    if (this.#id) {
      const label = html("label", {}, mistyped, " I mistyped my ID. If the trees are the same, take my answers along.");
      form.append(html("p", {}, label), html("p", { class: "aside" }, `They also stay under ${this.#id}.`));
    }
    this.host.replaceChildren(html("div", { class: "ttt" }, form));
  }

  /** @param earlier That of the ID which was mistyped. */
  #begin(id: string, earlier?: Series) {
    const { name, title, variants } = this.settings;
    const variant = variantOf(id, name, variants.length);
    const exercises = variants[variant - 1].map((each) => ({
      ...each,
      name: `${each.name} ${id}`,
      details: [each.details, `ID ${id}`].filter(Boolean).join(" · "),
    }));
    const make = (index: number, desk: Desk): { element: HTMLElement } => {
      const onward =
        index + 1 < exercises.length
          ? button("Next question", () => series.open(index + 1), { kind: "primary" })
          : button("Hand in", () => series.showOverview(), { kind: "primary" });
      const sheet = new Sheet(exercises[index], desk.work.answers, [onward]);
      sheet.addEventListener("change", () => desk.keep(sheet.answers()));
      sheet.element.addEventListener("focusout", () => {
        const [unreadable] = sheet.unreadable();
        if (unreadable) sheet.say(verdict(false, unreadable.complaint));
        else sheet.say();
      });
      return sheet;
    };
    const handIn = () => this.#handIn(series, variant);
    const series: Series =
      this.#series.get(id) ?? new Series({ ...this.settings, name: `${name} ${id}`, title, exercises, make, handIn });
    if (earlier && variantOf(this.#id, name, variants.length) === variant) {
      for (const n of exercises.keys()) if (!isStarted(series.work(n))) series.replace(n, earlier.work(n));
    }
    if (id !== this.#id) this.#mistyped = earlier ? [...this.#mistyped, this.#id] : [];
    this.#id = id;
    this.#series.set(id, series);
    this.host.replaceChildren(series.element);
  }

  #handIn(series: Series, variant: number) {
    const [id, { name: homework, title, format }] = [this.#id, this.settings];
    const answers = series.options.exercises.map((_, index) => series.work(index).answers);
    const submission = { homework, id, variant, saved: new Date().toISOString(), answers };
    const text = `Answers of ${id} to ${title}\n${asText(format, submission)}`;
    const [sum, lastSum] = [crc32(JSON.stringify(answers)), this.store.get(homework)[`taken by ${id}`]];
    const status = html("p", { role: "status", class: "wrong" }, lastSum && lastSum !== sum ? CHANGED : "");
    const removal = this.#offerRemoval();
    removal.hidden = lastSum !== sum;
    const taken = (said: string) => {
      this.#keep({ [`taken by ${id}`]: sum });
      write(set(status, { class: null }), said);
      removal.hidden = false;
    };
    const area = html("textarea", { readonly: "", rows: 5, "aria-label": "Your answers as text" }, text);
    area.addEventListener("focus", () => area.select());
    area.addEventListener("copy", () => taken("Copied. Paste all of it where you hand in."));
    const file = `${`${title} ${id}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.txt`;
    const save = button(
      "Save as a file",
      () => {
        const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
        html("a", { href, download: file }).click();
        taken(`Look for ${file} among your downloads, and hand it in. If it is not there, copy the text.`);
      },
      { kind: "primary" },
    );
    const copy = button("Copy the text", () => {
      area.focus();
      // Unlike navigator.clipboard, this works in a course system's frame, and over plain HTTP.
      if (!document.execCommand("copy")) write(status, "The text is selected. Copy it with Ctrl+C or ⌘C.");
    });
    const doubts = this.settings.variants[variant - 1].flatMap((question, n) => {
      const said = doubtsAbout(new Sheet(question, answers[n], []));
      return said ? [html("p", { class: "note" }, html("strong", {}, `Question ${n + 1}. `), said)] : [];
    });
    const change = button("Change ID", () => this.#askForId());
    return html(
      "div",
      { class: "hand-in" },
      ...doubts,
      html("p", { class: "row" }, html("span", {}, "Student ID: ", html("strong", {}, id)), change),
      html("p", {}, UNSENT),
      html("div", { class: "row" }, save, copy),
      status,
      removal,
      area,
    );
  }

  /** A button that takes the student's answers out of the browser, after asking once more. */
  #offerRemoval() {
    const offer = html("div", { class: "row removal" });
    const show = (...parts: (string | HTMLElement)[]) => {
      offer.replaceChildren(...parts);
      offer.querySelector("button")?.focus();
    };
    const confirm = () => {
      const keep = button("No, keep them", () => show(shared, start));
      const remove = button("Yes, remove them", () => this.#removeAnswers());
      show(html("span", {}, "Does your course have your answers? They cannot be brought back."), keep, remove);
    };
    const [shared, start] = [html("span", {}, "Is this computer shared?"), button("Remove my answers", confirm)];
    offer.append(shared, start);
    return offer;
  }

  #removeAnswers() {
    const { id: _lastId, ...kept } = this.store.get(this.settings.name); // Stored answers may still name a student.
    for (const id of [...this.#mistyped, this.#id]) {
      this.#series.get(id)?.store.clear();
      this.#series.delete(id);
      delete kept[`taken by ${id}`];
    }
    this.store.set(this.settings.name, kept);
    [this.#id, this.#mistyped] = ["", []];
    this.#askForId("Your answers are removed from this browser. If you saved them as a file here, delete that too.");
  }
}

/** What can be said against a sheet's answers without a key. */
function doubtsAbout(sheet: Sheet) {
  const complaints = sheet.unreadable().map(({ complaint }) => complaint);
  return [...complaints.slice(0, 3), ...sheet.missing()].join(" ");
}

export function start(host: Element, settings: HomeworkSettings) {
  new Homework(host, settings);
  embed();
}
