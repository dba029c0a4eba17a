/** The row of controls under a tree that is being edited. They act on the chosen node. */

import { button, enable, labelled, Menu } from "../../view/player/js/controls";
import { html, write } from "../../view/player/js/dom";
import type { NodeEditor } from "./node-editor";
import type { Editable } from "./scenes";
import { AS_TYPED } from "./text-box";
import { isWithin } from "./tree-cursor";

const FIELDS = { name: "Name", label: "Edge", chance: "Probability" } as const;
// Each is short, since a second line would move the buttons from under the pointer.
const HINTS = {
  leaf: "Type its value. Enter goes to the next leaf.",
  node: "Add a child for each move, or choose a node.",
  keys: "Arrows choose, A adds, and Esc leaves.",
  carrying: "Choose its new parent, then press “Put it here”.",
  chance: "The other moves share what is left of 1.",
};
const REORDERED = "To move a child left or right, set Order to “as given”.";

export class EditorTools {
  #kinds: string[] = [];
  #hint = html("span");
  #add;
  #remove;
  #left;
  #right;
  #carry;
  #put;
  #minus;
  #kind;
  #fields;
  element;

  constructor(public editor: NodeEditor) {
    this.#add = button("Add a child", () => editor.addChild(), { key: "A", kind: "primary" });
    this.#remove = button("Remove", () => editor.remove(), { key: "Delete" });
    this.#left = button("Move left", () => editor.shift(-1), { icon: "previous" });
    this.#right = button("Move right", () => editor.shift(1), { icon: "next" });
    this.#carry = button("Move to…", () => editor.carry());
    this.#put = button("Put it here", () => editor.put(), { key: "Enter", kind: "primary" });
    this.#kind = new Menu("Kind", (index) => editor.change("kind", this.#kinds[index]));
    this.#fields = (Object.keys(FIELDS) as (keyof typeof FIELDS)[]).map((name) => this.#field(name));
    // A phone's number keys may have no Enter and no minus. These two leave the focus, and so the keys, where they are.
    this.#minus = button("±", () => editor.negate(), { kind: "for-fingers" });
    this.#minus.ariaLabel = "Change the sign";
    const next = button("Next leaf", () => editor.goToNextLeaf(true), { kind: "for-fingers" });
    for (const each of [this.#minus, next]) each.addEventListener("mousedown", (event) => event.preventDefault());

    const shape = [this.#add, this.#put, this.#remove, next, this.#minus, this.#left, this.#right, this.#carry];
    const fields = [this.#kind.element, ...this.#fields.map(({ field }) => field)];
    const hints = html("p", { class: "aside hints" }, this.#hint, " ", html("span", { class: "for-keys" }, HINTS.keys));
    const attributes = { class: "tools row", role: "group", "aria-label": "Tools for the chosen node", hidden: "" };
    this.element = html("div", attributes, ...shape, ...fields, hints);
  }

  /** A box for one of a node's texts. It is sent when it is complete, since half a probability would change the others. */
  #field(name: keyof typeof FIELDS) {
    const input = html("input", AS_TYPED);
    input.addEventListener("change", () => this.editor.change(name, input.value));
    input.addEventListener("focus", () => {
      input.select();
      if (name === "chance") write(this.#hint, HINTS.chance);
    });
    return { name, input, field: labelled(FIELDS[name], input) };
  }

  /** @param isNewNode Whether another node has been chosen, so that even a box with the focus is out of date. */
  show({ kinds, reordered, hasTuples }: Editable, isNewNode: boolean) {
    const { cursor, carried } = this.editor;
    const { node, path, index, siblings, isLeaf } = cursor;
    this.#kinds = kinds;
    this.#add.hidden = Boolean(carried);
    this.#put.hidden = !carried;
    enable(this.#put, !carried || !isWithin(path, carried));
    enable(this.#remove, !carried && Boolean(path.length || !isLeaf || node.value));
    enable(this.#left, !carried && !reordered && index > 0);
    enable(this.#right, !carried && !reordered && index < siblings.length - 1);
    for (const arrow of [this.#left, this.#right]) arrow.title = reordered ? REORDERED : (arrow.ariaLabel ?? "");
    enable(this.#carry, Boolean(path.length || carried));
    enable(this.#minus, isLeaf && !hasTuples);
    write(this.#carry, carried ? "Cancel" : "Move to…");
    this.#kind.show({ options: isLeaf ? ["leaf"] : kinds, chosen: Math.max(0, isLeaf ? 0 : kinds.indexOf(node.kind)) });
    for (const { name, input, field } of this.#fields) {
      field.hidden = node[name] === null || (name === "label" && !path.length);
      if (isNewNode || !input.matches(":focus")) input.value = node[name] ?? "";
    }
    write(this.#hint, carried ? HINTS.carrying : isLeaf && path.length ? HINTS.leaf : HINTS.node);
  }
}
