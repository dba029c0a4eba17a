/** The tree for a screen reader: the nodes of the picture, as lists within lists. */

import { count, html } from "../dom";
import type { Layout } from "./layout";
import { countsText } from "./words";

/** A node as an item such as "X: 5. X's wins: 44 in 85 visits", with the nodes that hang from it. */
export function outline(layout: Layout, node = 0): HTMLElement {
  const { record, counts, size } = layout.moment;
  const { words, parents, sides, notes } = record.data;
  const [wins, visits] = countsText(counts, node).split("/");
  const below = [...layout.spots.keys()].filter((each) => layout.at(each).above === node);
  const folded = record.children[node].filter((child) => child < size && !layout.spots.has(child));
  const sentences = [
    node ? `${words.movers[parents[node]]}: ${layout.name(node)}` : `The root ${layout.name(node)}`.trim(),
    `${words.legend[sides[node]]}: ${wins} in ${count(Number(visits), "visit")}`,
  ];
  if (node in words.utilities) sentences.push(`Utility ${words.utilities[node]}`);
  if (folded.length) sentences.push(`${count(folded.length, "branch", "branches")} folded`);
  if (node in notes) sentences.push(notes[node].join(" "));
  const item = html("li", { "aria-current": node === layout.lit.at(-1) ? "true" : null }, sentences.join(". "));
  if (below.length) item.append(html("ul", {}, ...below.map((each) => outline(layout, each))));
  return item;
}
