/**
 * Predict mode under a clicker: one press puts a question to the room, and the next reveals its answer.
 *
 * A lecture starts at the first press, or on a slide as soon as kept answers would give something away. While it is on,
 * the answers that the browser keeps are neither shown nor changed.
 */

import type { Steps } from "../../view/player/js/embed";
import { Predict } from "./predict";
import { isStarted, type Series } from "./series";
import type { Exercise, Settings } from "./types";

/** The overview has no `exercise`. */
type View = { position: number; exercise?: object };

const SLIDE_KEYS = ["ArrowRight", "ArrowLeft", " "];

export class Lecture extends EventTarget implements Steps {
  isOn = false;
  position = 0;
  /** For each position, its exercise and the `place` in it. An exam has one, at which the clicker never stops. */
  #positions: { index: number; place: number; isStop: boolean }[];
  /** The place at which each exercise was left. */
  #places: number[] = [];
  #series: Series | null = null;
  #index = 0;
  #predict: Predict | null = null;
  #reported = 0;
  /** What is on show. The overview is no exercise. */
  #exercise?: Exercise;
  /** The view that last came from another window. */
  #followed: View | null = null;

  constructor(exercises: Settings["exercises"]) {
    super();
    this.#positions = exercises.flatMap(({ mode, key }, index) => {
      const isStop = mode === "predict";
      return Array.from({ length: isStop ? 2 * key.fields.length : 1 }, (_, place) => ({ index, place, isStop }));
    });
  }

  /** Take charge of the series that shows the exercises. */
  lead(series: Series) {
    this.#series = series;
    series.store.addEventListener("slide", () => {
      this.isOn ||= this.#positions.some(({ index, isStop }) => isStop && isStarted(series.work(index)));
      if (this.#positions[this.#reported].isStop) this.jump(this.#reported); // Not to the exercise that was kept.
    });
    // What another window keeps makes the exercise anew, and may arrive just after that window's view.
    series.store.addEventListener("news", () => {
      if (this.#followed?.position === this.position) this.showView(this.#followed);
    });
  }

  /** Hear that the series shows an exercise, or with none its overview. */
  shown(index: number, exercise?: Exercise) {
    this.#exercise = exercise;
    this.#predict = exercise instanceof Predict ? exercise : null;
    if (exercise) this.#index = index;
    if (this.isOn) this.#predict?.present(this.#places[index] ?? 0);
    else if (this.#predict?.isPresented) this.#predict.resume();
    this.moved();
  }

  /** Hear that the exercise on show has gone to another place. */
  moved() {
    const place = this.#predict && !this.#predict.isResumed ? this.#predict.place : 0;
    this.#places[this.#index] = place;
    this.position = this.#positions.findLastIndex((each) => each.index === this.#index && each.place <= place);
    // Other windows follow, so they hear only where it ends up.
    queueMicrotask(() => {
      this.#reported = this.position;
      this.dispatchEvent(new Event("step"));
    });
  }

  /** The positions that the clicker goes through. From an exam or the overview, it goes to another slide. */
  get #stops() {
    if (!this.#predict) return [this.position];
    return this.#positions.flatMap(({ isStop }, position) => (isStop ? [position] : []));
  }

  get first() {
    return this.#stops[0];
  }

  get last() {
    return Math.max(...this.#stops);
  }

  ahead() {
    return this.#stops.filter((stop) => stop > this.position).length;
  }

  next() {
    this.isOn = true;
    const following = this.#stops.find((stop) => stop > this.position) ?? this.position;
    this.jump(this.#predict?.isResumed ? this.position : following);
  }

  previous() {
    this.isOn = true;
    this.jump(this.#stops.findLast((stop) => stop < this.position) ?? this.position);
  }

  jump(position: number) {
    const { index, place } = this.#positions[position] ?? this.#positions[0];
    if (index !== this.#index || !this.#predict) this.#series?.show(index);
    if (!this.#predict) return;
    this.isOn ||= place !== this.#predict.place;
    if (this.isOn) this.#predict.present(place);
  }

  view(): View {
    return { position: this.position, exercise: this.#exercise?.view?.() };
  }

  showView(view: View) {
    this.#followed = view;
    if (view.position !== this.position || !this.#exercise) this.jump(view.position);
    if (view.exercise) this.#exercise?.showView?.(view.exercise);
    else this.#series?.showOverview();
  }

  /** On a slide, →, ← and Space act as the clicker, unless they edit an answer, press a button or step the replay. */
  isClickerKey({ key, target }: KeyboardEvent) {
    if (!SLIDE_KEYS.includes(key) || !this.#series?.store.isOnSlide || !this.#predict?.replay.element.hidden) {
      return false;
    }
    if (target instanceof HTMLInputElement) return !target.value;
    if (key !== " " || !(target instanceof HTMLButtonElement)) return true;
    return this.isOn && target.matches(".onward");
  }
}
