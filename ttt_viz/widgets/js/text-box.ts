/** A box for a tree or a program: it is not autocorrected, Tab indents, Enter keeps the indent, and it can grow. */

import { hasModifier } from "../../view/player/js/controls";
import { set } from "../../view/player/js/dom";

/** The attributes that stop a browser or a phone's keyboard from changing what is typed. */
export const AS_TYPED = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" };

/**
 * Help with typing in a box. Tab leaves it as usual after Esc, and for somebody who is only tabbing through the page.
 * @param indent One level of indentation, or "" while the text is of a kind that has none.
 */
export function helpTyping(box: HTMLTextAreaElement, indent: () => string) {
  let tabLeaves = false;
  let tabWasPressedHere = false;
  set(box, AS_TYPED);
  box.addEventListener("keyup", ({ key }) => {
    if (key === "Tab" && !tabWasPressedHere) tabLeaves = true;
  });
  for (const type of ["input", "pointerdown", "blur"]) {
    box.addEventListener(type, () => {
      tabLeaves = false;
      tabWasPressedHere &&= type !== "blur";
    });
  }
  box.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event;
    if (key === "Tab") tabWasPressedHere = true;
    else if (key !== "Shift") tabLeaves = key === "Escape";
    if (hasModifier(event) || event.isComposing || !indent()) return;
    if (key === "Enter") startLine(box, indent());
    else if (key !== "Tab" || tabLeaves) return;
    else if (box.selectionStart === box.selectionEnd && !shiftKey) type(indent());
    else shiftLines(box, indent(), !shiftKey);
    event.preventDefault();
  });
}

/** Make a box as tall as its text. Its `max-height` still holds. */
export function fitText(box: HTMLTextAreaElement) {
  const { scrollTop } = box;
  box.style.height = "0";
  if (box.scrollHeight) box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  else box.style.height = ""; // It is hidden, so it cannot be measured.
  box.scrollTop = scrollTop;
}

/** Where the line begins in which the selection starts. */
function lineStart(box: HTMLTextAreaElement) {
  return box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;
}

/** Start a line with the indent of this one, or with one more after a colon. */
function startLine(box: HTMLTextAreaElement, indent: string) {
  const before = box.value.slice(lineStart(box), box.selectionStart);
  const further = before.trimEnd().endsWith(":") ? indent : "";
  type(`\n${before.match(/^\s*/)?.[0]}${further}`);
}

/** Indent the selected lines, or take an indent away. */
function shiftLines(box: HTMLTextAreaElement, indent: string, right: boolean) {
  const [start, isCaret] = [lineStart(box), box.selectionStart === box.selectionEnd];
  const end = Math.max(box.selectionEnd, start + (box.value.slice(start).match(/^[ \t]*/)?.[0].length ?? 0));
  const lines = box.value.slice(start, end);
  const oneIndent = new RegExp(`^(\t| {1,${indent.length}})`, "gm");
  const shifted = right ? lines.replace(/^(?=.)/gm, indent) : lines.replace(oneIndent, "");
  if (shifted === lines) return;
  box.setSelectionRange(start, end);
  type(shifted);
  // After a mere caret nothing is left selected, or the next key would replace it.
  box.setSelectionRange(isCaret ? start + shifted.length : start, start + shifted.length);
}

/** Unlike assigning to the box's value, this can be undone. */
function type(text: string) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}
