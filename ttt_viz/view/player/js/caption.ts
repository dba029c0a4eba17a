/** The sentence for a step: find its tags and slots, and fill in Python's templates, as draw/captions.py does. */

import { boundOf, eventOf, label } from "./codes";
import {
  BOUNDS,
  CHANCE_NODE,
  CHOICE_KINDS,
  EARLY,
  EVENTS,
  HEADINGS,
  HIT,
  IMPROVE,
  INFINITIES,
  INNER_KINDS,
  KINDS,
  LOWER,
  MAX_LISTED,
  MAX_NODE,
  ON_TIE,
  ORDINAL_ENDINGS,
  ORDINALS,
  PLAYER_NODES,
  RESEARCH,
  RULE_NODE,
  STOP,
  TABLES,
  UNKNOWN,
  UNPROVEN,
  WORDS,
} from "./constants";
import { count, fill, grouped } from "./dom";
import { intervalText } from "./looks";
import type { SearchRecord } from "./record";
import type { Snapshot } from "./snapshot";
import type { StateInfo } from "./types";

/** The caption of a step, and the key of the line of pseudocode that it is about. */
export function caption(snapshot: Snapshot) {
  const slots = slotsOf(snapshot);
  const tags = tagsOf(snapshot, slots);
  const applies = ([wanted]: string[]) => wanted.split(" ").every((tag) => tags.has(tag));
  const filled = (template: string) =>
    template.replace(/\{(\w+)\}/g, (_, key: string) => {
      const text = slots[key.toLowerCase()];
      // A move stays as it was typed.
      const keepsCase = key === key.toLowerCase() || (key === "Child" && text === slots.child_label);
      return keepsCase ? text : text.charAt(0).toUpperCase() + text.slice(1);
    });
  const [, heading, line] = HEADINGS.find(applies) ?? ["", "", ""];
  const chosen = TABLES.map((table) => table.find(applies)?.[1]).filter(Boolean);
  return { heading: filled(heading), text: filled(chosen.join(" ")), line };
}

/** The running counts. */
export function tally({ record, at }: { record: SearchRecord; at: number }) {
  const counts = record.counts(at);
  return record.head.counted.map(([name, one, many]) => count(counts[name], one, many)).join(" · ");
}

/** The names of the facts that hold at a step. They choose the templates. */
function tagsOf(snapshot: Snapshot, slots: Record<string, string>) {
  const { record, node, at, causeUp } = snapshot;
  const [now, parent, kind] = [snapshot.progress(node), record.parents[node], record.kinds[node]];
  const byChance = parent >= 0 && record.kinds[parent] === CHANCE_NODE;
  const closes = record.closes[node] === at && at + 1 < record.length;
  const following = closes ? eventOf(record.codes[at + 1]) : null;
  const undecided = following === STOP && record.is("probes", node);
  const unheeded = closes && following !== IMPROVE && following !== RESEARCH && !undecided;
  const applies = {
    [KINDS[kind]]: kind !== HIT,
    max: record.maximises(node),
    negated: record.is("negated", node),
    extra_turn: now.child !== null && record.kinds[now.child] === kind,
    root: parent < 0,
    inner: INNER_KINDS.includes(kind),
    tie: snapshot.code & ON_TIE,
    early: snapshot.code & EARLY,
    again: node > 0,
    probe: record.is("probes", node),
    research_visit: record.is("researches", node),
    by_max: parent >= 0 && record.kinds[parent] === MAX_NODE,
    by_chance: byChance,
    by_rule: parent >= 0 && record.kinds[parent] === RULE_NODE,
    tied: slots.offered === slots.own_held,
    charged: record.head.charged && snapshot.value !== "0",
    afterword: slots.afterword && node === record.roots[record.head.answerRoot],
    certain: parent >= 0 && record.moveLabels(parent).length === 1,
    by_name: parent >= 0 && record.info(parent)[2],
    unproven_v: parent >= 0 && snapshot.progress(parent).bound === UNPROVEN,
    standing: record.is("standing", node),
    remark: record.info(node)[2],
    unknown: snapshot.value === UNKNOWN,
    infinite: INFINITIES.includes(snapshot.value),
    first: now.previous === UNKNOWN,
    clamped: now.v !== snapshot.value && CHOICE_KINDS.includes(kind),
    cut: now.cut,
    priced: record.saved(node) > record.moveLabels(node).length - record.children(node).length - record.dropped(node),
    best: now.best !== null,
    unexplained: record.is("unexplained", node),
    uncaused: !causeUp,
    by_probe: causeUp && record.kinds[snapshot.blamed] === kind,
    from_chance: causeUp && record.kinds[snapshot.blamed] === CHANCE_NODE,
    ignored: unheeded && parent >= 0 && !byChance && snapshot.progress(parent).v !== UNKNOWN,
    folded: record.isFolded(node),
  };
  const tags = Object.entries(applies).flatMap(([tag, holds]) => (holds ? [tag] : []));
  return new Set([...tags, EVENTS[snapshot.event], BOUNDS[boundOf(snapshot.code)], ...record.head.tags]);
}

