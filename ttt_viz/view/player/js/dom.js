/** Make elements. Text always goes in as text, never as markup. */

/** @typedef {Record<string, string | number | null | undefined>} Attributes */

/**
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

// Icons are drawn, because common fonts lack the media glyphs.
/** @type {Record<string, string>} */
const ICONS = {
  first: "M4 3v10M13 3 7 8l6 5z",
  previous: "M11 3 5 8l6 5z",
  next: "M5 3l6 5-6 5z",
  last: "M12 3v10M3 3l6 5-6 5z",
  over: "M2 10c1-7 10-7 12 0M14.5 6.5 14 10l-3.3-1.2M8 12v.1",
  out: "M8 10V2M4.5 5.5 8 2l3.5 3.5M8 13.5v.1",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M3 4h10v8H3z",
  fullscreen: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
};

/**
 * A button that shows its name, or an icon with the name as its label.
 * @param {string} name
 * @param {() => void} action
 * @param {{icon?: string, key?: string}} options
 */
export function button(name, action, { icon, key } = {}) {
  const face = icon
    ? svg("svg", { viewBox: "0 0 16 16", class: `icon ${icon}` }, svg("path", { d: ICONS[icon] }))
    : name;
  const title = key ? `${name} (${key})` : icon && name;
  const element = html("button", { type: "button", "aria-label": icon && name, title }, face);
  element.addEventListener("click", action);
  return element;
}

const GROUPED = new Intl.NumberFormat("en-US");

/** @param {number} n */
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
