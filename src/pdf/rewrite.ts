import { concatBytes, latin1Bytes } from "../base/bytes.ts";
import { getName, getRaw } from "./entries.ts";
import { type PDFObject, PDFRawStream, PDFRef } from "./objects.ts";
import type { PdfFile } from "./pdf_file.ts";
import { refuseEncrypted, SectionWriter } from "./section_writer.ts";
import { serialize } from "./serialize.ts";

const OBJECTS_PER_STREAM = 200;

/** A new file with only what the catalog and /Info lead to, renumbered: no earlier revision and no orphan survives. */
export function rewrite(file: PdfFile): Uint8Array<ArrayBuffer> {
  refuseEncrypted(file);
  const { version } = file;
  // Object streams only where the original had them, since PDF/A-1 forbids them.
  const kind = version < "1.5" ? "table" : file.xref.kind;
  const writer = new SectionWriter(file, 0);
  writer.write(latin1Bytes(`%PDF-${version}\n%\xe2\xe3\xcf\xd3\n`));
  writer.entries.set(0, null);

  const numbers = new Map<PDFObject, number>();
  function renumber(value: PDFObject | undefined): PDFRef | undefined {
    const object = file.resolve(value);
    if (!object) return undefined;
    if (!numbers.has(object)) numbers.set(object, numbers.size + 1);
    return PDFRef.of(numbers.get(object)!);
  }
  const writeRef = (ref: PDFRef): string => String(renumber(ref) ?? "null");
  const trailer = { Root: renumber(file.catalog), Info: renumber(getRaw(file.trailer, "Info")) };

  const packed: [number, string][] = [];
  // Writing an object numbers those that it refers to, so the map grows ahead of this loop.
  for (const [object, number] of numbers) {
    // A signature's bytes are found by their place in the file, so it is never packed.
    const alone = kind === "table" || object instanceof PDFRawStream || getName(object, "Type") === "Sig";
    if (alone) writer.object(PDFRef.of(number), object, writeRef);
    else packed.push([number, serialize(object, writeRef)]);
  }
  let size = numbers.size + 1;
  for (let first = 0; first < packed.length; first += OBJECTS_PER_STREAM) {
    writeObjectStream(file, writer, size++, packed.slice(first, first + OBJECTS_PER_STREAM));
  }
  writer.finish(kind, size, trailer);
  return concatBytes(writer.parts);
}

function writeObjectStream(file: PdfFile, writer: SectionWriter, container: number, objects: [number, string][]): void {
  let places = "";
  let bodies = "";
  objects.forEach(([number, body], index) => {
    writer.entries.set(number, { container, index });
    places += `${number} ${bodies.length} `;
    bodies += `${body}\n`;
  });
  const entries = { Type: "ObjStm", N: objects.length, First: places.length };
  writer.object(PDFRef.of(container), file.makeStream(entries, latin1Bytes(places + bodies)));
}
