/** Zoom and pan. The plain wheel, and a finger on a picture that fits, are left to scroll the page. */

import { button } from "./controls";
import { emOf, html, set } from "./dom";
import { MAX_SCALE } from "./tree-fit";

export class Camera {
  /** 1 shows the whole picture. */
  zoom = 1;
  centre = { x: 0, y: 0 };
  size = { width: 1, height: 1 };
  /** The point that was last to be kept in sight. */
  focus?: { x: number; y: number };
  #least = 0;
  #view = { width: 1, height: 1 };
  buttons = html(
    "div",
    { class: "zoom" },
    button("Zoom in", () => this.zoomBy(1.5), { icon: "plus", key: "+" }),
    button("Zoom out", () => this.zoomBy(1 / 1.5), { icon: "minus", key: "−" }),
    button("Fit", () => this.zoomBy(0), { icon: "fit", key: "0" }),
  );

  constructor(public picture: SVGSVGElement) {
    picture.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    picture.addEventListener("pointerdown", (event) => this.#drag(event));
  }

  /**
   * Start on a picture. It opens whole, however small that is.
   * @param least The scale under which its writing would be too small.
   */
  frame({ width, height }: { width: number; height: number }, least = 0) {
    [this.size, this.#least, this.zoom] = [{ width, height }, least, 1];
    set(this.buttons, { "data-needed": least ? String(this.#readable() > 1) : null });
    this.apply();
  }

  /** The least zoom at which the writing can be read. */
  #readable() {
    return Math.max(1, (this.#least * this.zoom) / this.scale());
  }

  /** Pixels for each unit of the picture. */
  scale() {
    const { clientWidth, clientHeight } = this.picture;
    const most = MAX_SCALE * emOf(this.picture);
    return (Math.min(clientWidth / this.size.width, clientHeight / this.size.height, most) || 1) * this.zoom;
  }

  /**
   * @param factor 0 shows all of the picture, or if it does already, goes back to where it can be read.
   * @param about The point that stays where it is.
   */
  zoomBy(factor: number, about?: { x: number; y: number }) {
    const wanted = !factor && this.zoom === 1 ? this.#readable() : this.zoom * factor;
    const zoom = Math.max(1, Math.min(wanted, (4 * this.zoom) / this.scale()));
    const [kept, { x, y }] = [this.zoom / zoom, about ?? this.focus ?? this.centre];
    this.centre = { x: x + (this.centre.x - x) * kept, y: y + (this.centre.y - y) * kept };
    this.zoom = zoom;
    this.apply();
  }

  /** When zoomed in, keep this point in sight. */
  follow(point: { x: number; y: number }) {
    this.focus = point;
    if (this.zoom === 1) return;
    const { width, height } = this.#view;
    if (Math.abs(point.x - this.centre.x) > width * 0.4) this.centre.x = point.x;
    if (Math.abs(point.y - this.centre.y) > height * 0.4) this.centre.y = point.y;
    this.apply();
  }

  view() {
    return { zoom: this.zoom, centre: this.centre };
  }

  showView(view: ReturnType<Camera["view"]>) {
    Object.assign(this, view);
    this.apply();
  }

  apply() {
    const scale = this.scale();
    const [width, height] = [this.picture.clientWidth / scale, this.picture.clientHeight / scale];
    this.centre = {
      x: inside(this.centre.x, width, this.size.width),
      y: inside(this.centre.y, height, this.size.height),
    };
    this.#view = { width, height };
    const [x, y] = [this.centre.x - width / 2, this.centre.y - height / 2];
    const beyond = { left: x, top: y, right: this.size.width - x - width, bottom: this.size.height - y - height };
    const cropped = Object.entries(beyond).flatMap(([side, length]) => (length > 1 ? [side] : []));
    set(this.picture, { viewBox: `${x} ${y} ${width} ${height}`, "data-cropped": cropped.join(" ") || null });
  }

  #wheel(event: WheelEvent) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.picture.getScreenCTM()?.inverse());
    this.zoomBy(Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 120), pointer);
  }

  #drag(down: PointerEvent) {
    if (this.zoom === 1) return;
    const [start, scale, ended] = [this.centre, this.scale(), new AbortController()];
    const move = (event: PointerEvent) => {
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

/** Clamp the centre of a view of this length, so that it shows as little as possible outside the picture. */
function inside(centre: number, view: number, whole: number) {
  return view >= whole ? whole / 2 : Math.max(view / 2, Math.min(whole - view / 2, centre));
}
