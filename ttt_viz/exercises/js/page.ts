/** A page of practice, which marks its own answers. */

import { embed } from "../../view/player/js/embed";
import { unpack } from "../../view/player/js/payload";
import { SearchRecord } from "../../view/player/js/record";
import { Reader } from "./answers";
import { CountsSheet } from "./counts-sheet";
import { Exam } from "./exam";
import { markCounts, markTree } from "./marking";
import { Predict } from "./predict";
import { Series } from "./series";
import { TreeSheet } from "./tree-sheet";
import type { Desk, Settings } from "./types";

export async function start(host: Element, settings: Settings) {
  const [{ exercises }, reader] = [settings, new Reader(settings)];
  const records = await Promise.all(
    exercises.map(async (each) =>
      each.mode === "predict" ? new SearchRecord(await unpack(each.replay.payloads[0])) : null,
    ),
  );
  const make = (index: number, desk: Desk) => {
    const data = exercises[index];
    if (data.mode === "predict") return new Predict(data, records[index] as SearchRecord, reader, desk);
    if (data.mode === "selection") {
      const sheet = new CountsSheet(data, desk.work.answers);
      return new Exam(data, sheet, () => markCounts(data, sheet, reader), desk);
    }
    const sheet = new TreeSheet(data, desk.work.answers);
    return new Exam(data, sheet, () => markTree(data, sheet, reader), desk);
  };
  host.append(new Series({ ...settings, make }).element);
  embed();
}
