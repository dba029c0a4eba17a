/**
 * Make every slide fit: shrink its type a little, or put its picture beside its words, or else split it.
 *
 * Sizes are in a unit that makes any window at least 1024 by 720 (see deck.css). Slides are split for exactly that
 * size, so a deck has the same slides on every screen. Only the size of the type is fitted to the real window.
 */

import { clearHeading, putBeside, suitsAColumn } from "./columns";

const SMALLEST = 0.74; // Of the usual type. A slide that needs less is split,
const AFTER_SPLIT = 0.84; // into slides that fit at this size.
// What is never cut in two.
const WHOLE = "tr, thead, summary, math, svg, img, video, audio, style, .line, .ttt-viz, .picture, h1, h2, h3, h4";

const overflows = (content: HTMLElement) => content.scrollHeight > content.clientHeight + 1;

const isHeading = (element: Element) => /^H\d$/.test(element.tagName);

export const all = (parent: Element, selector: string) => [...parent.querySelectorAll(selector)] as HTMLElement[];

/** Set the size of a slide's type, as a share of the usual. */
function setSize(content: HTMLElement, size: number) {
  content.style.setProperty("--size", String(size));
  // What cannot wrap, such as a table, a formula or a drawing made of characters, is made as narrow as the slide.
  const blocks = all(content, ":scope > :not(.ttt-viz, .picture)");
  for (const block of blocks) block.style.zoom = "";
  for (const block of blocks) {
    for (let zoom = 1, tries = 0; tries < 6 && block.scrollWidth > block.clientWidth + 1; tries++) {
      zoom *= (0.98 * block.clientWidth) / block.scrollWidth;
      block.style.zoom = String(zoom);
    }
  }
}

/** Use the largest type at which a slide fits with its answers open. */
export function fit(content: HTMLElement) {
  if (!content.clientHeight) return;
  if (content.matches(".beside")) clearHeading(content);
  const folded = all(content, "details:not([open])");
  for (const answer of folded) answer.toggleAttribute("open", true);
  // A player needs the room more than the words do.
  const players = all(content, ":scope > .ttt-viz");
  const cramped = () => players.some((player) => player.offsetHeight < 0.84 * content.clientHeight);
  let size = 1;
  setSize(content, size);
  while (size > 0.5 && (overflows(content) || (size > 0.8 && cramped()))) {
    size -= 0.02;
    setSize(content, size);
  }
  // The last resort, for a tall block that cannot be split and does not shrink with the font.
  for (let tries = 0; tries < 20 && overflows(content); tries++) {
    const [tallest] = all(content, ":scope > *").sort((a, b) => height(b) - height(a));
    const excess = content.scrollHeight - content.clientHeight;
    tallest.style.zoom = String(Number(tallest.style.zoom || 1) * Math.max(0.5, 0.99 - excess / height(tallest)));
  }
  for (const answer of folded) answer.toggleAttribute("open", false);
}

const height = (element: Element) => element.getBoundingClientRect().height;

/** Split a slide into as many as it needs. They follow it, under a copy of its heading. */
export function split(section: HTMLElement) {
  const content = all(section, ".content")[0];
  const folded = all(content, "details:not([open])");
  for (const answer of folded) answer.classList.add("folded");
  for (const answer of folded) answer.toggleAttribute("open", true);
  const sections = [section];
  section.classList.add("measuring");
  arrangeColumns(section, content);
  setSize(content, SMALLEST);
  if (overflows(content)) {
    const waiting = all(content, ":scope > *");
    const pages = [];
    while (waiting.length) {
      const headings: Element[] = pages.flat().filter(isHeading);
      const heading = headings.findLast(({ tagName }) => tagName === headings[0].tagName); // Not a subheading.
      content.replaceChildren(...(heading && !isHeading(waiting[0]) ? [repeated(heading)] : []));
      fill(content, waiting);
      pages.push([...content.children]);
    }
    content.replaceChildren();
    section.classList.remove("measuring");
    sections.push(...pages.slice(1).map(() => section.cloneNode(true) as HTMLElement));
    for (const [at, page] of pages.entries()) all(sections[at], ".content")[0].append(...page);
    section.after(...sections.slice(1));
    for (const part of sections.slice(0, -1)) removeWhatComesLater(part);
  }
  section.classList.remove("measuring");
  for (const answer of sections.flatMap((part) => all(part, "details.folded"))) answer.toggleAttribute("open", false);
}

/** Give a slide the right column that it asks for. A full slide gets one unasked, if that makes it fit. */
function arrangeColumns(section: HTMLElement, content: HTMLElement) {
  const blocks = all(content, ":scope > *");
  const cramped = () => !fitsAtFullSize(content);
  const asking = blocks.filter((block) => "beside" in block.dataset);
  if (asking.length) {
    if (blocks.some((block) => !asking.includes(block) && !isHeading(block))) putBeside(section, asking, cramped);
    return;
  }
  const pictures = all(content, ":scope > :is(.picture, .ttt-viz)");
  setSize(content, AFTER_SPLIT);
  if (!overflows(content) || pictures.length !== 1 || !suitsAColumn(pictures[0])) return;
  const column = putBeside(section, pictures, cramped);
  setSize(content, SMALLEST);
  if (!overflows(content)) return;
  content.replaceChildren(...blocks);
  column.remove();
}

