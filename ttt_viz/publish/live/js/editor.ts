/** A text box for Python: line numbers, and indentation by Tab and Enter. */

import { hasModifier } from "../../../view/player/js/controls";

const INDENT = "    ";

export function makeEditor(box: HTMLTextAreaElement, numbers: HTMLElement) {
  let leaving = false; // After Esc, Tab moves the focus as usual.
  const number = () => {
    numbers.textContent = Array.from(box.value.split("\n"), (_, i) => i + 1).join("\n");
    numbers.scrollTop = box.scrollTop;
  };
  box.addEventListener("input", number);
  box.addEventListener("scroll", number);
  box.addEventListener("keydown", (event) => {
    const wasLeaving = leaving;
    leaving = event.key === "Escape" || (leaving && event.key === "Shift");
    if (hasModifier(event) || event.isComposing) return;
    const start = box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;
    const before = box.value.slice(start, box.selectionStart);
    if (event.key === "Enter") type(`\n${before.match(/^\s*/)?.[0]}${before.trimEnd().endsWith(":") ? INDENT : ""}`);
    else if (event.key !== "Tab" || wasLeaving) return;
    else if (box.selectionStart === box.selectionEnd && !event.shiftKey) type(INDENT);
    else shift(box, start, !event.shiftKey);
    event.preventDefault();
  });
  number();
}

/** Indent the selected lines, or take an indent away. */
function shift(box: HTMLTextAreaElement, start: number, right: boolean) {
  const end = Math.max(box.selectionEnd, start + (box.value.slice(start).match(/^ */)?.[0].length ?? 0));
  const lines = box.value.slice(start, end);
  const shifted = right ? lines.replace(/^(?=.)/gm, INDENT) : lines.replace(/^ {1,4}/gm, "");
  if (shifted === lines) return;
  box.setSelectionRange(start, end);
  type(shifted);
  box.setSelectionRange(start, start + shifted.length);
}

/** Unlike assigning to the box's value, this can be undone. */
function type(text: string) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}
