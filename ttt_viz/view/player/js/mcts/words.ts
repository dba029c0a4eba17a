/** The words that depend on the counts, as in draw/mcts/words.py. */

import { CHANCE_NODE } from "../constants";
import { count, fill, grouped } from "../dom";
import type { Moment } from "./record";
import { ANSWER, SELECTION, START } from "./record";
import type { Counts, Words } from "./types";

/** A number with this many decimals, rounded as Python's side rounds it. */
export function fixed(value: number, decimals: number) {
  const size = Math.floor(Math.abs(value) * 10 ** decimals + 0.5) / 10 ** decimals;
  return (value < 0 && size > 0 ? "−" : "") + size.toFixed(decimals);
}

export function sum(terms: number[]) {
  return terms.reduce((total, term) => total + term, 0);
}

/** A node's wins over its visits: "3.5/8". */
export function countsText([wins, visits]: Counts, node: number, finely = false) {
  if (node >= visits.length) return "0/0";
  const decimals = (wins[node] < 10 ? 2 : wins[node] < 1000 ? 1 : 0) + Number(finely);
  return `${Number(fixed(wins[node], decimals))}/${visits[node]}`;
}

/** What is written above a node, if so many nodes just above it are folded away. */
export function nameOf({ labels, templates }: Words, node: number, folded: number) {
  return folded ? fill(templates.folded, { moves: count(folded, "move"), move: labels[node] }) : labels[node];
}

/** What the iteration adds to the wins of each side's nodes. */
export function gains({ record, iteration }: Moment) {
  const { gains, table } = record.data.words;
  return [0, 1].map((side) => table[gains[2 * iteration + side]]);
}

export function caption(moment: Moment) {
  const [{ phase, iteration, choice }, { words }] = [moment, moment.record.data];
  const heading = words.headings[phase];
  if (phase === START || phase === ANSWER) return { heading, text: phase === START ? words.start : words.answer };
  if (choice === null) return { heading, text: words.table[words.sentences[phase - SELECTION][iteration]] };
  return { heading, text: chosen(moment, choice) };
}

/** The sentence that says why selection takes this child. */
function chosen({ record, counts }: Moment, child: number) {
  const { parents, kinds, widths, words } = record.data;
  const [parent, visits, { templates }] = [parents[child], counts[1], words];
  const slots = { mover: words.movers[parent], move: words.phrases[child], chance: words.chances[child] };
  if (kinds[parent] === CHANCE_NODE) return fill(templates.chance, slots);
  if (widths[parent] === 1) return fill(templates.forced, slots);
  const ucb1 = (node: number) => sum(record.ucb1Terms(node, counts));
  const total = ucb1(child);
  const next = record.children[parent].reduce((most, node) => (node === child ? most : Math.max(most, ucb1(node))), 0);
  const how = next === total ? "tied" : fixed(next, 3) === fixed(total, 3) ? "narrowly" : "highest";
  const [rate, bonus] = record.ucb1Terms(child, counts).map((term) => fixed(term, 3));
  const numbers = {
    counts: countsText(counts, child, true),
    visits: visits[child],
    rate,
    bonus,
    total: fixed(total, 3),
  };
  return fill(templates[how], { ...slots, ...numbers, c: words.exploration, parent: visits[parent] });
}

export function tally({ record: { data }, iteration, path, size }: Moment) {
  const done = grouped(iteration + Math.min(1, path.length));
  return fill(data.words.templates.counts, { done, all: grouped(data.leaves.length), nodes: count(size, "node") });
}
