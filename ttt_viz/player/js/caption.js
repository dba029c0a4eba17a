/** The sentence for a step: find its tags and slots, and fill in Python's templates, as draw/captions.py does. */

import { BOUNDS, boundOf, CHANCE_NODE, EVENTS, FLAG, IMPROVE, KINDS, kindOf, LOWER, UNKNOWN } from "./codes.js";
import { count, grouped } from "./dom.js";

/** @import { Snapshot } from "./snapshot.js" */
/** @import { SearchRecord } from "./record.js" */

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
const ORDINAL = new Intl.PluralRules("en-US", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {Snapshot} snapshot */
export function caption(snapshot) {
  const [tags, slots] = [tagsOf(snapshot), slotsOf(snapshot)];
  /** @param {string[]} rule */
  const applies = ([wanted]) => wanted.split(" ").every((tag) => tags.has(tag));
  /** @param {string} template */
  const fill = (template) =>
    template.replace(/\{(\w+)\}/g, (_, /** @type {string} */ key) => {
      const text = slots[key.toLowerCase()];
      // A move stays as it was typed.
      const keepsCase = key === key.toLowerCase() || (key === "Child" && text === slots.child_label);
      return keepsCase ? text : text.charAt(0).toUpperCase() + text.slice(1);
    });
  const { headings, sentences } = snapshot.record.head;
  const [, heading, line] = headings.find(applies) ?? ["", "", ""];
  const chosen = sentences.map((table) => table.find(applies)?.[1]).filter(Boolean);
  return { heading: fill(heading), text: fill(chosen.join(" ")), line };
}

/**
 * The running counts.
 * @param {Snapshot} snapshot
 */
export function tally({ record, at }) {
  const [counts, { total, algorithm }] = [record.counts(at), record.head];
  const parts = [`${grouped(counts.nodes)} visited`, count(counts.leaves, "leaf", "leaves")];
  if (total.cutoffs || algorithm === "alphabeta" || algorithm === "watched")
    parts.push(count(counts.cutoffs, "cutoff"));
  if (total.hits) parts.push(count(counts.hits, "hit"));
  return parts.join(" · ");
}

/** @param {Snapshot} snapshot */
function tagsOf(snapshot) {
  const { record, node, at } = snapshot;
  const [now, parent, kind] = [snapshot.progress(node), record.parents[node], record.kinds[node]];
  const byChance = parent >= 0 && record.kinds[parent] === CHANCE_NODE;
  const unheeded = record.closes[node] === at && at + 1 < record.length && kindOf(record.codes[at + 1]) !== IMPROVE;
  const applies = {
    root: parent < 0,
    inner: kind <= CHANCE_NODE,
    flag: snapshot.code & FLAG,
    deepening: record.head.deepening,
    again: node > 0,
    guessing: record.head.guessing,
    by_chance: byChance,
    certain: parent >= 0 && record.moveLabels(parent).length === 1,
    by_name: parent >= 0 && record.info(parent)[2],
    hopeful: parent >= 0 && snapshot.progress(parent).label.endsWith("?"),
    standing: parent >= 0 && moveLabel(record, node) === "stand pat",
    remark: record.info(node)[2],
    unknown: snapshot.value === UNKNOWN,
    infinite: snapshot.value.endsWith("∞"),
    first: now.previous === UNKNOWN,
    cut: now.cut,
    best: now.best !== null,
    uncaused: !snapshot.causeUp,
    ignored: unheeded && parent >= 0 && !byChance && snapshot.progress(parent).v !== UNKNOWN,
    folded: record.isFolded(node),
    [KINDS[kind]]: KINDS[kind] !== "hit",
  };
  const tags = Object.entries(applies).flatMap(([tag, holds]) => (holds ? [tag] : []));
  return new Set([...tags, EVENTS[snapshot.event], BOUNDS[boundOf(snapshot.code)], record.head.algorithm]);
}

/**
 * @param {Snapshot} snapshot
 * @returns {Record<string, string>}
 */
function slotsOf(snapshot) {
  const { record, node, value, causeUp } = snapshot;
  const { explicit, hedge, stopped } = record.head;
  const [now, parent] = [snapshot.progress(node), record.parents[node]];
  const [, name, remark] = record.info(node);
  const dropped = record.dropped(node);
  const skipped = record.moveLabels(node).length - record.children(node).length - dropped;
  const causeName = causeUp && explicit ? record.info(snapshot.blamed)[1] : "";
  const where =
    causeUp === snapshot.path.length - 1
      ? "at the root"
      : causeUp === 1
        ? "from one ply up"
        : `from ${causeUp} plies up`;
  const unnamed = parent < 0 ? "the root" : explicit ? "this node" : "this position";
  return {
    who: mover(record, node),
    other: causeUp ? mover(record, snapshot.blamed) : "",
    mover: parent < 0 ? "" : mover(record, parent),
    this: name && explicit ? `node ${name}` : unnamed,
    move: parent < 0 ? "" : phrase(record, node),
    chance: record.text("chances", node),
    child: phrase(record, now.child),
    child_label: now.child === null ? "" : moveLabel(record, now.child),
    child_chance: now.child === null ? "" : record.text("chances", now.child),
    child_value: now.child === null ? "" : record.returned(now.child),
    best: phrase(record, now.best),
    value,
    worth: `${value} or ${boundOf(snapshot.code) === LOWER ? "more" : "less"}`,
    previous: now.previous,
    held: parent < 0 ? "" : snapshot.progress(parent).v,
    alpha: now.alpha,
    beta: now.beta,
    skipped: skipped === 1 ? "the other move" : `the other ${grouped(skipped)} moves`,
    dropped: dropped === 1 ? "the move" : `the ${grouped(dropped)} moves`,
    where: causeName ? `at ${causeName}` : where,
    source: source(snapshot),
    remark,
    depth: String(record.roots.indexOf(snapshot.path[0]) + 1),
    size: count(record.size(node), "node"),
    hedge,
    stopped,
  };
}

/**
 * @param {SearchRecord} record
 * @param {number} child
 */
function moveLabel(record, child) {
  return record.moveLabels(record.parents[child])[record.indexOf(child)];
}

/**
 * What to call the move that leads to a node.
 * @param {SearchRecord} record
 * @param {number | null} child
 */
function phrase(record, child) {
  if (child === null) return "";
  const [move, name, index] = [moveLabel(record, child), record.info(child)[1], record.indexOf(child)];
  if (move) return record.phrases.get(move) ?? move;
  if (name) return `the move to ${name}`;
  return `the ${ORDINALS[index] ?? index + 1 + ENDINGS[ORDINAL.select(index + 1)]} move`;
}

/**
 * Whose turn it is. A game with several opponents names the one that moves.
 * @param {SearchRecord} record
 * @param {number} node
 */
export function mover(record, node) {
  return record.info(node)[2] || (record.head.players[record.kinds[node]] ?? "chance");
}

/**
 * Where a hit's position was first searched.
 * @param {Snapshot} snapshot
 */
function source({ record, node, source }) {
  if (source < 0) return "earlier";
  const moves = record
    .lineage(source)
    .slice(1)
    .map((child) => moveLabel(record, child));
  const where = moves.length && moves.every(Boolean) ? `earlier, after ${moves.join(", ")}` : "earlier";
  const differs = record.info(source)[0] !== record.info(node)[0];
  return differs && record.head.symmetric ? `${where}, turned or mirrored` : where;
}
