/** Answers as the text that is handed in, and the variant of an ID. submission.py does the same. */

import type { Answers } from "./types";

const WORDS = "TTTVIZ ANSWERS"; // Apart from BEGIN and END, or this page would itself pass for a submission.

export function crc32(text: string) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

export function tidyId(typed: string) {
  return typed.normalize("NFKC").toLowerCase().replace(/\s/g, "").normalize("NFKC");
}

/** Counted from 1. */
export function variantOf(id: string, homework: string, variants: number) {
  return (crc32(`${crc32(id)} ${homework}`) % variants) + 1;
}

export function asText(
  format: number,
  submission: { homework: string; id: string; variant: number; saved: string; answers: Answers[] },
) {
  const bytes = new TextEncoder().encode(JSON.stringify(submission));
  const body = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const first = `BEGIN ${WORDS} ${format} ${crc32(body).toString(16).padStart(8, "0")}`;
  return [first, ...(body.match(/.{1,60}/g) ?? []), `END ${WORDS}`, ""].join("\n");
}
