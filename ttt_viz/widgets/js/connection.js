/** The view's end of widgets/base.py: it sends messages, wakes a job that has paused, and says if nobody answers. */

import { MESSAGES } from "../../player/js/constants.js";
import { html, write } from "../../player/js/dom.js";

/** @import { Model } from "./model.js" */

const PATIENCE = 3000; // Milliseconds.
const GONE = "jupyter-widgets-disconnected"; // The class that ipywidgets gives a view whose kernel has ended.

export class Connection {
  element = html("p", { class: "unheard", role: "alert", hidden: "" });
  #unheard = 0;
  #alarm = 0;
  #late = false;

  /**
   * @param {Model} model
   * @param {HTMLElement} el
   * @param {HTMLElement} controls They take no input once the kernel is gone.
   */
  constructor(model, el, controls) {
    this.model = model;
    this.el = el;
    this.controls = controls;
    this.observer = new MutationObserver(() => this.#show());
    this.observer.observe(el, { attributeFilter: ["class"] });
    this.listeners = { "msg:custom": () => this.#heard(), "change:_alarm": () => this.#setAlarm() };
    for (const [event, listener] of Object.entries(this.listeners)) model.on(event, listener);
    this.#setAlarm();
    this.#show();
  }

  /** @param {object} message */
  send(message) {
    this.#unheard ||= setTimeout(() => {
      this.#late = true;
      this.#show();
    }, PATIENCE);
    this.model.send(message);
  }

  #heard() {
    clearTimeout(this.#unheard);
    [this.#unheard, this.#late] = [0, false];
    this.#show();
  }

  #setAlarm() {
    const { id, seconds } = this.model.get("_alarm") ?? {};
    clearTimeout(this.#alarm);
    if (id) this.#alarm = setTimeout(() => this.send({ wake: id }), 1000 * seconds);
  }

  #show() {
    const gone = this.el.classList.contains(GONE);
    this.controls.inert = gone;
    write(this.element, gone ? MESSAGES.disconnected : this.#late ? MESSAGES.no_answer : "");
    this.element.hidden = !this.element.textContent;
  }

  close() {
    for (const [event, listener] of Object.entries(this.listeners)) this.model.off(event, listener);
    this.observer.disconnect();
    clearTimeout(this.#unheard);
    clearTimeout(this.#alarm);
  }
}