/** Whether a slide fits with nothing made smaller, and with no table squeezed or line of code wrapped. */
function fitsAtFullSize(content: HTMLElement) {
  setSize(content, 1);
  const isScaled = all(content, ":scope > *").some((block) => block.style.zoom);
  const wraps = (line: HTMLElement) => line.offsetHeight > 2 * Number.parseFloat(getComputedStyle(line).fontSize);
  const isSqueezed = all(content, "table").some((table) => table.offsetWidth >= content.clientWidth);
  return !overflows(content) && !isScaled && !isSqueezed && !all(content, ".code .line").some(wraps);
}

/** Take out of a slide's right column what belongs to a fragment whose words are on a later slide. */
function removeWhatComesLater(section: HTMLElement) {
  const partOf = (block: HTMLElement) => Number(block.dataset.part);
  const last = Math.max(...all(section, ".content:not(.beside) > [data-part]").map(partOf));
  for (const block of all(section, ".beside > *")) if (partOf(block) > last) block.remove();
}

function repeated(heading: Element) {
  const copy = heading.cloneNode(true) as HTMLElement;
  copy.classList.add("repeated");
  copy.removeAttribute("id");
  delete copy.dataset.part;
  return copy;
}

/** Move blocks from the front of `waiting` onto a slide until it is full. At least something is always moved. */
function fill(content: HTMLElement, waiting: HTMLElement[]) {
  for (let block = waiting.shift(); block; block = waiting.shift()) {
    const before = all(content, ":scope > *");
    const isFirst = before.every(isHeading) && before.length < 4;
    content.append(block);
    setSize(content, AFTER_SPLIT);
    if (!overflows(content)) continue;
    // Smaller type is better than parting a picture from the few lines that lead to it.
    setSize(content, SMALLEST);
    if (!overflows(content) && (isFirst || block.matches(".ttt-viz, .picture") || !waiting.length)) return;
    setSize(content, AFTER_SPLIT);
    const room = content.getBoundingClientRect().bottom - block.getBoundingClientRect().top;
    const worthCutting = height(block) > 0.8 * content.clientHeight && room > 0.3 * content.clientHeight;
    const rest = isFirst || worthCutting ? cut(block, content) : block;
    if (rest === block && isFirst) return;
    if (rest) waiting.unshift(rest as HTMLElement);
    if (rest !== block) return;
    block.remove();
    // A heading stays with what it heads, and a few lines of code with their output.
    const last = before[before.length - 1];
    const leadsIn = isHeading(last) || (last.matches(".code") && last.children.length <= 4 && !block.matches("p"));
    if (leadsIn && !before.slice(0, -1).every(isHeading)) waiting.unshift(content.removeChild(last));
    return;
  }
}

/**
 * Take from the end of `node` whatever does not fit, and return it in a copy of `node`.
 * If none of it fits, leave it whole and return `node` itself.
 */
function cut(node: ChildNode, content: HTMLElement): ChildNode | null {
  if (!(node instanceof HTMLElement) || node.matches(WHOLE)) return node;
  for (const text of [...node.childNodes]) {
    if (text instanceof Text && text.data.trim()) text.replaceWith(...text.data.split(/(?<=[.!?;,]\s)/));
  }
  const fixed = all(node, ":scope > :is(thead, summary, caption, colgroup, style)");
  const parts = [...node.childNodes].filter(
    (part) =>
      !fixed.some((kept) => kept === part) &&
      (part instanceof Element || part.textContent?.trim() || !node.matches("ul, ol, table, tbody, details, div")),
  );
  const keep = (count: number) => node.replaceChildren(...fixed, ...parts.slice(0, count));
  let [fits, fails] = [0, parts.length];
  while (fails - fits > 1) {
    const middle = (fits + fails) >> 1;
    keep(middle);
    [fits, fails] = overflows(content) ? [fits, middle] : [middle, fails];
  }
  const moved = parts.slice(fits);
  if (!fits) {
    keep(1);
    const inner = parts.length ? cut(parts[0], content) : null;
    if (!inner || (inner === parts[0] && parts.length === 1)) {
      keep(parts.length);
      return node;
    }
    moved.splice(0, 1, ...(inner === parts[0] ? [] : [inner]));
  } else {
    // In a listing, a blank line near the end is the better place to split.
    const blank = parts.slice(0, fits).findLastIndex((part) => part instanceof Element && part.textContent === "\n");
    if (blank > 0.6 * fits) moved.unshift(...parts.slice(blank + 1, fits));
    keep(blank > 0.6 * fits ? blank : fits);
  }
  const rest = node.cloneNode() as HTMLElement;
  rest.append(...fixed.map((part) => part.cloneNode(true)), ...moved);
  if (node instanceof HTMLOListElement) rest.setAttribute("start", String(node.start + fits));
  if (!fits && moved[0] instanceof HTMLLIElement && moved[0] !== parts[1]) moved[0].classList.add("continued");
  return rest;
}
