/** Open what payload.py packed. */

import type { Column, Head } from "./types";

const ARRAYS = [Uint8Array, Uint16Array, Uint32Array, Float64Array]; // For 1, 2, 4 and 8 bytes an entry.

export function inflate(base64: string) {
  const binary = atob(base64);
  const deflated = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) deflated[i] = binary.charCodeAt(i);
  return new Response(new Response(deflated).body?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

export async function unpack(base64: string): Promise<{ head: Head; columns: Record<string, Column> }> {
  const buffer = await inflate(base64);
  let offset = 4 + new DataView(buffer).getUint32(0, true);
  const head: Head = JSON.parse(new TextDecoder().decode(buffer.slice(4, offset)));
  const columns: Record<string, Column> = {};
  for (const [name, bytes, length] of head.columns) {
    const slice = buffer.slice(offset, offset + bytes * length);
    columns[name] = new ARRAYS[Math.log2(bytes)](slice);
    offset += slice.byteLength;
  }
  return { head, columns };
}
