import { decodeStream } from "./decode_stream.ts";
import { getNumber } from "./entries.ts";
import type { PDFRawStream } from "./objects.ts";
import type { ParseBudget } from "./parse_budget.ts";
import { Damage, Scanner } from "./scanner.ts";

export interface ObjectStream {
  data: Uint8Array;
  /** Object number to its place in `data`, in the stream's order. */
  offsets: Map<number, number>;
}

/** ISO 32000-2, 7.5.7. */
export function readObjectStream(stream: PDFRawStream, limit: number, budget: ParseBudget): ObjectStream {
  const data = decodeStream(stream, limit);
  const first = getNumber(stream, "First") ?? 0;
  const scanner = new Scanner(data);
  const offsets = new Map<number, number>();
  const count = Math.max(0, Math.min(getNumber(stream, "N") ?? 0, 1 << 23));
  budget.spend(count);
  for (let left = count; left > 0; left--) {
    const number = scanner.integer();
    const offset = scanner.integer();
    if (number === undefined || offset === undefined) throw new Damage("the index of an object stream is cut short");
    offsets.set(number, first + offset);
  }
  return { data, offsets };
}
