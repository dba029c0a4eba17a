/** Where the large view puts things, in pixels. It depends on the room that there is, so the browser works it out. */

import type { NodeSymbol, Room } from "./types";

export const SPOKEN = 1.25; // Ems: the size of values, moves and windows.
const SHALLOW = [2, 4]; // Rows. Near the root there is room to draw large; below it, one size serves every step.
const LOWEST_ROW = 3.3; // Ems.

/**
 * The height of a row, and how many of the deepest rows fit.
 * @param needed Rows at this step.
 * @param deepest Rows at the deepest step.
 */
export function rowsIn(needed: number, deepest: number, height: number, em: number) {
  const fit = Math.max(2, Math.floor(height / (LOWEST_ROW * em)));
  const wanted = deepest <= 4 ? deepest : (SHALLOW.find((rows) => needed <= rows) ?? deepest);
  const top = wanted > fit ? 1.1 * em : 0; // For saying how many rows are out of sight.
  const slots = Math.min(wanted, Math.max(2, Math.floor((height - top) / (LOWEST_ROW * em))));
  return { slots, top, rowHeight: Math.min((height - top) / slots, 11 * em) };
}

/**
 * How a row of `count` siblings is drawn. The writing keeps its size: it goes beside or beneath each node, whichever
 * leaves the nodes larger. Then the notes under the values are left out, and then only `shown` siblings are drawn.
 * @param widths Of the widest value or move, note, and word of a note.
 */
export function cellsIn(
  count: number,
  symbol: NodeSymbol,
  { width: whole, rowHeight, em }: Room,
  widths: { headline: number; note: number; word: number },
) {
  const wide = symbol.board ? 2 * (3 - symbol.board[0]) : symbol.width;
  const tall = symbol.board ? -2 * symbol.top : symbol.bottom - symbol.top;
  const most = symbol.board ? em / 11 : em / 28;
  const gap = Math.max(0.85 * em, rowHeight * 0.16); // For the edges.
  const height = rowHeight - gap;
  const least = Math.min(((symbol.board ? 2.1 : 1.3) * em) / Math.min(wide, tall), (height - 0.1) / tall);

  /**
   * One way to draw the row: whether it fits, and its merit, which is the size of its nodes with a bonus for notes.
   * @param beside Whether the words stand beside each node, or else beneath it.
   */
  function measure(beside: boolean, noteLines: number, shown: number) {
    // Where some are hidden, each end keeps room to say how many.
    const column = (shown < count ? whole - 6 * em : whole) / shown;
    const inset = 3 + 4 * Math.min(most, height / tall); // Between a node and its words, for its halo.
    const text = Math.max(widths.headline, [0, widths.note, widths.word][noteLines]);
    const lines = (1.1 * SPOKEN + 1.05 * noteLines) * em;
    const [words, below] = beside ? [inset + text, 0] : [0, lines + 2];
    const scale = Math.min(most, (height - below) / tall, (column - words - 6) / wide);
    const fits = scale >= least && text + 4 <= column && lines <= height + 1;
    const pitch = Math.min(column, Math.max(scale * wide + words + 6, text + 4) * 1.45);
    const merit = scale * (noteLines ? 1.6 : 1);
    return {
      beside,
      noteLines,
      pitch,
      fits,
      merit,
      scale,
      wide: wide * scale,
      tall: tall * scale,
      below,
      words,
      inset,
      gap,
    };
  }

  for (let shown = Math.min(count, 60); ; shown--) {
    const options = [0, 1, 2].flatMap((lines) => [true, false].map((beside) => measure(beside, lines, shown)));
    const best = options.filter((option) => option.fits).sort((a, b) => b.merit - a.merit)[0];
    if (best || shown === 1)
      return { ...(best ?? { ...options[0], scale: least, wide: wide * least, tall: tall * least }), shown };
  }
}
