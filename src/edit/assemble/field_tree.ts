import { getArray, getDict, PDFDict, type PdfFile, type PDFObject } from "../../pdf/mod.ts";
import { type Branch, branchesTo } from "./branches.ts";

interface Node extends Branch<Node> {
  /** As its parent lists it. */
  written?: PDFObject;
}

export interface TrimmedFields {
  tops: PDFObject[];
  /** Undefined for a field or a widget that goes. */
  kidsOf(field: PDFDict): PDFObject[] | undefined;
}

/** A source's fields and their widgets. */
export class FieldTree {
  private readonly root: Node = { order: 0 };
  private readonly nodes = new Map<PDFObject | undefined, Node>();

  constructor(file: PdfFile) {
    const queue = [{ parent: this.root, kids: getArray(getDict(file.catalog, "AcroForm"), "Fields") }];
    for (const { parent, kids } of queue) {
      kids?.asArray().forEach((written, order) => {
        const dict = file.resolve(written), node = { written, parent, order };
        if (!(dict instanceof PDFDict) || this.nodes.has(dict)) return;
        this.nodes.set(dict, node);
        queue.push({ parent: node, kids: getArray(dict, "Kids") });
      });
    }
  }

  has(dict: PDFDict): boolean {
    return this.nodes.has(dict);
  }

  /** The fields that some annotations show; all, if none are named. */
  trim(annotations: Iterable<PDFObject | undefined> = this.nodes.keys()): TrimmedFields {
    const kept = branchesTo([...annotations].flatMap((each) => this.nodes.get(each) ?? []));
    const kidsOf = (node: Node): PDFObject[] | undefined => kept.get(node)?.map(({ written }) => written!);
    return { tops: kidsOf(this.root) ?? [], kidsOf: (field) => kidsOf(this.nodes.get(field)!) };
  }
}
