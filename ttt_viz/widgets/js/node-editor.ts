/** Edit a tree in its picture. A ring marks the chosen node, and on a leaf it is a box to type the value in. */

import { hasModifier } from "../../view/player/js/controls";
import { html, set, write } from "../../view/player/js/dom";
import { EditorTools } from "./editor-tools";
import type { Editable } from "./scenes";
import { AS_TYPED } from "./text-box";
import { isSame, isWithin, type Path, pathsOf, TreeCursor } from "./tree-cursor";

/** What the editor needs of the widget around it. */
interface EditorHost {
  /** The element that holds the pictures. */
  theatre: HTMLElement;
  /** The picture that is on show: that of the search, or the bare tree. */
  picture(): Element | null;
  send(source: string, details: object): void;
  /** The editor has been opened or closed. */
  toggled(): void;
}

export class NodeEditor {
  isOpen = false;
  cursor = new TreeCursor();
  /** The node that is waiting for its new parent to be chosen. */
  carried: Path | null = null;
  /** Whether anything has been typed since the leaf was chosen. */
  #isTyped = false;
  /** Whether any of that has been sent. */
  #hasSent = false;
  #tree: Editable | null = null;
  /** The path of each vertex of the picture. */
  #paths: Path[] = [];
  input = html("input", { ...AS_TYPED, "aria-label": "Leaf value", enterkeyhint: "next", placeholder: "?" });
  ring = html("span", { class: "ring", tabindex: 0, role: "group" });
  spoken = html("span", { class: "spoken", "aria-live": "polite" });
  element = html("div", { class: "editor", hidden: "" }, this.ring, this.input, this.spoken);
  tools = new EditorTools(this);

