/**
 * A slide in two columns: its words on the left, and what they speak of on the right.
 *
 * The right column is a second `.content` of the slide. So it is fitted by itself, and when the words are split over
 * several slides, each of those has a copy of it.
 */

import { html } from "../../view/player/js/dom";

const SLIDE_WIDTH = 1024; // Of the narrowest screen. The lengths below are in its pixels.
const COLUMN_HEIGHT = 620;
const NARROWEST = 340;
const WIDEST = 560; // It leaves the words about 27 characters.
const WIDEST_ENLARGED = 500; // No picture is made larger than this, at the cost of the words.
const FOR_TEXT = 480; // A listing, a table or a list.
const FOR_A_PLAYER = 650; // A narrower one would take the layout of a phone.
const STEP = 20;

/** The least and the most width that a block can use as a column. A picture's least is its own. */
function widthsFor(block: HTMLElement) {
  if (block.matches(".ttt-viz")) return { least: FOR_A_PLAYER, most: FOR_A_PLAYER };
  if (!block.matches(".picture")) return { least: FOR_TEXT, most: FOR_TEXT };
  const allowed = (width: number) => Math.min(WIDEST, Math.max(NARROWEST, width));
  const tallest = Math.min(COLUMN_HEIGHT, measured(block, "most"));
  const enlarged = Math.min(WIDEST_ENLARGED, tallest / measured(block, "ratio"));
  return { least: allowed(measured(block, "width")), most: allowed(enlarged) };
}

/** One of a picture's sizes, as deck.ts measured them. */
const measured = (picture: HTMLElement, name: string) => Number(picture.style.getPropertyValue(`--${name}`));

/** Whether a block is a picture that a column would not make smaller. */
export const suitsAColumn = (block: HTMLElement) => block.matches(".picture") && measured(block, "width") <= WIDEST;

/**
 * Move these blocks of a slide into a right column, and return that.
 * @param areWordsCramped The column is as wide as it can use, and is made narrower for as long as this holds.
 */
export function putBeside(section: HTMLElement, blocks: HTMLElement[], areWordsCramped: () => boolean) {
  const column = html("div", { class: "content beside" }, ...blocks);
  section.querySelector(".content")?.after(column);
  const least = Math.max(...blocks.map((block) => widthsFor(block).least));
  const most = Math.max(...blocks.map((block) => widthsFor(block).most));
  for (let width = most; ; width -= STEP) {
    section.style.setProperty("--share", String(Math.max(least, width) / SLIDE_WIDTH));
    if (width <= least || !areWordsCramped()) return column;
  }
}

/** Start a slide's right column below its heading, which runs across both. */
export function clearHeading(column: HTMLElement) {
  const words = column.previousElementSibling as HTMLElement;
  const heading = words.querySelector<HTMLElement>(":scope > :is(h1, h2, h3):first-child");
  column.style.setProperty("--heading", `${heading?.offsetHeight ?? 0}px`);
}
