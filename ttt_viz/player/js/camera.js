/** Zoom and pan. The plain wheel, and a finger on a picture that fits, are left to scroll the page. */

import { button, html, set } from "./dom.js";

const MAX_SCALE = 1.7; // A tiny tree is not blown up past this, in units of 16 px type.

export class Camera {
  zoom = 1;
  centre = { x: 0, y: 0 };
  size = { width: 1, height: 1 };

  /** @param {SVGSVGElement} picture */
  constructor(picture) {
    this.picture = picture;
    this.buttons = html(
      "div",
      { class: "zoom" },
      button("Zoom in", () => this.zoomBy(1.5), { icon: "plus", key: "+" }),
      button("Zoom out", () => this.zoomBy(1 / 1.5), { icon: "minus", key: "−" }),
      button("Fit", () => this.zoomBy(0), { icon: "fit", key: "0" }),
    );
    picture.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    picture.addEventListener("pointerdown", (event) => this.#drag(event));
  }

  /** @param {{width: number, height: number}} size */
  frame({ width, height }) {
    this.size = { width, height };
    this.zoomBy(0);
  }

  /** Pixels for each unit of the picture. */
  scale() {
    const { clientWidth, clientHeight } = this.picture;
    const most = (MAX_SCALE * Number.parseFloat(getComputedStyle(this.picture).fontSize)) / 16;
    return (Math.min(clientWidth / this.size.width, clientHeight / this.size.height, most) || 1) * this.zoom;
  }

  /**
   * @param {number} factor
   * @param {{x: number, y: number}} about The point that stays where it is.
   */
  zoomBy(factor, about = this.focus ?? this.centre) {
    const zoom = Math.max(1, Math.min(this.zoom * factor, (4 * this.zoom) / this.scale()));
    const kept = this.zoom / zoom;
    this.centre = { x: about.x + (this.centre.x - about.x) * kept, y: about.y + (this.centre.y - about.y) * kept };
    this.zoom = zoom;
    this.apply();
  }

  /**
   * When zoomed in, keep this point in sight.
   * @param {{x: number, y: number}} point
   */
  follow(point) {
    this.focus = point;
    if (this.zoom === 1) return;
    const { width, height } = this.picture.viewBox.baseVal;
    if (Math.abs(point.x - this.centre.x) > width * 0.4) this.centre.x = point.x;
    if (Math.abs(point.y - this.centre.y) > height * 0.4) this.centre.y = point.y;
    this.apply();
  }

  apply() {
    const scale = this.scale();
    const [width, height] = [this.picture.clientWidth / scale, this.picture.clientHeight / scale];
    this.centre = {
      x: inside(this.centre.x, width, this.size.width),
      y: inside(this.centre.y, height, this.size.height),
    };
    const viewBox = `${this.centre.x - width / 2} ${this.centre.y - height / 2} ${width} ${height}`;
    set(this.picture, { viewBox, "data-zoomed": this.zoom > 1 ? "" : null });
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.picture.getScreenCTM()?.inverse());
    this.zoomBy(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 120), pointer);
  }

  /** @param {PointerEvent} down */
  #drag(down) {
    if (this.zoom === 1) return;
    const [start, scale, ended] = [this.centre, this.scale(), new AbortController()];
    /** @param {PointerEvent} event */
    const move = (event) => {
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (Math.hypot(dx, dy) < 4) return;
      // Once the pointer is captured, letting go is no longer a click on a node.
      this.picture.setPointerCapture(event.pointerId);
      this.centre = { x: start.x - dx / scale, y: start.y - dy / scale };
      this.apply();
    };
    this.picture.addEventListener("pointermove", move, { signal: ended.signal });
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      this.picture.addEventListener(type, () => ended.abort(), { signal: ended.signal });
    }
  }
}

/**
 * Clamp the centre of a view of this length, so that it shows as little as possible outside the picture.
 * @param {number} centre
 * @param {number} view
 * @param {number} whole
 */
function inside(centre, view, whole) {
  return view >= whole ? whole / 2 : Math.max(view / 2, Math.min(whole - view / 2, centre));
}
