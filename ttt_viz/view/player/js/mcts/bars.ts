/** A bar for each child of a node: its UCB1 during selection, and else its visits. It mirrors draw/mcts/bars.py. */

import { CHANCE_NODE, MAX_NODE } from "../constants";
import { fill } from "../dom";
import { textWidth } from "../marks";
import { HEADING, LEAST_ROW, MOST_ROW } from "./measures";
import { label, rect } from "./painting";
import type { Moment } from "./record";
import { ANSWER } from "./record";
import { countsText, fixed, sum } from "./words";

/** The bars, and what is written over them. */
function contents({ record, counts, choice, phase }: Moment) {
  const [{ parents, kinds, sides, chances, words }, visits] = [record.data, counts[1]];
  const [parent, { templates }] = [choice === null ? 0 : parents[choice], words];
  const nodes = record.children[parent].filter((child) => child < visits.length);
  const colour = sides[nodes[0]] === MAX_NODE ? "max" : "min";
  if (choice === null) {
    const bars = nodes.map((node) => {
      const after = `≈${fixed(record.estimate(node, counts), words.decimals)}`;
      return { node, before: String(visits[node]), parts: [visits[node]], after };
    });
    const chosen = phase === ANSWER ? record.mostVisited(counts) : null;
    return { bars, chosen, colour, headings: [templates.visits], corner: words.estimateHeading };
  }
  const byChance = kinds[parent] === CHANCE_NODE;
  const bars = nodes.map((node) => {
    const parts = byChance ? [chances[node]] : record.ucb1Terms(node, counts);
    return {
      node,
      before: countsText(counts, node, !byChance),
      parts,
      after: words.chances[node] ?? fixed(sum(parts), 3),
    };
  });
  if (byChance) return { bars, chosen: choice, colour: "chance", headings: [templates.chances], corner: "" };
  const formula = fill(templates.exploration, { c: words.exploration, parent: visits[parent] });
  return { bars, chosen: choice, colour, headings: [templates.exploitation, formula], corner: "UCB1" };
}

export function barShapes(moment: Moment, width: number, height: number) {
  const { words } = moment.record.data;
  const { chosen, colour, headings, corner, bars: all } = contents(moment);
  if (!all.length) return [];
  const [fills, strokes] = ["rule_soft", "rule"].map((second) => [colour, second]);
  const shapes = headings.flatMap((heading, i) => {
    const y = (i + 0.5) * HEADING;
    return [rect(0.2, y - 0.35, 0.7, 0.7, fills[i], strokes[i], 0.08), label(1.2, y, heading, 1, "ink", "start")];
  });
  if (corner) shapes.push(label(width - 0.2, HEADING / 2, corner, 1, "ink", "end", true));

  const top = headings.length * HEADING + 0.2;
  const room = Math.max(2, Math.floor((height - top) / LEAST_ROW));
  const leftOut = all.length > room ? all.length - room + 1 : 0;
  const longest = all
    .toSorted((a, b) => +(b.node === chosen) - +(a.node === chosen) || sum(b.parts) - sum(a.parts) || a.node - b.node)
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
