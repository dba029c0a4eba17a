/** Make elements. Text always goes in as text, never as markup. */

/** @typedef {Record<string, string | number | null | undefined>} Attributes */

/**
 * Give an element these attributes. One that is null or undefined is removed.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/**
 * Set an element's text, if it has changed.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * The size of an element's type, in pixels.
 * @param {Element} element
 */
export function emOf(element) {
  return Number.parseFloat(getComputedStyle(element).fontSize);
}

const GROUPED = new Intl.NumberFormat("en-US");

/**
 * 7330 as "7,330".
 * @param {number} n
 */
export function grouped(n) {
  return GROUPED.format(n);
}

/**
 * "1 leaf", "7,330 leaves".
 * @param {number} n
 * @param {string} one
 */
export function count(n, one, many = `${one}s`) {
  return `${grouped(n)} ${n === 1 ? one : many}`;
}

/**
 * One of Python's templates, with its {slots} filled in.
 * @param {string} template
 * @param {Record<string, string | number>} slots
 */
export function fill(template, slots) {
  return template.replace(/\{(\w+)\}/g, (_, key) => String(slots[key]));
}
