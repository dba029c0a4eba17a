/** Read payloads from standard input. Write each one's caption, counts and looks at every step to standard output. */

import { readFileSync } from "node:fs";
import { caption, tally } from "../../../ttt_viz/view/player/js/caption";
import { lookOf } from "../../../ttt_viz/view/player/js/looks";
import { unpack } from "../../../ttt_viz/view/player/js/payload";
import { SearchRecord } from "../../../ttt_viz/view/player/js/record";
import { Snapshot } from "../../../ttt_viz/view/player/js/snapshot";

async function everyStep(payload: string) {
  const record = new SearchRecord(await unpack(payload));
  return Array.from({ length: record.length }, (_, at) => {
    const snapshot = new Snapshot(record, at);
    const [{ vertices }] = record.head.trees[record.roots.indexOf(snapshot.path[0])];
    const { heading, text } = caption(snapshot);
    const looks = vertices.map((vertex) => lookOf(snapshot, vertex, vertices[vertex.parent ?? 0].node !== null));
    return [`${heading} ${text}`.trim(), tally(snapshot), looks];
  });
}

console.log(JSON.stringify(await Promise.all(JSON.parse(readFileSync(0, "utf-8")).map(everyStep))));
