// A page's /UserUnit scales all its lengths (ISO 32000-2, table 31). PDFium neither applies it nor tells it.
import { Buffer } from "node:buffer";
import { latin1Text } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import { inflate } from "../base/zlib.ts";
import type { PdfInput } from "./document.ts";

const KEY = "/UserUnit";

function* placesOf(bytes: Buffer, text: string): Generator<number> {
  for (let at = -1; (at = bytes.indexOf(text, at + 1, "latin1")) >= 0;) yield at;
}

function bufferOf({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}

function setsUnit(bytes: Buffer): boolean {
  return placesOf(bytes, KEY).some((at) =>
    !/^\s*1(\.0*)?\s*[/>]/.test(latin1Text(bytes.subarray(at + KEY.length, at + 40)))
  );
}

function* objectStreams(file: Buffer): Generator<Buffer> {
  let end = 0;
  for (const at of placesOf(file, "/ObjStm")) {
    const keyword = at < end ? -1 : file.indexOf("stream", at, "latin1");
    if (keyword < 0) continue;
    const start = keyword + /^stream *\r?\n?/.exec(latin1Text(file.subarray(keyword, keyword + 16)))![0].length;
    end = file.indexOf("endstream", start, "latin1");
    if (end < 0) return;
    try {
      yield bufferOf(inflate(file.subarray(start, end)));
    } catch (error) {
      // It is not compressed, and so has been searched already.
      if (!(error instanceof Failure)) throw error;
    }
  }
}

/**
 * Points to a unit, for each page; none for a file that sets no unit, as nearly all do. Only the others are parsed,
 * since that loads a library which reading has no other use for.
 */
export async function userUnitsOf(input: PdfInput, encrypted: boolean): Promise<number[]> {
  const file = bufferOf(input.bytes);
  const maySet = setsUnit(file) || (encrypted ? file.includes("/ObjStm") : objectStreams(file).some(setsUnit));
  if (!maySet) return [];
  const { listPages, openPdf, unlock } = await import("../pdf/mod.ts");
  return listPages(unlock(openPdf(file), input)).map(({ userUnit }) => userUnit);
}
