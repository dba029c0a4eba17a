/**
 * A slide in two columns: its words on the left, and what they speak of on the right.
 *
 * The right column is a second `.content` of the slide. So it is fitted by itself, and when the words are split over
 * several slides, each of those has a copy of it.
 */

const SLIDE_WIDTH = 1024; // Of the narrowest screen. The widths below are in its pixels.
const NARROWEST = 380;
const WIDEST = 580; // It leaves the words about 27 characters.
const FOR_TEXT = 480; // A listing, a table or a list.
const FOR_A_PLAYER = 650; // A narrower one would take the layout of a phone.
const ENLARGED = 1.15; // A picture gets this much more than its own width, if there is room.

/** The width that a block would like as a column. */
function widthFor(block: HTMLElement) {
  if (block.matches(".ttt-viz")) return FOR_A_PLAYER;
  if (!block.matches(".picture")) return FOR_TEXT;
  return Math.min(WIDEST, Math.max(NARROWEST, ENLARGED * ownWidth(block)));
}

const ownWidth = (picture: HTMLElement) => Number(picture.style.getPropertyValue("--width"));

/** Whether a block is a picture that a column would not make smaller. */
export const suitsAColumn = (block: HTMLElement) => block.matches(".picture") && ownWidth(block) <= WIDEST;

/** Move these blocks of a slide into a right column, and return that. */
export function putBeside(section: HTMLElement, blocks: HTMLElement[]) {
  const column = Object.assign(document.createElement("div"), { className: "content beside" });
  column.append(...blocks);
  section.querySelector(".content")?.after(column);
  section.style.setProperty("--share", String(Math.max(...blocks.map(widthFor)) / SLIDE_WIDTH));
  return column;
}

/** Start a slide's right column below its heading, which runs across both. */
export function clearHeading(column: HTMLElement) {
  const words = column.previousElementSibling as HTMLElement;
  const heading = words.querySelector<HTMLElement>(":scope > :is(h1, h2, h3):first-child");
  column.style.setProperty("--heading", `${heading?.offsetHeight ?? 0}px`);
}
