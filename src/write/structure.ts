import type { Tag, TagDetails } from "../model/frame.ts";
import type { FileWriter } from "../pdf/file_writer.ts";
import { dictionary, entries, reals, ref, stringLiteral } from "../pdf/syntax.ts";

/** The types that PDF 1.7 lacks. All others stay in its namespace, the default, which older readers know too. */
const ONLY_IN_PDF_2 = ["FENote"];

interface Element {
  number: number;
  parent: number;
  /** The page of its first marked content; 0 before it has any. */
  page: number;
  /** Its children so far, in PDF syntax. */
  kids: string;
}

/** The structure tree, grown as the pages are written: elements come in the order in which their content does. */
export class Structure {
  readonly root: number;
  #namespace: number;
  #document: Element;
  #elements = new Map<Tag, Element>();
  #boxes = new Map<Tag, number[]>();
  /** The parent tree: for each key, a page's array of elements or an annotation's element. */
  #parents: string[] = [];
  #marked: string[] = [];

  constructor(private readonly file: FileWriter) {
    this.root = file.reserve();
    this.#namespace = file.reserve();
    this.#document = { number: file.reserve(), parent: this.root, page: 0, kids: "" };
  }

  /** The object number of the tag's element. */
  numberOf(tag: Tag): number {
    return this.#elementOf(tag).number;
  }

  /** Gives the next marked content of the page to the tag, and returns the operator that opens it. */
  open(tag: Tag, page: number): string {
    const element = this.#elementOf(tag);
    const id = this.#marked.push(ref(element.number)) - 1;
    element.page ||= page;
    element.kids += element.page === page ? ` ${id}` : `<</Type/MCR/Pg ${ref(page)}/MCID ${id}>>`;
    return `/${tag.role}<</MCID ${id}>>BDC`;
  }

  /** A figure's place on its page, which reflowing readers need. */
  setBox(tag: Tag, box: number[]): void {
    this.#boxes.set(tag, box);
  }

  /** Returns the page's /StructParents. */
  endPage(): number {
    const number = this.file.reserve();
    this.file.packed(number, `[${this.#marked.join(" ")}]`);
    this.#marked = [];
    return this.#parents.push(ref(number)) - 1;
  }

  /** Returns the annotation's /StructParent. */
  addAnnotation(tag: Tag, annotation: number, page: number): number {
    const element = this.#elementOf(tag);
    element.kids += `<</Type/OBJR/Pg ${ref(page)}/Obj ${ref(annotation)}>>`;
    return this.#parents.push(ref(element.number)) - 1;
  }

  /** `tagAt` finds the element that an anchor names. */
  finish(tagAt: (anchor: string) => Tag | undefined): void {
    const { file } = this;
    const namespace = `/NS ${ref(this.#namespace)}`;
    const write = (role: string, { number, parent, page, kids }: Element, more: string): void =>
      file.packed(
        number,
        `<</Type/StructElem/S/${role}/P ${ref(parent)}${page ? `/Pg ${ref(page)}` : ""}${more}/K[${kids}]>>`,
      );

    write("Document", this.#document, namespace);
    for (const [tag, element] of this.#elements) {
      const refers = tag.details?.refers?.flatMap((anchor) => tagAt(anchor) ?? []).map((other) =>
        ref(this.numberOf(other))
      );
      const more = tag.details ? detailEntries(tag.details, this.#boxes.get(tag), refers) : "";
      write(tag.role, element, ONLY_IN_PDF_2.includes(tag.role) ? namespace + more : more);
    }

    const parentTree = file.reserve();
    file.packed(parentTree, `<</Nums[${this.#parents.map((value, key) => `${key} ${value}`).join(" ")}]>>`);
    file.packed(this.#namespace, "<</Type/Namespace/NS(http://iso.org/pdf2/ssn)>>");
    file.object(
      this.root,
      dictionary({
        Type: "/StructTreeRoot",
        K: `[${ref(this.#document.number)}]`,
        ParentTree: ref(parentTree),
        ParentTreeNextKey: this.#parents.length,
        Namespaces: `[${ref(this.#namespace)}]`,
        RoleMap: "<</FENote/Note>>",
      }),
    );
  }

  #elementOf(tag: Tag): Element {
    let element = this.#elements.get(tag);
    if (!element) {
      const parent = tag.parent ? this.#elementOf(tag.parent) : this.#document;
      element = { number: this.file.reserve(), parent: parent.number, page: 0, kids: "" };
      parent.kids += ` ${ref(element.number)}`;
      this.#elements.set(tag, element);
    }
    return element;
  }
}

function detailEntries(details: TagDetails, box: number[] | undefined, refers: string[] | undefined): string {
  const { alt, scope, columnSpan = 1, rowSpan = 1, numbering } = details;
  const table = entries({
    Scope: scope && `/${scope}`,
    ColSpan: columnSpan > 1 && columnSpan,
    RowSpan: rowSpan > 1 && rowSpan,
  });
  const attributes = table
    ? `/O/Table${table}`
    : numbering
    ? `/O/List/ListNumbering/${numbering}`
    : box && `/O/Layout/Placement/Block/BBox[${reals(box)}]`;
  return entries({
    Alt: alt ? stringLiteral(alt) : undefined,
    A: attributes && `<<${attributes}>>`,
    Ref: !!refers?.length && `[${refers.join(" ")}]`,
  });
}
