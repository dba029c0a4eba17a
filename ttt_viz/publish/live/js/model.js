/** A widget's model, as anywidget would give it to the view, with the page around the frame in place of a kernel. */

/** @import { Model } from "../../../widgets/js/model.js" */

/** @implements {Model} */
export class FrameModel {
  /** @type {Map<string, Set<(message: never) => void>>} */
  #listeners = new Map();
  /** @type {Record<string, unknown>} */
  #changed = {};

  /**
   * @param {Record<string, unknown>} state
   * @param {(message: object) => void} post
   */
  constructor(state, post) {
    this.state = state;
    this.post = post;
  }

  /** @param {string} name */
  get(name) {
    return this.state[name];
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    this.#changed[name] = value;
    this.update({ [name]: value });
  }

  save_changes() {
    this.post({ set: this.#changed });
    this.#changed = {};
  }

  /** @param {unknown} send */
  send(send) {
    this.post({ send });
    this.emit("msg:custom", { heard: true }); // The frame itself says when Python is slow.
  }

  /** @type {Model["on"]} */
  on(event, listener) {
    this.#listeners.set(event, (this.#listeners.get(event) ?? new Set()).add(listener));
  }

  /** @type {Model["off"]} */
  off(event, listener) {
    this.#listeners.get(event)?.delete(listener);
  }

  /** @param {Record<string, unknown>} changes */
  update(changes) {
    Object.assign(this.state, changes);
    for (const name of Object.keys(changes)) this.emit(`change:${name}`);
  }

  /**
   * @param {string} event
   * @param {unknown} [message]
   */
  emit(event, message) {
    for (const listener of [...(this.#listeners.get(event) ?? [])]) listener(/** @type {never} */ (message));
  }
}
