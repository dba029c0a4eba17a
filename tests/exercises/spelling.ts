/** For test_spelling.py: reads [text, syntax, wanted] cases and values to round, and prints what the pages make of them. */

import { readFileSync } from "node:fs";
import { matches, rounded } from "../../ttt_viz/exercises/js/accepted";
import { complaint, numbersIn } from "../../ttt_viz/exercises/js/spelling";

const { cases, values } = JSON.parse(readFileSync(0, "utf-8"));
const verdicts = cases.map(([text, syntax, wanted]) => [
  complaint(text, syntax),
  numbersIn(text, syntax)?.map(String) ?? null,
  wanted.map((answer) => matches(text, answer)),
]);
console.log(JSON.stringify({ verdicts, tolerances: values.map((value) => rounded(Number(value)).tolerance) }));
