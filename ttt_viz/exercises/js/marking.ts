/** Mark a sheet against Python's key, as grading.py and mcts.py do. */

import type { Reader } from "./answers";
import type { CountsSheet } from "./counts-sheet";
import type { TreeSheet } from "./tree-sheet";
import { nameOf } from "./tree-sheet";
import type { ExamData, Item, Mark, Marking, SelectionData } from "./types";

export type Marked = Mark & { order: number; item: Item; given: string };

export function markCounts({ key, path, unselected }: SelectionData, sheet: CountsSheet, reader: Reader): Marking {
  const { leaf } = sheet;
  const selected = {
    name: "selected 0",
    answer: leaf === null ? unselected : key[leaf].selected,
    given: String(leaf ?? ""),
    right: leaf === path.at(-2),
    complaint: "",
  };
  const counts = key.flatMap(({ counts: answer }, node) => {
    const name = `counts ${node}`;
    const given = sheet.counts(node);
    const right = reader.readCounts(given) === reader.readCounts(answer[1]);
    const complaint = reader.complaintOfCounts(given);
    return path.includes(node) || (given && !right) ? [{ name, answer, given, right, complaint }] : [];
  });
  const marks = [selected, ...counts];
  const wrong = marks.filter(({ right }) => !right);
  const first = wrong.find(({ given }) => given) ?? wrong.at(0);
  if (!first) return { marks, mistake: "", step: 0 };
  const [about, , why, step] = first.answer;
  const said = first.given ? first.complaint : reader.settings.unanswered.replace("{about}", () => about);
  return { marks, first, mistake: `${said} ${why}`.trim(), step };
}

export function markTree(exam: ExamData, sheet: TreeSheet, reader: Reader): Marking {
  const marks = marked(exam.key, sheet, reader);
  const first = firstMistake(marks);
  if (!first) return { marks, mistake: "", step: 0 };
  const other = exam.otherKey ? firstMistake(marked(exam.otherKey, sheet, reader)) : first;
  const rule = !other ? exam.rightByOtherRule : compare(other, first) > 0 ? exam.rightSoFarByOtherRule : "";
  const mistake = [rule, remark(first, reader), first.item.why].filter(Boolean).join(" ");
  return { marks, first, mistake, step: first.item.step };
}

function marked(key: Item[], sheet: TreeSheet, reader: Reader): Marked[] {
  return key.flatMap((item, order) => {
    const given = sheet.answer(item);
    const reached = item.accepts.length > 0;
    const counts =
      item.part === "edge"
        ? reached && !sheet.isBelowMark(item.vertex) && [given, item.shown].includes("pruned")
        : reached || given;
    return counts ? [{ name: nameOf(item), order, item, given, right: reader.isRight(item, given) }] : [];
  });
}

/** Blanks come last. */
function compare(a: Marked, b: Marked) {
  return Number(!a.given) - Number(!b.given) || a.order - b.order;
}

function firstMistake(marks: Marked[]): Marked | undefined {
  return marks.filter((mark) => !mark.right).sort(compare)[0];
}

function remark({ item, given }: Marked, reader: Reader) {
  if (!given) return reader.settings.unanswered.replace("{about}", () => item.about);
  const typed = item.part !== "edge" && item.part !== "move";
  return (typed && reader.complaint(item, given)) || reader.remark(item, given);
}
