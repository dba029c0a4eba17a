/** The picture of a sheet. Its writing is not shrunk to fit: where room is short, the student drags it. */

import { Camera } from "../../view/player/js/camera";
import { emOf, html } from "../../view/player/js/dom";

export const TARGET = 56; // The least width and height, in the picture's units, of what is tapped.
const FINGER = 40; // Pixels.

export class SheetView {
  #subject: { x: number; y: number } | null = null;
  camera;
  element;

  /**
   * @param writing The size of its smallest.
   * @param isTapped Whether its answers are given in the picture itself.
   */
  constructor(picture: SVGSVGElement, size: { width: number; height: number }, writing: number, isTapped: boolean) {
    this.camera = new Camera(picture);
    const canvas = html("div", { class: "canvas" }, picture);
    const more = html("p", { class: "more" }, "Drag the tree to see the rest.");
    canvas.append(more);
    this.element = html("div", { class: "view" }, canvas, this.camera.buttons);
    new ResizeObserver(() => {
      if (!canvas.clientWidth) return;
      // A notebook's column is narrower than a slide, and is read from nearer.
      const pixels = Math.max(12, Math.min(emOf(picture), innerWidth / 64));
      const byFinger = isTapped && matchMedia("(pointer: coarse), (width < 500px)").matches;
      this.camera.frame(size, 1.001 * Math.max(pixels / writing, byFinger ? FINGER / TARGET : 0));
      if (this.#subject) this.centreOn(this.#subject);
    }).observe(canvas);
  }

  /** @param point It stays in sight, also when the room changes. */
  reveal(point: { x: number; y: number }) {
    this.#subject = point;
    this.camera.follow(point);
  }

  centreOn(point: { x: number; y: number }) {
    this.#subject = point;
    this.camera.centre = point;
    this.camera.apply();
  }
}
