/** Edit a tree in its picture: a box over the chosen node, with its value and buttons to move it. */

import { button, enable, hasModifier } from "../../view/player/js/controls";
import { html, set, write } from "../../view/player/js/dom";
import type { ExploreScene, TreeVertex } from "./scenes";

export class NodeEditor {
  vertices: TreeVertex[] = [];
  /** The child indices that lead to the node. */
  path: number[] | null = null;
  reordered = false;
  rightToLeft = false;
  /** Whether anything has been typed since the node was chosen. */
  typed = false;
  input = html("input", { "aria-label": "Leaf value", spellcheck: "false" });
  left = button("Move left", () => this.#shift(-1), { icon: "previous" });
  right = button("Move right", () => this.#shift(1), { icon: "next" });
  ring = html("span", { class: "ring", tabindex: 0, role: "group" });
  spoken = html("span", { class: "spoken", "aria-live": "polite" });
  opener = button("Edit a node", () => this.#open());
  element;
  watchers;

  /**
   * @param stage It holds the player, in a shadow root.
   * @param selected Called when another node is chosen, or none.
   */
  constructor(
    public stage: HTMLElement,
    public send: (source: string, details: object) => void,
    public selected: () => void,
  ) {
    this.input.addEventListener("input", () => {
      // These are the start of a number that is still being typed, so they are not errors.
      if (["", "-", "−", "."].includes(this.input.value)) return;
      send("leaf", { path: this.path, value: this.input.value, fresh: !this.typed });
      this.typed = true;
    });
    this.opener.title = "Or click one. The arrow keys go from node to node, and Esc leaves.";
    const arrows = html("div", { class: "arrows" }, this.left, this.right);
    const attributes = { class: "editor", hidden: "", role: "group", "aria-label": "Node editor" };
    this.element = html("div", attributes, this.ring, this.input, arrows, this.spoken);
    this.element.addEventListener("keydown", (event) => this.#press(event));
    stage.addEventListener("click", (event) => this.#clicked(event), { capture: true });
    // The player is replaced after each change, and its picture moves when it is resized.
    this.watchers = [new MutationObserver(() => this.#place()), new ResizeObserver(() => this.#place())];
  }

  watch() {
    const [changes, sizes] = this.watchers as [MutationObserver, ResizeObserver];
    if (this.#player) changes.observe(this.#player, { childList: true, subtree: true, attributeFilter: ["viewBox"] });
    sizes.observe(this.stage);
  }

  get #player() {
    return this.stage.firstElementChild?.shadowRoot;
  }

  get #index() {
    return this.path ? this.vertices.findIndex(({ path }) => path.join() === this.path?.join()) : -1;
  }

  show({ vertices, reordered, rightToLeft, source }: ExploreScene) {
    this.vertices = vertices;
    this.reordered = reordered;
    this.rightToLeft = rightToLeft;
    this.opener.hidden = vertices.length < 2;
    if (source !== "leaf" && source !== "shift") this.path = null;
    this.#place();
  }

  /** Start at the first leaf. A large tree opens in a view with no nodes to edit, so switch views first. */
  #open() {
    const buttons = [...(this.#player?.querySelectorAll("button") ?? [])];
    buttons.find(({ textContent, ariaPressed }) => textContent === "Whole tree" && ariaPressed === "false")?.click();
    this.select(this.vertices.find(({ leaf }) => leaf !== null) ?? null);
  }

  #press(event: KeyboardEvent) {
    const { key, target } = event;
    if (key === "Escape" || (key === "Enter" && target === this.input)) {
      this.select(null);
      this.opener.focus({ preventScroll: true });
    } else if (key.startsWith("Arrow") && !this.#movesCaret(event)) {
      const next = this.#neighbour(key);
      if (next) this.select(next);
    } else return;
    event.preventDefault();
  }

  /** Inside a number that is being typed, left and right keep their usual meaning. */
  #movesCaret(event: KeyboardEvent) {
    const { key, target } = event;
    if (event.shiftKey || hasModifier(event)) return true;
    const { selectionStart, selectionEnd, value } = this.input;
    if (target !== this.input) return false;
    return (key === "ArrowLeft" && selectionStart !== 0) || (key === "ArrowRight" && selectionEnd !== value.length);
  }

  /** The parent, the first child, or the next node of the same level. */
  #neighbour(key: string) {
    const index = this.#index;
    const depth = this.vertices[index].path.length + Number(key === "ArrowDown") - Number(key === "ArrowUp");
    const level = this.vertices.filter(({ path }) => path.length === depth && depth > 0);
    if (key === "ArrowUp") return level.find(({ path }) => this.path?.slice(0, -1).join() === path.join());
    // Vertices are listed as the search meets them, which may be from right to left.
    if (this.rightToLeft) level.reverse();
    if (key === "ArrowDown") return level.find(({ path }) => path.slice(0, -1).join() === this.path?.join());
    return level[level.indexOf(this.vertices[index]) + (key === "ArrowRight" ? 1 : -1)];
  }

  #clicked(event: MouseEvent) {
    if (event.composedPath().some((part) => part instanceof HTMLButtonElement)) return; // Zooming keeps the choice.
    const node = event.composedPath().find((part) => part instanceof Element && part.matches(".tree [data-vertex]"));
    const vertex = node instanceof Element ? this.vertices[Number(node.getAttribute("data-vertex"))] : undefined;
    // The player would close the node, and hide the pruning that is about to change.
    if (vertex?.path.length) event.stopPropagation();
    this.select(vertex?.path.length ? vertex : null);
  }

  select(vertex: TreeVertex | null) {
    this.path = vertex?.path ?? null;
    this.input.value = vertex?.leaf ?? "";
    this.typed = false;
    this.selected();
    this.#place();
    if (!vertex) return;
    (vertex.leaf === null ? this.ring : this.input).focus({ preventScroll: true });
    if (vertex.leaf !== null) this.input.select();
  }

  #shift(offset: number) {
    const arrow = offset < 0 ? this.left : this.right;
    if (!this.path || arrow.hasAttribute("aria-disabled")) return;
    this.send("shift", { path: this.path, value: offset });
    this.path = this.path.with(-1, this.path[this.path.length - 1] + offset);
  }

  #place() {
    const vertex = this.vertices[this.#index];
    const shape = this.#player?.querySelector(`.tree [data-vertex="${this.#index}"]`);
    this.element.hidden = !vertex || !shape;
    if (!vertex || !shape) return;
    shape.dispatchEvent(new Event("reveal", { bubbles: true }));
    set(this.ring, { "aria-label": vertex.name });
    set(this.input, { "aria-description": vertex.name });
    write(this.spoken, vertex.leaf === null ? vertex.name : `${vertex.name}: ${vertex.leaf}`);
    const [box, frame] = [shape.getBoundingClientRect(), this.stage.getBoundingClientRect()];
    const { style } = this.element;
    style.left = `${box.x + box.width / 2 - frame.x}px`;
    style.top = `${box.y + box.height / 2 - frame.y}px`;
    style.setProperty("--size", `${Math.max(34, box.height + 4)}px`);
    this.input.hidden = vertex.leaf === null;
    this.ring.hidden = vertex.leaf !== null;
    const index = vertex.path[vertex.path.length - 1];
    enable(this.left, !this.reordered && index > 0);
    enable(this.right, !this.reordered && index < vertex.siblings - 1);
    set(this.element, { title: this.reordered ? "To move a child, set Order to “as given”." : null });
  }
}
