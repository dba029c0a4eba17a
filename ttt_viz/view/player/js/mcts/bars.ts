/** A bar for each child of a node: its UCB1 during selection, and else its wins and visits. It mirrors draw/mcts/bars.py. */

import { CHANCE_NODE, MAX_NODE } from "../constants";
import { fill } from "../dom";
import { textWidth } from "../marks";
import { HEADING, LEAST_ROW, MOST_ROW } from "./measures";
import { label, rect } from "./painting";
import type { Moment } from "./record";
import { countsText, fixed, sum } from "./words";

/** The bars, and what is written over them. */
function chartOf({ record, counts, choice, fork, branches }: Moment) {
  const { kinds, sides, chances, words } = record.data;
  const { templates } = words;
  const [wins, visits] = counts;
  const side = sides[branches[0]];
  const colour = side === MAX_NODE ? "max" : "min";
  if (choice === null) {
    const bars = branches.map((node) => {
      const parts = [wins[node], visits[node] - wins[node]];
      return { node, before: countsText(counts, node), parts, after: fixed(wins[node] / visits[node], 3) };
    });
    const headings = [fill(templates.wins, { wins: words.legend[side] }), templates.visits];
    return { bars, headings, corner: "U/N", fills: [colour, "paper"], strokes: [colour, colour] };
  }
  const byChance = kinds[fork] === CHANCE_NODE;
  const bars = branches.map((node) => {
    const parts = byChance ? [chances[node]] : record.ucb1Terms(node, counts);
    const after = words.chances[node] ?? fixed(sum(parts), 3);
    return { node, before: countsText(counts, node, !byChance), parts, after };
  });
  if (byChance) return { bars, headings: [templates.chances], corner: "", fills: ["chance"], strokes: ["chance"] };
  const headings = [
    templates.exploitation,
    fill(templates.exploration, { c: words.exploration, parent: visits[fork] }),
  ];
  return { bars, headings, corner: "UCB1", fills: [colour, "rule_soft"], strokes: [colour, "rule"] };
}

/** What the bars say, for a screen reader. */
export function barsText(moment: Moment) {
  const { corner, headings, bars } = chartOf(moment);
  const each = bars.map(({ node, after }) => `${after} for ${moment.record.data.words.labels[node]}`);
  return each.length ? `${corner || headings[0]}: ${each.join(", ")}` : "No move has been tried";
}

export function barShapes(moment: Moment, width: number, height: number) {
  const { words } = moment.record.data;
  const { headings, corner, fills, strokes, bars: all } = chartOf(moment);
  const chosen = moment.taken;
  if (!all.length) return [];
  const shapes = headings.flatMap((heading, i) => {
    const y = (i + 0.5) * HEADING;
    return [rect(0.2, y - 0.35, 0.7, 0.7, fills[i], strokes[i], 0.08), label(1.2, y, heading, 1, "ink", "start")];
  });
  if (corner) shapes.push(label(width - 0.2, HEADING / 2, corner, 1, "ink", "end", true));

  const top = headings.length * HEADING + 0.2;
  const room = Math.max(2, Math.floor((height - top) / LEAST_ROW));
  const leftOut = all.length > room ? all.length - room + 1 : 0;
  const total = (parts: number[]) => Math.round(sum(parts) * 1e9);
  const longest = all
    .toSorted(
      (a, b) => +(b.node === chosen) - +(a.node === chosen) || total(b.parts) - total(a.parts) || a.node - b.node,
    )
    .slice(0, all.length - leftOut);
  const bars = all.filter((bar) => longest.includes(bar));
  const pitch = Math.max(LEAST_ROW, Math.min(MOST_ROW, (height - top) / (bars.length + Math.min(1, leftOut))));
  const widest = (texts: string[]) => Math.max(...texts.map((text) => textWidth(text, 1)));
  const start = widest(bars.map(({ node }) => words.labels[node])) + 1.1 + widest(bars.map((bar) => bar.before)) + 0.3;
  const length = Math.max(1, width - start - widest(bars.map((bar) => bar.after)) - 0.9);
  const scale = length / (Math.max(...bars.map((bar) => sum(bar.parts))) || 1);
  bars.forEach(({ node, before, parts, after }, i) => {
    const [y, bold] = [top + (i + 0.5) * pitch, node === chosen];
    if (bold) shapes.push(rect(0.05, y - pitch / 2, width - 0.1, pitch, "current_soft", "current", 0.1, 0.2));
    shapes.push(
      label(0.2, y, words.labels[node], 1, "ink", "start", true),
      label(start - 0.3, y, before, 1, "ink", "end"),
    );
    parts.forEach((part, n) => {
      const x = start + n * parts[0] * scale;
      shapes.push(rect(x, y - 0.32 * pitch, part * scale, 0.64 * pitch, fills[n], strokes[n], 0.08));
    });
    shapes.push(label(width - 0.2, y, after, 1, "ink", "end", bold));
  });
  const more = fill(words.templates.more, { more: leftOut });
  if (leftOut) shapes.push(label(0.2, top + (bars.length + 0.5) * pitch, more, 1, "muted", "start"));
  return shapes;
}
