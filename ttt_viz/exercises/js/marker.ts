/** Mark answers against a key. marker.py does the same, and explains each step. */

import { fill } from "../../view/player/js/dom";
import type { Wanted } from "./accepted";
import { matches } from "./accepted";
import { FALSE_CUT, PRUNED, SLIPS, UNANSWERED } from "./constants";
import type { Due } from "./follow-through";
import { FollowThrough } from "./follow-through";
import { complaint } from "./spelling";
import type { Answers, Field, Key, KeyField } from "./types";

export interface Mark {
  /** The field's place in the key. */
  order: number;
  field: KeyField;
  due: Due;
  given: string;
  right: boolean;
  /** Whether it is right only because it follows from an earlier mistake. */
  carried: boolean;
}

export interface Grade {
  marks: Mark[];
  percent: number;
  first?: Mark;
  /** The first mistake, explained. If an answer cannot be read, it says only that. */
  mistake: string;
  step: number | null;
}

type Dues = Map<string, Due>;

export function gradeAnswers(key: Key, answers: Answers): Grade {
  const { marks, percent } = bestMarking(key, answers);
  const first = firstMistake(marks);
  if (!first) return { marks, percent, mistake: "", step: null };
  const unreadable = marks.map(({ given, field }) => complaint(given, field.syntax)).find(Boolean);
  if (unreadable) return { marks, percent, first, mistake: unreadable, step: null };
  const sentences = [remarkOn(first.field, first.given), first.field.answer.why];
  if (key.rival) {
    const firstByRival = firstMistake(bestMarking(key.rival.key, answers).marks);
    if (!firstByRival) sentences.unshift(key.rival.wholly);
    else if (compare(firstByRival, first) > 0) sentences.unshift(key.rival.so_far);
  }
  return { marks, percent, first, mistake: sentences.filter(Boolean).join(" "), step: first.field.answer.step };
}

/** A share of some points, to two decimals. */
export function pointsEarned(percent: number, points: number) {
  return Math.floor(percent * points + 0.5) / 100;
}

/** Whether the key accepts an answer, whatever the student's other answers are. */
export function isRight({ answer }: KeyField, given: string) {
  return answer.accepts.some((wanted) => matches(given, wanted));
}

/** What to say about a wrong answer, before the right one is explained. */
export function remarkOn({ about, answer }: KeyField, given: string) {
  if (!given) return fill(UNANSWERED, { about });
  return answer.traps.find(({ wanted }) => matches(given, wanted))?.remark ?? "";
}

/** Whether the student's own choices call for a field. */
export function isOnTheSheet({ depends_on, shown_after }: Field, answers: Answers) {
  return !depends_on || shown_after.includes(answers[depends_on] ?? "");
}

/** What each field says. One that a pruned edge covers says nothing, and a switch that is off says so. */
export function textsOf(fields: Field[], answers: Answers) {
  const [texts, covering] = [new Map<string, string>(), new Set<string>()];
  for (const field of fields) {
    const isCovered = covering.has(field.covered_by);
    let text = answers[field.name] ?? "";
    if (isSwitch(field)) {
      if (text || isCovered) covering.add(field.name);
      text ||= field.choices[1][0];
    }
    texts.set(field.name, isCovered ? "" : text);
  }
  return texts;
}

export function isSwitch({ syntax }: Field) {
  return syntax.kind === "switch";
}

