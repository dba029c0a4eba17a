/** A page of homework. It has no key, and marks nothing: it asks for an ID, and writes the answers out. */

import { button, html, set, write } from "../../player/js/dom.js";
import { embed } from "../../player/js/embed.js";
import { CountsSheet } from "./counts-sheet.js";
import { primary } from "./parts.js";
import { Series } from "./series.js";
import { Store } from "./store.js";
import { asText, crc32, tidyId, variantOf } from "./submission.js";
import { TreeSheet } from "./tree-sheet.js";

/** @import { Desk, HomeworkSettings } from "./types.js" */

const UNSENT = "This page sends nothing. Hand in the file, or paste the text, where your course asks for it.";
const CHANGED = "You have changed your answers since you last saved or copied them. Hand them in again.";

class Homework {
  /** Each ID that has been used here keeps its own answers. @type {Map<string, Series>} */
  #series = new Map();
  #id = "";

  /**
   * @param {Element} host
   * @param {HomeworkSettings} settings
   */
  constructor(host, settings) {
    this.host = host;
    this.settings = settings;
    this.store = new Store([settings.name]);
    this.store.addEventListener("news", () => this.#id || this.#resume());
    this.#resume();
  }

  #resume() {
    const { id } = this.store.get(this.settings.name);
    if (id) this.#begin(String(id));
    else if (!this.host.firstChild) this.#askForId();
  }

  /** @param {object} changes */
  #keep(changes) {
    this.store.set(this.settings.name, { ...this.store.get(this.settings.name), ...changes });
  }

  #askForId() {
    const { title, instructions, longestId, variants } = this.settings;
    const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    const [box, complaint] = [html("input", { type: "text", value: this.#id, ...plain }), html("p", { role: "alert" })];
    const begin = () => {
      const id = tidyId(box.value);
      if (!id) write(complaint, "Type your ID first.");
      else if ([...id].length > longestId) write(complaint, `An ID has at most ${longestId} characters.`);
      else if (/\p{C}/u.test(id)) write(complaint, "This ID has a character that cannot be seen. Type it by hand.");
      else this.#begin(id);
    };
    box.addEventListener("keydown", ({ key }) => key === "Enter" && begin());
    const why = variants.length > 1 ? " It decides which trees you get, so check it before you start." : "";
    const form = html("div", { class: "practice welcome" }, html("h1", {}, title));
    if (instructions) form.append(html("p", { class: "instructions" }, instructions));
    form.append(
      html("div", { class: "row" }, html("label", { class: "group" }, "Student ID", box), primary("Start", begin)),
      set(complaint, { class: "wrong" }),
      html("p", { class: "aside" }, `Your answers are handed in under this ID.${why}`),
    );
    this.host.replaceChildren(html("div", { class: "ttt" }, form));
  }

  /** @param {string} id */
  #begin(id) {
    const { name, title, variants } = this.settings;
    const variant = variantOf(id, name, variants.length);
    const exercises = variants[variant - 1].map((each) => ({
      ...each,
      name: `${each.name} ${id}`,
      rule: [each.rule, `ID ${id}`].filter(Boolean).join(" · "),
    }));
    /** @type {(index: number, desk: Desk) => {element: HTMLElement}} */
    const make = (index, desk) => {
      const [question, { answers }] = [exercises[index], desk.work];
      const sheet = question.mode === "exam" ? new TreeSheet(question, answers) : new CountsSheet(question, answers);
      sheet.addEventListener("change", () => desk.keep(sheet.answers()));
      const onward =
        index + 1 < exercises.length
          ? primary("Next question", () => series.open(index + 1))
          : primary("Hand in", () => series.showOverview());
      const task = html("p", { class: "message", tabindex: 0 }, question.task);
      return { element: html("div", { class: `exercise exam ${question.mode}` }, sheet.view, task, sheet.row(onward)) };
    };
    const handIn = () => this.#handIn(series, variant);
    /** @type {Series} */
    const series =
      this.#series.get(id) ?? new Series({ ...this.settings, name: `${name} ${id}`, title, exercises, make, handIn });
    this.#id = id;
    this.#series.set(id, series);
    this.#keep({ id });
    this.host.replaceChildren(series.element);
  }

  /**
   * @param {Series} series
   * @param {number} variant
   */
  #handIn(series, variant) {
    const [id, { name: homework, title, format }] = [this.#id, this.settings];
    const answers = series.options.exercises.map((_, index) => series.work(index).answers);
    const submission = { homework, id, variant, saved: new Date().toISOString(), answers };
    const text = `Answers of ${id} to ${title}\n${asText(format, submission)}`;
    const [sum, lastSum] = [crc32(JSON.stringify(answers)), this.store.get(homework)[`taken by ${id}`]];
    const status = html("p", { role: "status", class: "wrong" }, lastSum && lastSum !== sum ? CHANGED : "");
    /** @param {string} said */
    const taken = (said) => {
      this.#keep({ [`taken by ${id}`]: sum });
      write(set(status, { class: null }), said);
    };
    const area = html("textarea", { readonly: "", rows: 5, "aria-label": "Your answers as text" }, text);
    area.addEventListener("focus", () => area.select());
    area.addEventListener("copy", () => taken("Copied. Paste all of it where you hand in."));
    const file = `${`${title} ${id}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.txt`;
    const save = primary("Save as a file", () => {
      const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
      html("a", { href, download: file }).click();
      taken(`Look for ${file} among your downloads, and hand it in. If it is not there, copy the text.`);
    });
    const copy = button("Copy the text", () => {
      area.focus();
      // Unlike navigator.clipboard, this works in a course system's frame, and over plain HTTP.
      if (!document.execCommand("copy")) write(status, "The text is selected. Copy it with Ctrl+C or ⌘C.");
    });
    const change = button("Change ID", () => this.#askForId());
    return html(
      "div",
      { class: "hand-in" },
      html("p", { class: "row" }, html("span", {}, "Student ID: ", html("strong", {}, id)), change),
      html("p", {}, UNSENT),
      html("div", { class: "row" }, save, copy),
      status,
      area,
    );
  }
}

/**
 * @param {Element} host
 * @param {HomeworkSettings} settings
 */
export function start(host, settings) {
  new Homework(host, settings);
  embed();
}
