import { toHex } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import { getList, getName } from "./entries.ts";
import { FileWriter, type WriterOptions } from "./file_writer.ts";
import { type PDFObject, PDFRawStream, PDFRef } from "./objects.ts";
import type { PdfFile } from "./pdf_file.ts";
import { cipher, crypt, encryptLate, type Security } from "./security/security.ts";
import { serialize, streamEntries, type WriteRef } from "./serialize.ts";
import { stringBytes } from "./text_strings.ts";

/** A writer for the objects of an open file, which keeps its permanent identifier. */
export function writerFor(file: PdfFile, security: Security | undefined, options: WriterOptions): FileWriter {
  if (file.locked) throw new Failure("the PDF is encrypted", "open it with its password first");
  const id = security?.id ?? stringBytes(getList(file.trailer, "ID")[0]);
  const seal: WriterOptions["seal"] = security &&
    ((number, data) => cipher(security, "encrypt", security.methods.streams, PDFRef.of(number))(data));
  return new FileWriter({ ...options, id: id && toHex(id), seal });
}

/** Writes an object on its own, outside any object stream. */
export function writeObject(
  writer: FileWriter,
  ref: PDFRef,
  plain: PDFObject,
  security: Security | undefined,
  writeRef?: WriteRef,
): void {
  const { objectNumber, generationNumber } = ref;
  if (plain instanceof PDFRawStream) {
    const isSealed = security && getName(plain, "Type") !== "XRef";
    const [stream, data] = isSealed ? encryptLate(security, ref, plain) : [plain, plain.contents];
    writer.stream(objectNumber, streamEntries(stream, writeRef), data, generationNumber);
  } else {
    const object = security ? crypt(security, "encrypt", ref, plain) : plain;
    writer.object(objectNumber, serialize(object, writeRef), generationNumber);
  }
}
