import type { Box } from "../model/box.ts";
import { type AnchorItem, eachItem, type Item, type LinkItem, type Page, type Tag } from "../model/frame.ts";
import type { FileWriter } from "../pdf/file_writer.ts";
import { dictionary, real, reals, ref, stringLiteral } from "../pdf/syntax.ts";
import type { Structure } from "./structure.ts";

const PRINTABLE = 4;

/** An anchor in PDF space, with its page's object number. */
interface Place extends AnchorItem {
  page: number;
}

/** Where a link lies in PDF space. `corners` are given where it has been turned or skewed. */
export interface LinkArea {
  box: Box;
  corners?: number[];
}

interface OutlineEntry {
  number: number;
  place?: Place;
  children: OutlineEntry[];
}

/** Links and the outline. Both are written last, as they may lead to a later page. */
export class Navigation {
  #names = new Set<string | undefined>();
  #places = new Map<string, Place>();
  #headings: Place[] = [];
  #links: { number: number; page: number; key: number; link: LinkItem; area: LinkArea }[] = [];

  /** `toElements` makes destinations lead to structure elements too, as PDF/UA-2 demands. */
  constructor(
    private readonly file: FileWriter,
    private readonly structure: Structure,
    pages: Page[],
    private readonly toElements: boolean,
  ) {
    const collect = (item: Item): unknown => item.kind === "anchor" && this.#names.add(item.name);
    for (const { items, notes } of pages) for (const list of [items, notes]) eachItem(list, collect);
  }

  addAnchor(anchor: AnchorItem, page: number): void {
    this.structure.numberOf(anchor.tag);
    if (anchor.name !== undefined && !this.#places.has(anchor.name)) this.#places.set(anchor.name, { ...anchor, page });
    if (anchor.heading?.title) this.#headings.push({ ...anchor, page });
  }

  /** Returns the annotation's number; a link to an anchor that does not exist gets none. */
  addLink(link: LinkItem, area: LinkArea, page: number): number | undefined {
    if (link.target.startsWith("#") && !this.#names.has(link.target.slice(1))) return undefined;
    const number = this.file.reserve();
    this.#links.push({ number, page, key: this.structure.addLink(link.tag, number, page), link, area });
    return number;
  }

  tagAt(anchor: string): Tag | undefined {
    return this.#places.get(anchor)?.tag;
  }

  /** Returns the outline's object number, where there are headings. */
  finish(): number | undefined {
    for (const { number, page, key, link: { target, text }, area: { box, corners } } of this.#links) {
      const destination = target.startsWith("#") ? this.#destination(this.#places.get(target.slice(1))!) : undefined;
      this.file.packed(
        number,
        dictionary({
          Type: "/Annot",
          Subtype: "/Link",
          P: ref(page),
          Rect: `[${reals([box.left, box.top, box.right, box.bottom])}]`,
          QuadPoints: corners && `[${reals(corners)}]`,
          Border: "[0 0 0]",
          F: PRINTABLE,
          StructParent: key,
          Contents: stringLiteral(text.trim().slice(0, 200) || target),
          ...destination ?? { A: `<</S/URI/URI${stringLiteral(target)}>>` },
        }),
      );
    }
    return this.#headings.length ? this.#writeOutline() : undefined;
  }

  #destination({ page, x, y, tag }: Place): Record<string, string> {
    const at = (object: number): string => `[${ref(object)}/XYZ ${real(x)} ${real(y)} null]`;
    return this.toElements
      ? { A: `<</S/GoTo/D${at(page)}/SD${at(this.structure.numberOf(tag))}>>` }
      : { Dest: at(page) };
  }

  #writeOutline(): number {
    const root: OutlineEntry = { number: this.file.reserve(), children: [] };
    const open = [root];
    for (const place of this.#headings) {
      while ((open.at(-1)!.place?.heading?.level ?? 0) >= place.heading!.level) open.pop();
      const entry = { number: this.file.reserve(), place, children: [] };
      open.at(-1)!.children.push(entry);
      open.push(entry);
    }
    this.#writeEntry(root, { Type: "/Outlines" });
    return root.number;
  }

  /** Returns how many entries are seen below this one. */
  #writeEntry({ number, place, children }: OutlineEntry, own: Record<string, string | undefined>): number {
    const link = (entry: OutlineEntry | undefined): string | undefined => entry && ref(entry.number);
    const count = children.reduce(
      (sum, child, at) =>
        sum + 1 +
        this.#writeEntry(child, { Parent: ref(number), Prev: link(children[at - 1]), Next: link(children[at + 1]) }),
      0,
    );
    const closed = place?.heading?.closed;
    this.file.packed(
      number,
      dictionary({
        ...own,
        ...place && { Title: stringLiteral(place.heading!.title), ...this.#destination(place) },
        First: link(children[0]),
        Last: link(children.at(-1)),
        Count: count > 0 && (closed ? -count : count),
      }),
    );
    return closed ? 0 : count;
  }
}
