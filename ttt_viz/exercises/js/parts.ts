/** The small parts that every mode uses. */

import { button } from "../../view/player/js/controls";
import { html, set } from "../../view/player/js/dom";

export const DOUBLE_TAP = 500; // The most milliseconds between its halves.
const NAMES: Record<string, string> = { "≤": "At most", "≥": "At least", "−": "Minus", "∞": "Infinity" };

export function verdict(right: boolean, text: string) {
  return html("strong", { class: right ? "right" : "wrong" }, text);
}

export function numberBox(label: string) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const box = html("input", { type: "text", maxlength: 24, enterkeyhint: "next", "aria-label": label, ...plain });
  box.addEventListener("input", () => {
    const tidy = box.value.replace("<=", "≤").replace(">=", "≥");
    if (tidy !== box.value) box.value = tidy;
  });
  return box;
}

/** What a sign's key writes, and from where to where. − turns the number at the caret round, and ∞ replaces it. */
function edit(
  { value, selectionStart, selectionEnd, dataset }: HTMLInputElement,
  sign: string,
): [string, number, number] {
  const [start, end, isRange] = [selectionStart ?? 0, selectionEnd ?? 0, "range" in dataset];
  if ("≤≥".includes(sign))
    return isRange ? [sign, start, end] : [sign + value.replace(/^[≤≥<>=\s]+/, ""), 0, value.length];
  const numbers = [...value.matchAll(/([−–+-]?)([0-9./]+|∞|inf[a-z]*)|[−–-]/gi)];
  // In a tuple, a space at the end starts the next number.
  const isAlone = !isRange && /^[≤≥]?\s*[^\s,(]*$/.test("tuple" in dataset ? value : value.trimEnd());
  const found = numbers.find(({ index, 0: text }) => isAlone || (index <= start && end <= index + text.length));
  if (!found) return isAlone ? [sign, value.length, value.length] : [sign, start, end];
  const [isNegative, size] = [/^[−–-]/.test(found[0]), found[2] ?? ""];
  const text = sign === "−" ? (isNegative ? size : `−${size}`) : isNegative ? "−∞" : "∞";
  return [text, found.index, found.index + found[0].length];
}

/**
 * Buttons for the signs that keyboards lack.
 * @param target The box to write in.
 */
export function keypad(signs: string, target: () => HTMLInputElement | null) {
  const type = (sign: string) => {
    const box = target();
    if (!box || box.disabled || box.readOnly) return;
    box.setRangeText(...edit(box, sign), "end");
    box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  // They are out of the tab order, since a keyboard can type <=, - and inf.
  const keys = [...signs].map((sign) =>
    set(
      button(sign, () => type(sign)),
      { "aria-label": NAMES[sign], title: NAMES[sign], tabindex: -1 },
    ),
  );
  const element = html("span", { class: "group keypad" }, ...keys);
  // Leave the focus in the box, so that a phone's keyboard stays open.
  element.addEventListener("mousedown", (event) => event.preventDefault());
  return element;
}
