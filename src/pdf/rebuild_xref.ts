import { latin1Text } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { getName, getRaw } from "./entries.ts";
import { readObjectStream } from "./object_stream.ts";
import { PDFContext, PDFDict, type PDFObject, PDFRawStream, PDFRef } from "./objects.ts";
import { ParseBudget } from "./parse_budget.ts";
import { Parser } from "./parser.ts";
import { MAX_OBJECTS, tooManyObjects, type Xref, type XrefEntry } from "./read_xref.ts";
import { Damage } from "./scanner.ts";
import type { Decrypt } from "./stored_objects.ts";

const LANDMARK = /(?<!\d)(\d{1,7})[\0\t\n\f\r ]{1,8}(\d{1,5})[\0\t\n\f\r ]{0,8}obj|trailer(?=\s{0,8}<<)/g;
const MAX_UNREADABLE = 10_000;

/** Finds the objects by scanning, as readers do when the cross-references are damaged. The last of a number stands. */
export function rebuildXref(bytes: Uint8Array, origin: number, decrypt?: Decrypt): Xref {
  const context = PDFContext.create();
  const budget = new ParseBudget(bytes.length);
  const entries = new Map<number, XrefEntry>();
  const trailers: PDFDict[] = [];
  /** The objects that could be the catalog. A trailer left over from another file may name anything. */
  const roots = new Set<number>();
  let catalog: PDFRef | undefined;
  let kind: Xref["kind"] = "table";
  let inflatable: number = LIMITS.inflatedBytes;
  let [attempts, unreadable] = [0, 0];

  function attempt<T>(read: () => T): T | undefined {
    if (++attempts > MAX_OBJECTS) throw tooManyObjects();
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Failure) || budget.spent) throw error;
      if (++unreadable > MAX_UNREADABLE) throw new Damage("too much of it is unreadable to repair");
    }
  }

  function enter(number: number, entry: NonNullable<XrefEntry>, object: PDFObject | undefined): void {
    if (number <= MAX_OBJECTS) entries.set(number, entry);
    if (getRaw(object, "Pages")) roots.add(number);
    else roots.delete(number);
    if (getName(object, "Type") === "Catalog") catalog = PDFRef.of(number, "offset" in entry ? entry.generation : 0);
  }

  function enterContained(container: number, stream: PDFRawStream): void {
    const { data, offsets } = readObjectStream(stream, Math.max(1, inflatable), budget);
    inflatable -= data.length;
    kind = "stream";
    const places = [...offsets];
    places.forEach(([number, offset], index) => {
      const parser = new Parser(data.subarray(0, places[index + 1]?.[1]), offset, context, budget);
      enter(number, { container, index }, attempt(() => parser.object()));
    });
  }

  const text = latin1Text(bytes);
  const landmark = new RegExp(LANDMARK);
  const lastStreamEnd = text.lastIndexOf("endstream");
  for (let found = landmark.exec(text), next; found; found = next) {
    const start = landmark.lastIndex;
    next = landmark.exec(text);
    // Parsing stops at the next landmark, which keeps the scan linear whatever is left open.
    const parser = new Parser(bytes.subarray(0, next?.index), start, context, budget);
    let object = attempt(() => parser.object());
    if (found[1] === undefined) {
      if (object instanceof PDFDict) trailers.push(object);
      continue;
    }
    if (object instanceof PDFDict && parser.take("stream") && parser.position <= lastStreamEnd) {
      // What looks like an object inside a stream, such as an attached PDF, is not one.
      const whole = new Parser(bytes, start, context, budget);
      object = attempt(() => whole.body());
      landmark.lastIndex = whole.position;
      next = landmark.exec(text);
    }
    const number = Number(found[1]);
    enter(number, { offset: found.index, generation: Number(found[2]) }, object);
    if (!(object instanceof PDFRawStream)) continue;
    const stream = object;
    if (getName(stream, "Type") === "XRef") trailers.push(stream.dict);
    if (getName(stream, "Type") === "ObjStm") {
      const ref = PDFRef.of(number, Number(found[2]));
      attempt(() => enterContained(number, (decrypt?.(ref, stream) ?? stream) as PDFRawStream));
    }
  }

  const rooted = trailers.reverse().filter((trailer) => {
    const root = getRaw(trailer, "Root");
    return getRaw(trailer, "Encrypt") || root instanceof PDFRef && roots.has(root.objectNumber);
  });
  return { entries, trailers: [...rooted, context.obj({ Root: catalog })], kind, origin };
}
