/** The picture of a sheet. It opens whole. If that makes it too small to work in, it zooms to what is to be filled in. */

import { Camera } from "../../view/player/js/camera";
import { button } from "../../view/player/js/controls";
import { emOf, html } from "../../view/player/js/dom";
import type { Point } from "../../view/player/js/types";
import { DOUBLE_TAP } from "./parts";
import type { Picture } from "./types";

const TARGET = 56; // The least width of what is tapped, in the picture's units, as in places.py.
const [FINGER, MOUSE] = [40, 24]; // The width in pixels that a target should have.
const LEEWAY = 0.8; // A picture that has this share of the best scale is left whole.

export class SheetView {
  camera;
  /** The point of the field that has the focus. It stays in sight when the room changes, as for a phone's keyboard. */
  #subject: Point | null = null;
  #isPressed = false;
  /** The last tap on the screen, and the part of the picture that was then in view. */
  #lastTap = { x: 0, y: 0, time: -Infinity, view: "" };
  #hint = html("p", { class: "hint", hidden: "" }, `${isByFinger() ? "Tap" : "Click"} to zoom in.`);
  element;

  constructor(
    public picture: SVGSVGElement,
    public size: Picture,
  ) {
    this.camera = new Camera(picture);
    const whole = button("Whole tree", () => this.showWhole(), { kind: "whole" });
    const canvas = html("div", { class: "canvas" }, picture, whole, this.#hint);
    this.element = html("div", { class: "view" }, canvas, this.camera.buttons);
    this.camera.frame(size);
    new ResizeObserver(() => canvas.clientWidth && this.#resized()).observe(canvas);
    canvas.addEventListener("mousedown", (event) => this.#press(event), true);
    canvas.addEventListener("click", (event) => this.#tap(event), true);
    picture.addEventListener("focusout", () => {
      this.#subject = null;
    });
  }

  showWhole() {
    this.#subject = null;
    this.camera.frame(this.size);
  }

  /** Bring a field into view that has got the focus. Under a press the picture stays still, or the click would miss. */
  reveal(point: Point) {
    if (this.#isPressed) return;
    this.#subject = point;
    const [x, y] = point;
    this.camera.follow({ x, y });
    if (this.camera.scale() >= LEEWAY * this.#bestScale()) return;
    this.camera.centre = { x, y };
    this.camera.zoomBy(this.#bestScale() / this.camera.scale());
  }

  #resized() {
    this.camera.apply();
    this.#hint.hidden = !isTooSmallToAim(this.camera.scale() / this.camera.zoom);
    if (this.#subject) this.reveal(this.#subject);
  }

  /** The scale at which the writing can be read, and the targets hit. */
  #bestScale() {
    // A notebook's column is narrower than a slide, and is read from nearer.
    const pixels = Math.max(14, Math.min(emOf(this.picture), innerWidth / 64));
    return 1.001 * Math.max(pixels / this.size.writing, isByFinger() ? FINGER / TARGET : 0);
  }

  #press(event: MouseEvent) {
    if (this.#isStray(event)) event.preventDefault();
    this.#isPressed = true;
    setTimeout(() => {
      this.#isPressed = false;
    });
  }

  /** A tap on a box zooms to it. Where targets are too small to aim at, any tap zooms, and switches nothing. */
  #tap(event: MouseEvent) {
    if (this.#isStray(event)) return event.stopPropagation();
    const { clientX, clientY, target, timeStamp, detail } = event;
    this.#lastTap = { x: clientX, y: clientY, time: timeStamp, view: this.#view() };
    if (!detail || !this.picture.contains(target as Node)) return; // A screen reader's click has no place.
    const isBox = target instanceof HTMLInputElement;
    if (!isBox && !isTooSmallToAim(this.camera.scale())) return;
    if (!isBox) event.stopPropagation();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.picture.getScreenCTM()?.inverse());
    this.#isPressed = false;
    this.reveal([x, y]);
    if (!isBox) this.#subject = null;
  }

  /** Whether this is the second half of a double tap, between whose halves the picture has moved. */
  #isStray({ clientX, clientY, timeStamp, detail }: MouseEvent) {
    const { x, y, time, view } = this.#lastTap;
    const isNear = Math.hypot(clientX - x, clientY - y) < MOUSE;
    return detail > 0 && isNear && timeStamp - time < DOUBLE_TAP && view !== this.#view();
  }

  #view() {
    return this.picture.getAttribute("viewBox") ?? "";
  }
}

function isTooSmallToAim(scale: number) {
  return scale * TARGET < LEEWAY * (isByFinger() ? FINGER : MOUSE);
}

function isByFinger() {
  return matchMedia("(pointer: coarse)").matches;
}
