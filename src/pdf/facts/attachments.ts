import { get, getDict, getList, getName, getNumber, getStream, getText, textOf } from "../entries.ts";
import type { PDFObject, PDFRawStream } from "../objects.ts";
import type { Page } from "../pages.ts";
import type { PdfFile } from "../pdf_file.ts";
import { nameTree } from "./name_tree.ts";

export interface Attachment {
  name: string;
  description?: string;
  type?: string;
  /** In bytes, where the file states it. */
  size?: number;
  stream: PDFRawStream;
}

/** The name in a file specification, which is a string or a dictionary (ISO 32000-2, 7.11). */
export function fileNameOf(specification: PDFObject | undefined): string | undefined {
  return textOf(specification) ?? getText(specification, "UF") ?? getText(specification, "F");
}

/** The files embedded in the document, associated with it, or pinned to a page. */
export function listAttachments(file: PdfFile, pages: readonly Page[]): Attachment[] {
  const pinned = pages.flatMap(({ dict }) => getList(dict, "Annots")).map((annotation) => get(annotation, "FS"));
  const specifications = new Set([
    ...nameTree(file, "EmbeddedFiles").values(),
    ...getList(file.catalog, "AF"),
    ...pinned,
  ]);
  return [...specifications].flatMap((specification) => {
    const embedded = getDict(specification, "EF"), stream = getStream(embedded, "F") ?? getStream(embedded, "UF");
    if (!stream) return [];
    return {
      name: fileNameOf(specification) ?? "",
      description: getText(specification, "Desc") || undefined,
      type: getName(stream, "Subtype"),
      size: getNumber(getDict(stream, "Params"), "Size") ??
        (get(stream, "Filter") ? undefined : stream.contents.length),
      stream,
    };
  });
}
