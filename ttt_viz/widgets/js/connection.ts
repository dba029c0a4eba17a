/** The view's end of widgets/base.py: it sends messages, wakes a job that has paused, and says if nobody answers. */

import { html, write } from "../../view/player/js/dom";
import type { Model } from "./model";

const TIMEOUT = 3000; // Milliseconds without an answer, after which the view says so.
// On a new kernel the widget's cell alone would fail, since nothing is imported yet.
const ADVICE = "run the notebook from the top. In JupyterLab, choose Run → Run All Cells.";
const NO_ANSWER = `The kernel does not answer. If it is not busy, ${ADVICE}`;
const DISCONNECTED = `Disconnected: the kernel has stopped or restarted. To go on, ${ADVICE}`;

/** Listen to the model until the function that this returns is called. */
export function listen(model: Model, listeners: Record<string, (message: never) => void>) {
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  return () => {
    for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
  };
}

export class Connection {
  element = html("p", { class: "unheard", role: "alert", hidden: "" });
  #unheard = 0;
  #alarm = 0;
  unlisten;

  /** @param controls They take no input once the kernel is gone. */
  constructor(
    public model: Model,
    public controls: HTMLElement,
  ) {
    this.unlisten = listen(model, {
      "msg:custom": () => this.#heard(),
      "change:_alarm": () => this.#setAlarm(),
      // ipywidgets fires this when the kernel is gone, and also when it is back. Only an answer tells which.
      comm_live_update: () => {
        this.#say(DISCONNECTED);
        this.send({ wake: null });
      },
    });
    this.#setAlarm();
  }

  send(message: object) {
    if (this.model.get("_is_still")) return; // A picture on a slide waits for no answer.
    this.#unheard ||= setTimeout(() => this.controls.inert || this.#say(NO_ANSWER), TIMEOUT);
    try {
      this.model.send(message);
    } catch {
      this.#say(DISCONNECTED);
    }
  }

  #heard() {
    clearTimeout(this.#unheard);
    this.#unheard = 0;
    this.#say("");
  }

  #setAlarm() {
    const { id, seconds } = this.model.get("_alarm") ?? {};
    clearTimeout(this.#alarm);
    if (id) this.#alarm = setTimeout(() => this.send({ wake: id }), 1000 * seconds);
  }

  #say(words: string) {
    this.controls.inert = words === DISCONNECTED;
    write(this.element, words);
    this.element.hidden = !words;
  }

  close() {
    this.unlisten();
    clearTimeout(this.#unheard);
    clearTimeout(this.#alarm);
  }
}