  constructor(public host: EditorHost) {
    this.input.addEventListener("input", () => this.#typed());
    this.input.addEventListener("blur", () => this.finishTyping());
    for (const part of [this.element, this.tools.element]) {
      part.addEventListener("keydown", (event) => this.#press(event));
    }
    host.theatre.addEventListener("click", (event) => this.#clicked(event), { capture: true });
  }

  /** @param isCurrent Whether the tree has every change that has been sent. */
  show(tree: Editable | null, isCurrent: boolean) {
    this.#tree = tree;
    this.#paths = tree ? (tree.paths ?? pathsOf(tree.root)) : [];
    if (!tree) this.close();
    else if (isCurrent) this.cursor.follow(tree.root);
    this.#showNode(false);
  }

  /** Open at the first leaf that is blank, or else at the first leaf. */
  open() {
    this.choose(this.cursor.leaves(true)[0] ?? this.cursor.leaves()[0]);
  }

  close() {
    if (!this.isOpen) return;
    this.finishTyping();
    [this.isOpen, this.carried] = [false, null];
    this.host.toggled();
    this.#showNode(true);
  }

  /** Make a node the chosen one, and give it the focus. */
  choose(path: Path) {
    this.finishTyping();
    this.cursor.path = path;
    if (!this.isOpen) {
      this.isOpen = true;
      this.host.toggled();
    }
    this.#showNode(true);
    this.#focus();
  }

  /** Ask Python to change the chosen node. */
  change(source: string, value?: unknown) {
    this.finishTyping();
    this.host.send(source, { path: this.cursor.path, value });
  }

  addChild() {
    this.change("add");
    this.cursor.addChild();
    this.#showNode(true);
  }

  remove() {
    if (this.carried) return;
    this.change("remove");
    this.cursor.remove();
    this.#showNode(true);
  }

  shift(offset: number) {
    if (this.carried || this.#tree?.reordered || !this.cursor.siblings[this.cursor.index + offset]) return;
    this.change("shift", offset);
    this.cursor.shift(offset);
    this.#showNode(true);
  }

  /** Pick the chosen node up, or leave the one that was picked up where it is. */
  carry() {
    this.carried = this.carried || !this.cursor.path.length ? null : this.cursor.path;
    this.choose(this.cursor.path);
  }

  /** Put the node that was picked up below the chosen one. */
  put() {
    const { carried, cursor } = this;
    if (!carried || isWithin(cursor.path, carried)) return;
    this.host.send("move", { path: carried, value: cursor.path });
    cursor.adopt(carried);
    this.carried = null;
    this.choose(cursor.path);
  }

  /** After the last leaf comes the first that is still blank. If none is, the editing is over. */
  goToNextLeaf(forward: boolean) {
    const { cursor } = this;
    const leftBlank = cursor.leaves(true).find((path) => !isSame(path, cursor.path));
    const next = cursor.nextLeaf(forward) ?? (forward ? leftBlank : cursor.path);
    if (next) this.choose(next);
    else this.close();
  }

  negate() {
    const { input } = this;
    if (input.hidden) return;
    const digits = input.value.replace(/^[-−]/, "");
    const isAboutToBeReplaced = input.selectionStart !== input.selectionEnd;
    input.value = digits === input.value ? `-${digits}` : digits;
    input.focus();
    if (isAboutToBeReplaced) input.setSelectionRange(input.value.length - digits.length, input.value.length);
    this.#typed();
  }

  #typed() {
    const { value } = this.input;
    this.cursor.node.value = value;
    // The start of a number is no error, and an empty box is about to be typed in.
    if (/\d|\?|inf|∞/.test(value)) this.#sendValue(false);
    this.#isTyped = true;
  }

  /** Tell Python that what was typed at the leaf is all that there will be. */
  finishTyping() {
    if (this.#isTyped) this.#sendValue(true);
    [this.#isTyped, this.#hasSent] = [false, false];
  }

  #sendValue(done: boolean) {
    this.host.send("leaf", { path: this.cursor.path, value: this.input.value, fresh: !this.#hasSent, done });
    this.#hasSent = true;
  }

  #press(event: KeyboardEvent) {
    const { key, target, shiftKey } = event;
    const isOnNode = target === this.input || target === this.ring;
    const isOnButton = target instanceof HTMLButtonElement;
    const isCommand = (isOnNode || isOnButton) && !(target === this.input && this.#isTyped && this.input.value);
    if (hasModifier(event) || event.isComposing) return;
    if (key === "Escape" && this.carried) this.carry();
    else if (key === "Escape") this.close();
    else if (key === "Enter" && isOnNode && this.carried) this.put();
    else if (key === "Enter" && isOnNode) this.goToNextLeaf(!shiftKey);
    else if (key === " " && isOnNode && !isCommand && !this.#tree?.hasTuples) this.goToNextLeaf(true);
    else if (key === "Enter" && target instanceof HTMLInputElement) this.#focus();
    else if (key.toLowerCase() === "a" && isCommand && !this.carried) this.addChild();
    else if (key === "Delete" && isCommand) this.remove();
    else if (key.startsWith("Arrow") && (isOnNode || isOnButton) && !this.#movesCaret(event)) {
      this.choose(this.cursor.neighbour(key) ?? this.cursor.path);
    } else return;
    event.preventDefault();
  }

  /** Inside a number that is being typed, left and right keep their usual meaning. */
  #movesCaret({ key, target, shiftKey }: KeyboardEvent) {
    const { selectionStart, selectionEnd, value } = this.input;
    if (target !== this.input) return false;
    const isInside = key === "ArrowLeft" ? selectionStart !== 0 : key === "ArrowRight" && selectionEnd !== value.length;
    return shiftKey || isInside;
  }

  /** A click on a node opens the editor. Once it is open, a click near one is enough, for a finger's sake. */
  #clicked(event: MouseEvent) {
    const parts = event.composedPath().filter((part) => part instanceof Element);
    const picture = this.host.picture();
    if (!picture || !parts.includes(picture)) return;
    const node = parts.find((part) => part.matches(".tree [data-vertex]")) ?? (this.isOpen && nearest(picture, event));
    const path = node ? this.#paths[Number(node.getAttribute("data-vertex"))] : undefined;
    if (!path) return;
    event.stopPropagation(); // The player would close the node, and hide the pruning that is about to change.
    this.choose(path);
  }

  #focus() {
    (this.input.hidden ? this.ring : this.input).focus({ preventScroll: true });
    if (!this.input.hidden) this.input.select();
  }

  /** @param isNewNode Whether the boxes hold the texts of another node. */
  #showNode(isNewNode: boolean) {
    const { cursor, input, ring } = this;
    const hadFocus = this.element.matches(":focus-within");
    this.element.hidden = this.tools.element.hidden = !this.isOpen;
    if (!this.isOpen || !this.#tree) return;
    const isBox = cursor.isLeaf && !this.carried;
    const isChanged = !this.#isTyped && (input.value !== cursor.node.value || input.hidden === isBox);
    [input.hidden, ring.hidden] = [!isBox, isBox];
    if (!this.#isTyped && input.value !== cursor.node.value) input.value = cursor.node.value;
    set(input, { "aria-description": cursor.description, inputmode: this.#tree.hasTuples ? null : "decimal" });
    set(ring, { "aria-label": cursor.description });
    write(this.spoken, isBox ? cursor.description : "");
    this.tools.show(this.#tree, isNewNode);
    this.place();
    if (hadFocus && isChanged) this.#focus();
  }

  /** Put the ring or the box over the chosen node. One that the picture does not have yet is waited for. */
  place() {
    const picture = this.host.picture();
    const shapeOf = (path: Path) =>
      picture?.querySelector(`.tree [data-vertex="${this.#paths.findIndex((each) => isSame(each, path))}"]`);
    for (const each of picture?.querySelectorAll<SVGElement>("[data-vertex]") ?? []) {
      const path = this.#paths[Number(each.dataset.vertex)];
      each.style.opacity = this.carried && path && isWithin(path, this.carried) ? "0.35" : "";
    }
    const shape = this.isOpen ? shapeOf(this.cursor.path) : null;
    if (!shape) return;
    shape.dispatchEvent(new Event("reveal", { bubbles: true }));
    const box = (shape.querySelector(".outline") ?? shape).getBoundingClientRect();
    const frame = this.host.theatre.getBoundingClientRect();
    const { style } = this.element;
    style.left = `${box.x + box.width / 2 - frame.x}px`;
    style.top = `${box.y + box.height / 2 - frame.y}px`;
    style.setProperty("--width", `${box.width}px`);
    style.setProperty("--height", `${box.height}px`);
    style.setProperty("--digits", `${this.input.value.length + 1}ch`);
  }
}

const REACH = 24; // Pixels from a node's edge.

/** The node of a picture that is nearest to a click, if any is within reach. */
function nearest(picture: Element, { clientX, clientY }: MouseEvent) {
  let [found, least]: [Element | undefined, number] = [undefined, REACH];
  for (const node of picture.querySelectorAll(".tree [data-vertex]")) {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const distance = Math.hypot(
      Math.max(left - clientX, 0, clientX - right),
      Math.max(top - clientY, 0, clientY - bottom),
    );
    if (distance < least) [found, least] = [node, distance];
  }
  return found;
}
