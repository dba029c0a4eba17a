/** Make elements. Text always goes in as text, never as markup. */

type Attributes = Record<string, string | number | null | undefined>;

/** Give an element these attributes. One that is null or undefined is removed. */
export function set<E extends Element>(element: E, attributes: Attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  return element;
}

export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: (Node | string)[]
) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: (Node | string)[]
) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/** Set an element's text, if it has changed. */
export function write(element: Element, text: string) {
  if (element.textContent !== text) element.textContent = text;
}

/** The size of an element's type, in pixels. */
export function emOf(element: Element) {
  return Number.parseFloat(getComputedStyle(element).fontSize);
}

const GROUPED = new Intl.NumberFormat("en-US");

/** 7330 as "7,330". */
export function grouped(n: number) {
  return GROUPED.format(n);
}

/** "1 leaf", "7,330 leaves". */
export function count(n: number, one: string, many = `${one}s`) {
  return `${grouped(n)} ${n === 1 ? one : many}`;
}

/** One of Python's templates, with its {slots} filled in. */
export function fill(template: string, slots: Record<string, string | number>) {
  return template.replace(/\{(\w+)\}/g, (_, key) => String(slots[key]));
}
