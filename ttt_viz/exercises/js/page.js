/** A page of practice, which marks its own answers. */

import { embed } from "../../view/player/js/embed.js";
import { unpack } from "../../view/player/js/payload.js";
import { SearchRecord } from "../../view/player/js/record.js";
import { Reader } from "./answers.js";
import { CountsSheet } from "./counts-sheet.js";
import { Exam } from "./exam.js";
import { markCounts, markTree } from "./marking.js";
import { Predict } from "./predict.js";
import { Series } from "./series.js";
import { TreeSheet } from "./tree-sheet.js";

/** @import { Desk, Settings } from "./types.js" */

/**
 * @param {Element} host
 * @param {Settings} settings
 */
export async function start(host, settings) {
  const [{ exercises }, reader] = [settings, new Reader(settings)];
  const records = await Promise.all(
    exercises.map(async (each) =>
      each.mode === "predict" ? new SearchRecord(await unpack(each.replay.payloads[0])) : null,
    ),
  );
  /**
   * @param {number} index
   * @param {Desk} desk
   */
  const make = (index, desk) => {
    const data = exercises[index];
    if (data.mode === "predict") return new Predict(data, /** @type {SearchRecord} */ (records[index]), reader, desk);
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
