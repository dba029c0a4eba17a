/** A page of practice, which marks its own answers. */

import { embed } from "../../view/player/js/embed";
import { unpack } from "../../view/player/js/payload";
import { SearchRecord } from "../../view/player/js/record";
import { Exam } from "./exam";
import { Lecture } from "./lecture";
import { gradeAnswers } from "./marker";
import { Predict } from "./predict";
import { Series } from "./series";
import type { Answers, Desk, Settings } from "./types";

export async function start(host: Element, settings: Settings) {
  const { exercises } = settings;
  const records = await Promise.all(
    exercises.map(async (each) =>
      each.mode === "predict" ? new SearchRecord(await unpack(each.replay.payloads[0])) : null,
    ),
  );
  const lecture = new Lecture(exercises);
  const make = (index: number, desk: Desk) => {
    const data = exercises[index];
    return data.mode === "predict"
      ? new Predict(data, records[index] as SearchRecord, desk, lecture)
      : new Exam(data, desk);
  };
  const grade = (index: number, answers: Answers) => gradeAnswers(exercises[index].key, answers);
  const series = new Series({ ...settings, make, grade, shown: (index, exercise) => lecture.shown(index, exercise) });
  host.append(series.element);
  lecture.lead(series);
  embed(lecture);
}