/** The marks by the key's cutoffs, or by those that follow from the student's own values if they earn more. */
function bestMarking(key: Key, answers: Answers) {
  const fields = key.fields
    .filter((field) => isOnTheSheet(field, answers))
    .map((field) => (field.depends_on ? { ...field, answer: field.after[answers[field.depends_on] ?? ""] } : field));
  const given = textsOf(fields, answers);
  const due: Dues = new Map(fields.map((f) => [f.name, { isReached: f.answer.accepts.length > 0, cutoff: f.cutoff }]));
  const inUse = Object.fromEntries(Object.entries(answers).filter(([name]) => given.get(name)));
  const asked = new Map(fields.map((field) => [field.name, isRight(field, given.get(field.name) ?? "")]));
  const own = key.method && new FollowThrough(key.method, inUse, asked);
  const marking = (dues: Dues) => {
    const marks = marksOf(fields, given, dues, own?.accepts ?? new Map());
    return { marks, percent: percentOf(fields, marks, dues) };
  };
  const byKey = marking(due);
  const byOwn = own && marking(new Map([...due, ...own.due]));
  return byOwn && isCareful(byOwn.marks) && byOwn.percent > byKey.percent ? byOwn : byKey;
}

/** The answers that count. */
function marksOf(fields: KeyField[], texts: Map<string, string>, dues: Dues, follows: Map<string, Wanted[]>) {
  const asksForPruning = fields.some(isSwitch);
  return fields.flatMap((field, order): Mark[] => {
    const [given, due] = [texts.get(field.name) ?? "", dues.get(field.name) as Due];
    const byKey = isRight(field, given);
    let [counts, right] = [Boolean(given) && !(asksForPruning && follows.has(field.name)), false];
    if (isSwitch(field)) {
      counts = due.isReached && (due.cutoff !== null || given === PRUNED);
      right = due.cutoff !== null && given === PRUNED;
    } else if (due.isReached) {
      counts = true;
      right = byKey || (follows.get(field.name) ?? []).some((wanted) => matches(given, wanted));
    }
    return counts ? [{ order, field, due, given, right, carried: right && !byKey }] : [];
  });
}

/** Whether there are numbers, and few are wrong. */
function isCareful(marks: Mark[]) {
  const numbers = marks.filter(({ field }) => ["value", "alpha", "beta"].includes(field.part));
  const wrong = numbers.filter(({ right }) => !right).length;
  return wrong < numbers.length && wrong <= Math.max(1, SLIPS * numbers.length);
}

function percentOf(fields: KeyField[], marks: Mark[], dues: Dues) {
  let [earned, possible] = [0, 0];
  for (const [task, weight] of new Map(fields.map((field) => [field.task, field.weight]))) {
    const ofTask = fields.filter((field) => field.task === task);
    const share = shareOf(ofTask, marks, dues);
    if (share === null) continue;
    earned += weight * share;
    possible += weight;
  }
  return marks.every(({ right }) => right) ? 100 : Math.min(99, Math.floor((100 * earned) / possible + 0.5 + 1e-9));
}

/** How much of one task's fields is earned, from 0 to 1; or null if there was nothing to do. */
function shareOf(fields: KeyField[], marks: Mark[], dues: Dues) {
  const wrong = marks.filter(({ field, right }) => field.task === fields[0].task && !right);
  const reached = fields.map(({ name }) => dues.get(name) as Due).filter(({ isReached }) => isReached);
  if (!isSwitch(fields[0])) return Math.max(0, 1 - wrong.length / Math.max(1, reached.length));
  const cuts = reached.flatMap(({ cutoff }) => cutoff ?? []);
  if (!cuts.length && !isCareful(marks)) return wrong.length ? 0 : null;
  const [cutoffs, others] = [Math.max(1, new Set(cuts).size), Math.max(1, reached.length - cuts.length)];
  const falseCut = Math.max(FALSE_CUT / cutoffs, 1 / others);
  let lost = 0;
  for (const { due } of wrong) {
    const switches = cuts.filter((cutoff) => cutoff === due.cutoff).length;
    lost += due.cutoff === null ? falseCut : 1 / (cutoffs * switches);
  }
  return Math.max(0, 1 - lost);
}

/** Blanks come last. */
function compare(a: Mark, b: Mark) {
  return Number(!a.given) - Number(!b.given) || a.order - b.order;
}

function firstMistake(marks: Mark[]): Mark | undefined {
  return marks.filter((mark) => !mark.right).sort(compare)[0];
}
