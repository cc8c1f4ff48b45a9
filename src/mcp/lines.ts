import { concatBytes } from "../base/bytes.ts";

export const TOO_LONG = Symbol("a line past the limit");

/** Splits a byte stream at line feeds. A line past `limit` is reported once, as soon as it is known, and not kept. */
export async function* lines(
  chunks: AsyncIterable<Uint8Array>,
  limit: number,
): AsyncGenerator<Uint8Array | typeof TOO_LONG> {
  let parts: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length;) {
      const feed = chunk.indexOf(0x0a, start);
      const end = feed < 0 ? chunk.length : feed;
      const wasWithinLimit = length <= limit;
      length += end - start;
      if (length <= limit) parts.push(chunk.subarray(start, end));
      else if (wasWithinLimit) {
        parts = [];
        yield TOO_LONG;
      }
      if (feed >= 0) {
        if (length <= limit) yield concatBytes(parts);
        [parts, length] = [[], 0];
      }
      start = end + 1;
    }
  }
  if (parts.length) yield concatBytes(parts);
}
