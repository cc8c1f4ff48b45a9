import { boxOf, isEmpty } from "../../model/bounds.ts";
import { type Box, intersect, type Matrix, transformBox } from "../../model/box.ts";
import type { LinkItem, Rect, Tag } from "../../model/frame.ts";
import { type Page, type PDFDict, type PdfFile, PDFRef, pushTo, type StructureTree } from "../../pdf/mod.ts";
import { detailEntries, ONLY_IN_PDF_2 } from "../../write/structure.ts";
import type { Marking } from "../../write/tagger.ts";

/** A link among the items, with its box in the space of their form. */
export interface FoundLink {
  link: LinkItem;
  box: Box;
}

/** An addition has no place among the document's headings and notes, whose order the standards prescribe. */
function roleOf({ role }: Tag): string {
  return /^(H\d*|FENote)$/.test(role) ? "P" : ONLY_IN_PDF_2.get(role) ?? role;
}

/** Ties one addition to a page to the structure that the file already has. */
export class AddedTags {
  readonly links: FoundLink[] = [];
  private readonly elements = new Map<Tag, PDFRef>();
  private readonly boxes = new Map<Tag, number[]>();

  /** `toUser` leads from the space of the addition's form to the page's. Without a tree, only links are noted. */
  constructor(
    private readonly file: PdfFile,
    private readonly tree: StructureTree | undefined,
    private readonly page: Page,
    private readonly toUser: Matrix,
  ) {}

  elementOf(tag: Tag | undefined): PDFRef | undefined {
    if (!tag || !this.tree) return undefined;
    if (!this.elements.has(tag)) {
      const element = this.tree.add(this.page, { S: roleOf(tag), K: [] }, this.elementOf(tag.parent));
      const details = this.file.parse(`<<${detailEntries(tag.details ?? {}, this.boxes.get(tag), undefined)}>>`);
      for (const [key, value] of (details as PDFDict).entries()) this.dictOf(element).set(key, value);
      this.elements.set(tag, element);
    }
    return this.elements.get(tag);
  }

  /** For the content of the form with this object number. */
  marking(form: number): Marking {
    const { file, tree, page } = this, owners: PDFRef[] = [];
    return {
      forForm: (number) => this.marking(number),
      open: (tag) => {
        const element = this.elementOf(tag);
        if (!element) return `/${roleOf(tag)} BMC`;
        const id = owners.push(element) - 1;
        pushTo(this.dictOf(element), "K", file.makeDict({ Type: "MCR", Pg: page.ref, Stm: PDFRef.of(form), MCID: id }));
        return `/${roleOf(tag)}<</MCID ${id}>>BDC`;
      },
      place: (tag: Tag, bounds: Rect, matrix: Matrix) => {
        const { left, top, right, bottom } = transformBox(transformBox(boxOf(bounds), matrix), this.toUser);
        if (tag.role === "Figure") this.boxes.set(tag, [left, top, right, bottom]);
      },
      anchor: ({ tag }) => void this.elementOf(tag),
      link: (link, matrix, window) => {
        const box = intersect(transformBox(boxOf(link), matrix), window);
        if (!isEmpty(box)) this.links.push({ link, box });
      },
      finish: () => owners.length > 0 ? tree!.register(file.add(owners)) : undefined,
    };
  }

  private dictOf(element: PDFRef): PDFDict {
    return this.file.resolve(element) as PDFDict;
  }
}
