/** For test_marking.py: reads [key, sheets] pairs, and prints the grade that a page gives each sheet. */

import { readFileSync } from "node:fs";
import { gradeAnswers, pointsEarned } from "../../ttt_viz/exercises/js/marker";

const grades = JSON.parse(readFileSync(0, "utf-8")).map(([key, sheets]) =>
  sheets.map((answers) => {
    const { marks, percent, mistake, step } = gradeAnswers(key, answers);
    const verdicts = marks.map(({ field, right, carried }) => [field.about, right, carried]);
    return [verdicts, percent, pointsEarned(percent, 7.5), mistake, step];
  }),
);
console.log(JSON.stringify(grades));
