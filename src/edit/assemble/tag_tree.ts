import { Failure } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import {
  get,
  getDict,
  getName,
  getRawList,
  PDFDict,
  type PdfFile,
  PDFNumber,
  type PDFObject,
  treeEntries,
} from "../../pdf/mod.ts";
import { addTo, type Branch, branchesTo } from "./branches.ts";

/** An element, or a piece of content within one. */
interface Tag extends Branch<Tag> {
  /** As its parent lists it. */
  written: PDFObject;
  /** How many pieces of content are at or under it. */
  pieces: number;
  /** Its children that have no content and name no page, such as blank cells. */
  blanks?: Tag[];
}

/** What an element keeps in an excerpt. */
export interface Trimmed {
  /** Absent where they stay as they are. */
  kids?: PDFObject[];
  /** Whether any of its content was left out. */
  lost: boolean;
}

/** A source's structure tree (ISO 32000-2, 14.7), by the page or annotation that each piece of content is on. */
export class TagTree {
  /** The parent tree. */
  readonly parents: Map<number, PDFObject>;
  private readonly elements = new Map<PDFObject, Tag>();
  private readonly piecesOn = new Map<PDFObject | undefined, Tag[]>();

  constructor(private readonly file: PdfFile, readonly root: PDFDict) {
    const numbered = treeEntries(getDict(root, "ParentTree"), "Nums");
    this.parents = new Map(
      numbered.flatMap(([key, value]) => key instanceof PDFNumber ? [[key.asNumber(), value]] : []),
    );
    this.read({ written: root, order: 0, pieces: 0 }, undefined, 0);
  }

  private read(tag: Tag, outerPage: PDFObject | undefined, depth: number): void {
    if (depth > LIMITS.nesting) throw new Failure(`the tags nest deeper than the limit of ${LIMITS.nesting}`);
    const node = this.file.resolve(tag.written), ownPage = get(node, "Pg"), page = ownPage ?? outerPage;
    const place = (holder: PDFObject | undefined): void => {
      tag.pieces = 1;
      addTo(this.piecesOn, holder, tag);
    };
    if (node instanceof PDFNumber || get(node, "MCID") || getName(node, "Type") === "OBJR") {
      const object = get(node, "Obj");
      return place(object instanceof PDFDict ? object : page);
    }
    // What is no element, or is one a second time, is on no page, and so always goes.
    if (!(node instanceof PDFDict) || this.elements.has(node)) return place(undefined);
    this.elements.set(node, tag);
    const kids = getRawList(node, "K");
    if (kids.length === 0 && ownPage) return place(ownPage);
    kids.forEach((written, order) => {
      const kid = { written, order, parent: tag, pieces: 0 };
      this.read(kid, page, depth + 1);
      tag.pieces += kid.pieces;
      if (kid.pieces === 0) (tag.blanks ??= []).push(kid);
    });
  }

  has(element: PDFObject): boolean {
    return this.elements.has(element);
  }

  /**
   * Cuts the tree down to some pages and annotations, given with their positions. Tells of any element what it keeps,
   * or undefined if it goes.
   */
  trim(holders: Map<PDFObject | undefined, number>, reordered: boolean): (element: PDFObject) => Trimmed | undefined {
    const taken = new Map<Tag, { pieces: number; position: number }>();
    const ends: Tag[] = [];
    for (const [holder, position] of holders) {
      for (const piece of this.piecesOn.get(holder) ?? []) {
        ends.push(piece);
        for (let tag: Tag | undefined = piece; tag; tag = tag.parent) {
          const sum = taken.get(tag);
          if (sum) [sum.pieces, sum.position] = [sum.pieces + 1, Math.min(sum.position, position)];
          else taken.set(tag, { pieces: 1, position });
        }
      }
    }
    const kept = branchesTo(ends);
    // An empty element stays unless it is among what goes.
    const isWhole = (tag: Tag | undefined): boolean =>
      !tag || (tag.pieces > 0 ? taken.get(tag)?.pieces === tag.pieces : isWhole(tag.parent));
    return (element) => {
      const tag = this.elements.get(element)!, lost = !isWhole(tag);
      const withContent = kept.get(tag);
      if (!lost && !(reordered && withContent?.length)) return { lost };
      if (!withContent) return undefined;
      let last = taken.get(tag)!.position;
      const kids = [...withContent, ...lost ? [] : tag.blanks ?? []].sort((a, b) => a.order - b.order)
        .map((kid) => ({ kid, place: last = taken.get(kid)?.position ?? last }));
      if (reordered) kids.sort((a, b) => a.place - b.place);
      return { kids: kids.map(({ kid }) => kid.written), lost };
    };
  }
}
