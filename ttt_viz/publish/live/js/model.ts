/** A widget's model, as anywidget would give it to the view, with the page around the frame in place of a kernel. */

import type { Model } from "../../../widgets/js/model";

export class FrameModel implements Model {
  #listeners: Map<string, Set<(message: never) => void>> = new Map();
  #changed: Record<string, unknown> = {};

  constructor(
    public state: Record<string, unknown>,
    public post: (message: object) => void,
  ) {}

  get(name: string) {
    return this.state[name];
  }

  set(name: string, value: unknown) {
    this.#changed[name] = value;
    this.update({ [name]: value });
  }

  save_changes() {
    this.post({ set: this.#changed });
    this.#changed = {};
  }

  send(send: unknown) {
    this.post({ send });
    this.emit("msg:custom", { heard: true }); // The frame itself says when Python is slow.
  }

  on(event: string, listener: (message: never) => void) {
    this.#listeners.set(event, (this.#listeners.get(event) ?? new Set()).add(listener));
  }

  off(event: string, listener: (message: never) => void) {
    this.#listeners.get(event)?.delete(listener);
  }

  update(changes: Record<string, unknown>) {
    Object.assign(this.state, changes);
    for (const name of Object.keys(changes)) this.emit(`change:${name}`);
  }

  emit(event: string, message?: unknown) {
    for (const listener of [...(this.#listeners.get(event) ?? [])]) listener(message as never);
  }
}
