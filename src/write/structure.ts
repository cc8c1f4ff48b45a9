import type { Standard } from "../model/conformance.ts";
import type { Tag, TagDetails } from "../model/frame.ts";
import type { FileWriter } from "../pdf/file_writer.ts";
import { dictionary, entries, reals, ref, stringLiteral } from "../pdf/syntax.ts";

/** The types that PDF 1.7 lacks, with their nearest there. All others stay in its namespace, which is the default. */
export const ONLY_IN_PDF_2: ReadonlyMap<string, string> = new Map([
  ["FENote", "Note"],
  ["Artifact", "NonStruct"],
  ["Aside", "Sect"],
  ["Title", "P"],
  ["Sub", "Span"],
  ["Em", "Span"],
  ["Strong", "Span"],
]);

/** An element, a marked content of the parent's own page, or anything else in PDF syntax. */
type Kid = Element | number | string;

interface Element {
  number: number;
  parent: number;
  /** The page of its first marked content; 0 before it has any. */
  page: number;
  /** Each child's place in the source and then the child, in one flat list: a long table has very many. */
  kids: Kid[] | undefined;
}

/** The content of a page, or of a form on it. */
export interface MarkedStream {
  page: number;
  form?: number;
  /** The element of each marked content so far. */
  owners: number[];
}

/** The structure tree. It grows as the pages are painted, and is put in the order of the source at the end. */
export class Structure {
  readonly root: number;
  /** PDF 1.7 has none. */
  #namespace: number | undefined;
  #document: Element;
  #elements = new Map<Tag, Element>();
  #boxes = new Map<Tag, number[]>();
  /** The parent tree: for each key, a stream's array of elements or an annotation's element. */
  #parents: string[] = [];

  /** `nestsHeadings` tags each heading one level below the one that it lies under, as PDF/UA-1, 7.4.2, demands. */
  constructor(
    private readonly file: FileWriter,
    version: Standard["version"],
    private readonly nestsHeadings: boolean,
  ) {
    this.root = file.reserve();
    this.#namespace = version === "2.0" ? file.reserve() : undefined;
    this.#document = { number: file.reserve(), parent: this.root, page: 0, kids: undefined };
  }

  /** The object number of the tag's element. */
  numberOf(tag: Tag | undefined): number {
    return this.#elementOf(tag).number;
  }

  /** Gives the next marked content of the stream to the tag, and returns the operator that opens it. */
  open(tag: Tag, order: number, { page, form, owners }: MarkedStream): string {
    const element = this.#elementOf(tag);
    const id = owners.push(element.number) - 1;
    element.page ||= page;
    const isNear = element.page === page && !form;
    adopt(element, order, isNear ? id : dictionary({ Type: "/MCR", Pg: ref(page), Stm: form && ref(form), MCID: id }));
    return `/${this.#roleOf(tag)}<</MCID ${id}>>BDC`;
  }

  /** A figure's place on its page, which reflowing readers need. */
  setBox(tag: Tag, box: number[]): void {
    this.#boxes.set(tag, box);
  }

  /** Returns the stream's /StructParents. */
  close({ owners }: MarkedStream): number {
    const number = this.file.reserve();
    this.file.packed(number, `[${owners.map(ref).join(" ")}]`);
    return this.#parents.push(ref(number)) - 1;
  }

