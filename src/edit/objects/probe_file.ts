import { latin1Bytes } from "../../base/bytes.ts";
import {
  emptyPdf,
  getDict,
  getRaw,
  type LiteralDict,
  type PdfFile,
  type PDFObject,
  type PDFRef,
  put,
  rewrite,
} from "../../pdf/mod.ts";
import { ObjectCopier } from "./object_copier.ts";

/** A throwaway PDF that shows some of a file's fonts or images on their own, for PDFium to decode. */
export class ProbeFile {
  readonly file: PdfFile = emptyPdf("1.7");
  private readonly copier: ObjectCopier;
  private readonly pages: PDFRef[] = [];

  constructor(source: PdfFile) {
    this.copier = new ObjectCopier(source, this.file);
  }

  copy(object: PDFObject): PDFObject {
    return this.copier.copy(object);
  }

  /** Gives the page's index. */
  addPage(width: number, height: number, resources: LiteralDict, content: string): number {
    const { file } = this;
    const page = file.add({
      Type: "Page",
      Parent: getRaw(file.catalog, "Pages"),
      MediaBox: [0, 0, width, height],
      Resources: resources,
      Contents: file.add(file.makeStream({}, latin1Bytes(content))),
    });
    return this.pages.push(page) - 1;
  }

  bytes(): Uint8Array {
    const tree = getDict(this.file.catalog, "Pages")!;
    put(tree, "Kids", this.pages);
    put(tree, "Count", this.pages.length);
    return rewrite(this.file);
  }
}
