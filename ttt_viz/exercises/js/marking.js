/** Mark a sheet against Python's key, as grading.py does. */

/** @import { Reader } from "./answers.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { ExamData, Item, Marked } from "./types.js" */

/**
 * The marks, and the first mistake with its explanation.
 * @param {ExamData} exam
 * @param {Sheet} sheet
 * @param {Reader} reader
 */
export function markSheet(exam, sheet, reader) {
  const marks = marked(exam.key, sheet, reader);
  const first = firstMistake(marks);
  if (!first) return { marks, first, mistake: "" };
  const other = exam.otherKey ? firstMistake(marked(exam.otherKey, sheet, reader)) : first;
  const rule = !other ? exam.rightByOtherRule : compare(other, first) > 0 ? exam.rightSoFarByOtherRule : "";
  return { marks, first, mistake: [rule, remark(first, reader), first.item.why].filter(Boolean).join(" ") };
}

/**
 * @param {Item[]} key
 * @param {Sheet} sheet
 * @param {Reader} reader
 * @returns {Marked[]}
 */
function marked(key, sheet, reader) {
  return key.flatMap((item, order) => {
    const given = sheet.answer(item);
    const reached = item.accepts.length > 0;
    const counts =
      item.part === "edge"
        ? reached && !sheet.isBelowMark(item.vertex) && [given, item.shown].includes("pruned")
        : reached || given;
    return counts ? [{ order, item, given, right: reader.isRight(item, given) }] : [];
  });
}

/**
 * Blanks come last.
 * @param {Marked} a
 * @param {Marked} b
 */
function compare(a, b) {
  return Number(!a.given) - Number(!b.given) || a.order - b.order;
}

/**
 * @param {Marked[]} marks
 * @returns {Marked | undefined}
 */
function firstMistake(marks) {
  return marks.filter((mark) => !mark.right).sort(compare)[0];
}

/**
 * @param {Marked} mark
 * @param {Reader} reader
 */
function remark({ item, given }, reader) {
  if (!given) return reader.settings.unanswered.replace("{about}", () => item.about);
  const typed = item.part !== "edge" && item.part !== "move";
  return (typed && reader.complaint(item, given)) || reader.remark(item, given);
}