/** The words that a template's {slots} stand for at a step. */
function slotsOf(snapshot: Snapshot): Record<string, string> {
  const { record, node, value, causeUp } = snapshot;
  const { explicit, slots } = record.head;
  const [now, parent] = [snapshot.progress(node), record.parents[node]];
  const [, name, remark] = record.info(node);
  const [dropped, children] = [record.dropped(node), record.children(node)];
  const skipped = record.moveLabels(node).length - children.length - dropped;
  const causeName = causeUp && explicit ? record.info(snapshot.blamed)[1] : "";
  const where = causeUp === snapshot.path.length - 1 ? WORDS.at_root : causeUp === 1 ? WORDS.one_up : WORDS.up;
  const inWords = meaning(record, label(value, boundOf(snapshot.code)));
  const unnamed = parent < 0 ? WORDS.root : explicit ? WORDS.node : WORDS.position;
  const side = record.head.players[Number(record.is("negated", node))];
  const isNegamax = record.head.tags.includes("negamax");
  return {
    who: moverAt(record, node),
    side,
    to: isNegamax ? fill(WORDS.to, { side }) : "",
    v: now.v,
    other: causeUp ? moverAt(record, snapshot.blamed) : "",
    mover: parent < 0 ? "" : moverAt(record, parent),
    this: name && explicit ? fill(WORDS.named_node, { name }) : unnamed,
    move: parent < 0 ? "" : phrase(record, node),
    chance: record.text("chances", node),
    child: phrase(record, now.child),
    child_label: now.child === null ? "" : moveLabel(record, now.child),
    child_chance: now.child === null ? "" : record.text("chances", now.child),
    child_value: now.child === null ? "" : record.returned(now.child),
    best: phrase(record, now.best),
    value,
    worth: fill(boundOf(snapshot.code) === LOWER ? WORDS.lower : WORDS.upper, { value }),
    meaning: inWords && fill(WORDS.meaning, { words: inWords }),
    saved: count(record.saved(node), "node"),
    never: fill(skipped === 1 ? WORDS.one_never : WORDS.never, {
      moves: parent < 0 ? count(skipped, "move") : count(skipped, "reply", "replies"),
      nodes: count(record.saved(node), "node"),
    }),
    previous: now.previous,
    held: parent < 0 ? "" : snapshot.progress(parent).v,
    alpha: now.alpha,
    beta: now.beta,
    skipped: fill(skipped === 1 ? WORDS.one_skipped : WORDS.skipped, { n: grouped(skipped) }),
    dropped: fill(dropped === 1 ? WORDS.one_dropped : WORDS.dropped, { n: grouped(dropped) }),
    where: fill(causeName ? WORDS.at_name : where, { name: causeName, n: causeUp }),
    source: source(snapshot),
    remark,
    depth: String(record.roots.indexOf(snapshot.path[0]) + 1),
    size: count(record.size(node), "node"),
    child_bound: now.child === null ? "" : label(record.returned(now.child), record.bound(now.child)),
    child_values:
      children.length > MAX_LISTED || !children.length
        ? WORDS.many_values
        : children.map((child) => record.returned(child)).join(", "),
    interval: intervalText(now.interval),
    own: part(record, node, value),
    own_before: part(record, node, now.previous),
    offered: isNegamax ? record.text("offered", node) : part(record, parent, value),
    own_held: parent < 0 ? "" : part(record, parent, snapshot.progress(parent).v),
    ...slots,
  };
}

/** Of a tuple, the utility of the player who moves at the node. */
function part(record: SearchRecord, node: number, value: string) {
  return value.slice(1, -1).split(", ")[PLAYER_NODES.indexOf(record.kinds[node])] ?? "";
}

export function moveLabel(record: SearchRecord, child: number) {
  return record.moveLabels(record.parents[child])[record.indexOf(child)];
}

/** What to call the move that leads to a node. */
function phrase(record: SearchRecord, child: number | null) {
  if (child === null) return "";
  const [move, name] = [moveLabel(record, child), record.info(child)[1]];
  if (move) return record.phrases.get(move) ?? move;
  if (name) return fill(WORDS.move_to, { name });
  const n = record.moveNumber(child);
  const ending = ORDINAL_ENDINGS[n % 100] ?? ORDINAL_ENDINGS[n % 10] ?? ORDINAL_ENDINGS[""];
  return fill(record.rightToLeft ? WORDS.nth_from_left : WORDS.nth_move, { nth: ORDINALS[n - 1] ?? n + ending });
}

/** Whose turn it is at a node of this kind. A game with several opponents names the one that moves. */
export function mover(record: SearchRecord, kind: number, [, , remark]: StateInfo) {
  const player = PLAYER_NODES.includes(kind) ? PLAYER_NODES.indexOf(kind) : kind;
  return remark || (kind === CHANCE_NODE ? WORDS.chance : (record.head.players[player] ?? WORDS.chance));
}

function moverAt(record: SearchRecord, node: number) {
  return mover(record, record.kinds[node], record.info(node));
}

/** A value such as "≤0" in words, if the game has three outcomes and the value rules one out. */
export function meaning(record: SearchRecord, value: string) {
  return record.head.meanings[value] ?? "";
}

/** Where a hit's position was first searched. */
function source({ record, node, source }: Snapshot) {
  if (source < 0) return WORDS.earlier;
  const moves = record
    .lineage(source)
    .slice(1)
    .map((child) => moveLabel(record, child));
  const where =
    moves.length && moves.every(Boolean) ? fill(WORDS.earlier_after, { moves: moves.join(", ") }) : WORDS.earlier;
  const differs = record.info(source)[0] !== record.info(node)[0];
  return differs && record.head.symmetric ? fill(WORDS.image, { source: where }) : where;
}