  /** As `addAnnotation`. Without a tag a link is an artifact (ISO 32000-2, 14.8.4.8.7); PDF/UA-1, 7.18.5, knows only Link. */
  addLink(tag: Tag | undefined, annotation: number, page: number): number {
    const fits = tag && (this.#namespace || tag.role === "Link");
    const role = this.#namespace ? "Artifact" : "Link";
    return this.addAnnotation(fits ? tag : { role, parent: tag, order: Infinity }, annotation, page);
  }

  /** Returns the annotation's /StructParent. */
  addAnnotation(tag: Tag, annotation: number, page: number): number {
    const element = this.#elementOf(tag);
    adopt(element, Infinity, `<</Type/OBJR/Pg ${ref(page)}/Obj ${ref(annotation)}>>`);
    return this.#parents.push(ref(element.number)) - 1;
  }

  /** `tagAt` finds the element that an anchor names. */
  finish(tagAt: (anchor: string) => Tag | undefined): void {
    const { file } = this;
    const namespace = this.#namespace ? `/NS ${ref(this.#namespace)}` : "";
    const write = (role: string, { number, parent, page, kids = [] }: Element, more: string): void =>
      file.packed(
        number,
        `<</Type/StructElem/S/${role}/P ${ref(parent)}${page ? `/Pg ${ref(page)}` : ""}${more}/K[${listed(kids)}]>>`,
      );

    const roleMap: Record<string, string> = {};
    const headings = this.nestsHeadings ? nestedHeadings(this.#elements.keys()) : undefined;
    const notes: string[] = [];
    write("Document", this.#document, namespace);
    for (const [tag, element] of this.#elements) {
      const anchors = namespace ? tag.details?.refers : undefined;
      const refers = anchors?.flatMap((anchor) => tagAt(anchor) ?? []).map((other) => ref(this.numberOf(other)));
      let more = tag.details ? detailEntries(tag.details, this.#boxes.get(tag), refers) : "";
      const olderRole = ONLY_IN_PDF_2.get(tag.role);
      if (olderRole && namespace) {
        roleMap[tag.role] = `/${olderRole}`;
        more = namespace + more;
      } else if (olderRole === "Note") {
        // PDF/UA-1, 7.9. The digits are padded, since a name tree is sorted.
        const id = `(note${String(notes.length + 1).padStart(7, "0")})`;
        notes.push(`${id}${ref(element.number)}`);
        more += `/ID${id}`;
      }
      write(headings?.get(tag) ?? this.#roleOf(tag), element, more);
    }

    const parentTree = file.reserve();
    file.packed(parentTree, `<</Nums[${this.#parents.map((value, key) => `${key} ${value}`).join(" ")}]>>`);
    if (this.#namespace) file.packed(this.#namespace, "<</Type/Namespace/NS(http://iso.org/pdf2/ssn)>>");
    file.object(
      this.root,
      dictionary({
        Type: "/StructTreeRoot",
        K: `[${ref(this.#document.number)}]`,
        ParentTree: ref(parentTree),
        ParentTreeNextKey: this.#parents.length,
        IDTree: notes.length > 0 && `<</Names[${notes.join("")}]>>`,
        Namespaces: this.#namespace && `[${ref(this.#namespace)}]`,
        RoleMap: dictionary(roleMap),
      }),
    );
  }

  #roleOf({ role }: Tag): string {
    return this.#namespace ? role : ONLY_IN_PDF_2.get(role) ?? role;
  }

  #elementOf(tag: Tag | undefined): Element {
    if (!tag) return this.#document;
    let element = this.#elements.get(tag);
    if (!element) {
      const parent = this.#elementOf(tag.parent);
      element = { number: this.file.reserve(), parent: parent.number, page: 0, kids: undefined };
      adopt(parent, tag.order, element);
      this.#elements.set(tag, element);
    }
    return element;
  }
}

/** The role of each heading, by its depth in the outline. */
function nestedHeadings(tags: Iterable<Tag>): Map<Tag, string> {
  const headings = [...tags].filter(({ role }) => /^H\d$/.test(role)).sort((a, b) => byPlace(pathTo(a), pathTo(b)));
  const open: string[] = [];
  return new Map(headings.map((tag) => {
    while (open.length && open.at(-1)! >= tag.role) open.pop();
    return [tag, `H${open.push(tag.role)}`];
  }));
}

/** The place of each element from the document down to this one. A footnote is read where it is cited. */
function pathTo(tag: Tag | undefined): number[] {
  return tag ? [...pathTo(tag.parent), tag.order] : [];
}

function byPlace(a: number[], b: number[]): number {
  const at = a.findIndex((order, step) => order !== b[step]);
  return at < 0 || at >= b.length ? a.length - b.length : a[at] - b[at];
}

function adopt(parent: Element, order: number, kid: Kid): void {
  if (parent.kids) parent.kids.push(order, kid);
  else parent.kids = [order, kid];
}

/** Children of one order stay as they were painted. */
function listed(kids: Kid[]): string {
  let text = "";
  for (let at = 0; at < kids.length; at += 2) {
    if (at && kids[at] < kids[at - 2]) return listed(inOrder(kids));
    const kid = kids[at + 1];
    text += `${at ? " " : ""}${typeof kid === "object" ? ref(kid.number) : kid}`;
  }
  return text;
}

function inOrder(kids: Kid[]): Kid[] {
  const pairs = Array.from({ length: kids.length / 2 }, (_, at) => kids.slice(2 * at, 2 * at + 2) as [number, Kid]);
  return pairs.sort(([a], [b]) => a - b || 0).flat();
}

export function detailEntries(details: TagDetails, box: number[] | undefined, refers: string[] | undefined): string {
  const { alt, language, scope, columnSpan = 1, rowSpan = 1, numbering } = details;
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
    Lang: language ? stringLiteral(language) : undefined,
    A: attributes && `<<${attributes}>>`,
    Ref: !!refers?.length && `[${refers.join(" ")}]`,
  });
}
