// The files that a PDF holds.
import { sha256 } from "../../../base/bytes.ts";
import { Failure, quote } from "../../../base/failure.ts";
import { LIMITS, mebibytes } from "../../../base/limits.ts";
import type { OutputFile } from "../../../executor/tool.ts";
import { safeFileName } from "../../../export/file_name.ts";
import { objectsOf } from "../opening.ts";
import { type ExportJob, numbered, stemOf } from "./job.ts";

/** All files are held in memory until the last is made, so that a failure writes none. */
function sizeGuard(): (bytes: Uint8Array) => void {
  let total = 0;
  return ({ length }) => {
    if ((total += length) <= LIMITS.exportBytes) return;
    throw new Failure(
      `the files would take more than the limit of ${mebibytes(LIMITS.exportBytes)}`,
      "export fewer pages at a time",
    );
  };
}

/** A picture that is drawn several times is one file. */
export async function imageFiles(job: ExportJob): Promise<OutputFile[]> {
  const { reader, context, indexes } = job, count = sizeGuard();
  const files = new Map<string, OutputFile & { about: { pages: number[] } }>();
  for (const [done, index] of indexes.entries()) {
    await context.checkpoint(done, indexes.length);
    const images = await reader.images(index);
    for (const [i, { bytes, extension, ...size }] of images.entries()) {
      if (!bytes?.length) {
        context.warn(`image ${i + 1} on page ${index + 1} is damaged or too large, and was left out`);
        continue;
      }
      const key = await sha256(bytes), pages = files.get(key)?.about.pages;
      if (pages && pages.at(-1) !== index + 1) pages.push(index + 1);
      if (pages) continue;
      count(bytes);
      const name = `${stemOf(job)}-page-${numbered(index, reader.pageCount)}-image-${
        numbered(i, images.length)
      }.${extension}`;
      files.set(key, { name, bytes, about: { pages: [index + 1], ...size } });
    }
  }
  return [...files.values()];
}

export async function attachmentFiles({ reader, context }: ExportJob): Promise<OutputFile[]> {
  const [{ file, pages }, { listAttachments }, { decodeStream }] = await Promise.all([
    objectsOf(reader),
    import("../../../pdf/facts/mod.ts"),
    import("../../../pdf/mod.ts"),
  ]);
  const count = sizeGuard();
  const contentOf = (name: string, stream: Parameters<typeof decodeStream>[0]): Uint8Array | undefined => {
    try {
      return decodeStream(stream);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      context.warn(`the attachment ${quote(name)} was left out: ${error.message}`);
    }
  };
  return listAttachments(file, pages).flatMap(({ name, stream, description }, i) => {
    const bytes = contentOf(name, stream);
    if (!bytes) return [];
    count(bytes);
    return {
      name: safeFileName(name, `attachment-${i + 1}`),
      bytes,
      about: { name, description },
      neverReplaces: true,
    };
  });
}
