import { createHash } from "node:crypto";
import { latin1Bytes } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import { getList } from "./entries.ts";
import { type LiteralDict, type PDFObject, PDFRef } from "./objects.ts";
import type { PdfFile } from "./pdf_file.ts";
import type { Xref, XrefEntry } from "./read_xref.ts";
import { serialize, serializeIndirect } from "./serialize.ts";
import { byteString, stringBytes } from "./text_strings.ts";

/** Writes objects, then the cross-references and trailer that end them: a whole file, or one revision. */
export class SectionWriter {
  readonly parts: Uint8Array[] = [];
  /** Offsets are as written. */
  readonly entries = new Map<number, XrefEntry>();
  private readonly digest = createHash("sha256");

  constructor(private readonly file: PdfFile, public offset: number) {}

  write(bytes: Uint8Array): void {
    this.parts.push(bytes);
    this.digest.update(bytes);
    this.offset += bytes.length;
  }

  object(ref: PDFRef, object: PDFObject, writeRef?: (ref: PDFRef) => string): void {
    this.entries.set(ref.objectNumber, { offset: this.offset, generation: ref.generationNumber });
    for (const part of serializeIndirect(ref, object, writeRef)) this.write(part);
  }

  /** `size` is the first unused object number. */
  finish(kind: Xref["kind"], size: number, trailer: LiteralDict): void {
    const start = this.offset;
    // 14.4: the first identifier is permanent, the second tells this version from others.
    const fresh = this.digest.copy().digest().subarray(0, 16);
    const ID = [stringBytes(getList(this.file.trailer, "ID")[0]) ?? fresh, fresh].map(byteString);
    if (kind === "table") this.table({ Size: size, ...trailer, ID });
    else this.stream(size, { Size: size + 1, ...trailer, ID });
    this.write(latin1Bytes(`startxref\n${start}\n%%EOF\n`));
  }

  /** Runs of consecutive object numbers. */
  private runs(): number[][] {
    const runs: number[][] = [];
    for (const number of Uint32Array.from(this.entries.keys()).sort()) {
      if (runs.at(-1)?.at(-1) === number - 1) runs.at(-1)!.push(number);
      else runs.push([number]);
    }
    return runs;
  }

  private fields(number: number): [type: number, second: number, third: number] {
    const entry = this.entries.get(number);
    if (!entry) return [0, 0, 0xffff];
    return "offset" in entry ? [1, entry.offset, entry.generation] : [2, entry.container, entry.index];
  }

  private table(trailer: LiteralDict): void {
    const row = (number: number): string => {
      const [type, offset, generation] = this.fields(number);
      return `${String(offset).padStart(10, "0")} ${String(generation).padStart(5, "0")} ${type ? "n" : "f"} \n`;
    };
    const rows = this.runs().map((run) => `${run[0]} ${run.length}\n${run.map(row).join("")}`).join("");
    this.write(latin1Bytes(`xref\n${rows}trailer\n${serialize(this.file.makeDict(trailer))}\n`));
  }

  private stream(own: number, trailer: LiteralDict): void {
    this.entries.set(own, { offset: this.offset, generation: 0 });
    const runs = this.runs();
    const rows = new DataView(new ArrayBuffer(this.entries.size * 7));
    runs.flat().forEach((number, row) => {
      const [type, second, third] = this.fields(number);
      rows.setUint8(row * 7, type);
      rows.setUint32(row * 7 + 1, second);
      rows.setUint16(row * 7 + 5, third);
    });
    const entries = { Type: "XRef", ...trailer, W: [1, 4, 2], Index: runs.flatMap((run) => [run[0], run.length]) };
    this.object(PDFRef.of(own), this.file.makeStream(entries, new Uint8Array(rows.buffer)));
  }
}

export function refuseEncrypted(file: PdfFile): void {
  if (file.encrypted) throw new Failure("the PDF is encrypted", "decrypt it first");
}
