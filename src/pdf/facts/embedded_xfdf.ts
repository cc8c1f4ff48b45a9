import { Buffer } from "node:buffer";
import { canDecode, decodeStream } from "../decode_stream.ts";
import type { Page } from "../pages.ts";
import type { PdfFile } from "../pdf_file.ts";
import { listAttachments } from "./attachments.ts";

/** The xfdf element that stands in some bytes, whatever is around it. */
function xfdfIn({ buffer, byteOffset, length }: Uint8Array): Uint8Array | undefined {
  const bytes = Buffer.from(buffer, byteOffset, length), closing = "</xfdf>";
  const start = bytes.lastIndexOf("<xfdf"), end = start < 0 ? -1 : bytes.indexOf(closing, start);
  return end < 0 ? undefined : bytes.subarray(start, end + closing.length);
}

/** From the attachments, or else from anywhere in the file, since no standard says where XFDF goes. */
export function embeddedXfdf(file: PdfFile, pages: readonly Page[]): Uint8Array[] {
  const attached = listAttachments(file, pages)
    .filter(({ name, type, stream }) => /xfdf|xml/i.test(`${name} ${type}`) && canDecode(stream))
    .flatMap(({ stream }) => xfdfIn(decodeStream(stream)) ?? []);
  return attached.length > 0 ? attached : [xfdfIn(file.bytes) ?? []].flat();
}
