import { latin1Bytes } from "../../base/bytes.ts";
import { quote } from "../../base/failure.ts";
import { type Box, invert, type Matrix, multiply, transformBox } from "../../model/box.ts";
import type { Item } from "../../model/frame.ts";
import {
  get,
  getRawList,
  type LiteralDict,
  type Page,
  type PdfFile,
  PDFRef,
  put,
  StructureTree,
  textString,
} from "../../pdf/mod.ts";
import { ContentWriter } from "../../write/content.ts";
import { Resources } from "../../write/resources.ts";
import type { Marking } from "../../write/tagger.ts";
import { appendForms } from "../content/append_forms.ts";
import { shownSize, toShown, userBounds } from "../content/page_space.ts";
import type { OpenFile } from "../job.ts";
import { AddedTags } from "./added_tags.ts";

export interface Placing {
  under?: boolean;
  /** Makes all of it an artifact of this kind, which readers of the text pass over. */
  artifact?: "Header" | "Footer" | "Watermark";
}

/** In PDF syntax. The origin is the lower left of the page as it is shown. */
export interface Operators {
  content: string;
  resources: string;
}

const PRINTABLE = 4;
const ROLES: Record<string, string> = { Link: "Link", Widget: "Form" };

/** From the page as it is shown, in points from its lower left, to its user space. */
export function uprightToUser(page: Page): Matrix {
  return multiply([1, 0, 0, -1, 0, shownSize(page).height], invert(toShown(page)));
}

/** Puts things on the pages of an existing file, tagged where the file is. Places are on the page as it is shown. */
export class Overlay {
  readonly resources: Resources;
  readonly tree: StructureTree | undefined;
  private readonly file: PdfFile;
  private readonly artifacts = new Map<string, PDFRef>();

  /** Without `tags`, the structure is left as it is. */
  constructor(
    { file, pages }: OpenFile,
    private readonly warn: (message: string) => void,
    { tags = true, accessible = false } = {},
  ) {
    this.file = file;
    this.resources = new Resources(file, accessible);
    this.tree = tags ? StructureTree.of(file, pages) : undefined;
  }

  /** Draws anything that layout can make. */
  draw(page: Page, items: Item[], placing: Placing = {}): void {
    this.drawOperators(page, placing, (marking) => {
      const writer = new ContentWriter(this.resources, marking);
      writer.draw(items, shownSize(page).height);
      return { content: writer.finish(), resources: this.resources.takeDictionary() };
    });
  }

  /** `write` is given no marking for an artifact. */
  drawOperators(page: Page, placing: Placing, write: (marking?: Marking) => Operators): void {
    if (placing.artifact) return this.drawArtifact(page, write(), placing);
    const { file } = this, { height } = shownSize(page), number = file.reserve();
    const tags = new AddedTags(file, this.tree, page, uprightToUser(page)), marking = tags.marking(number);
    const { content, resources } = write(marking);
    const entries = { ...this.formEntries(page, resources), StructParents: marking.finish() };
    file.set(PDFRef.of(number), file.makeStream(entries, latin1Bytes(content)));
    appendForms(file, page, [PDFRef.of(number)], placing);
    for (const { link: { target, text, tag }, box } of tags.links) {
      if (target.startsWith("#")) {
        this.warn(`the link to ${quote(target)} is left out: only links to the web can be part of an addition`);
        continue;
      }
      const entries = { ...linkEntries(text.trim() || target), A: { S: "URI", URI: textString(target) } };
      const shown = transformBox(box, [1, 0, 0, -1, 0, height]);
      this.annotate(page, shown, entries, tags.elementOf(tag?.role === "Link" ? tag.parent : tag));
    }
  }

  private drawArtifact(page: Page, { content, resources }: Operators, { under, artifact }: Placing): void {
    const key = [content, resources, page.cropBox, page.rotate, page.userUnit].join();
    if (!this.artifacts.has(key)) {
      const form = this.file.makeStream(this.formEntries(page, resources), latin1Bytes(content));
      this.artifacts.set(key, this.file.add(form));
    }
    const marked = `/Artifact<</Type/Pagination/Subtype/${artifact}>>BDC`;
    appendForms(this.file, page, [this.artifacts.get(key)!], { under, marked });
  }

  /** A form that shows `items`, which lie on the page, within an annotation that covers `box`. */
  appearance(page: Page, box: Box, items: Item[]): PDFRef {
    const { file, resources } = this, { height } = shownSize(page), writer = new ContentWriter(resources);
    writer.draw(items, height);
    const content = latin1Bytes(writer.finish());
    const BBox = [box.left, height - box.bottom, box.right, height - box.top];
    return file.add(file.makeStream({ ...this.formEntries(page, resources.takeDictionary()), BBox }, content));
  }

  annotate(page: Page, box: Box, entries: LiteralDict & { Subtype: string }, parent?: PDFRef): PDFRef {
    const { file, tree } = this;
    const ref = file.add({ Type: "Annot", F: PRINTABLE, P: page.ref, Rect: [...userBounds(page, box)], ...entries });
    // Pages may share one array of annotations.
    put(page.dict, "Annots", [...getRawList(page.dict, "Annots"), ref]);
    if (!tree) return ref;
    if (!get(page.dict, "Tabs")) put(page.dict, "Tabs", "S");
    tree.addAnnotation(page, ref, ROLES[entries.Subtype] ?? "Annot", undefined, parent);
    return ref;
  }

  /** The entries that lead a link or a bookmark to the top of a page. PDF/UA-2 wants an element too. */
  destination(page: Page, toElement: boolean): LiteralDict {
    if (!toElement || !this.tree) return { Dest: [page.ref, "Fit"] };
    return { A: { S: "GoTo", D: [page.ref, "Fit"], SD: [this.tree.elementOn(page), "Fit"] } };
  }

  /** Writes the fonts. It may be called again after more has been drawn. */
  finish(): void {
    this.resources.finish();
  }

  private formEntries(page: Page, resources: string): LiteralDict {
    const { width, height } = shownSize(page);
    return {
      Type: "XObject",
      Subtype: "Form",
      BBox: [0, 0, width, height],
      Matrix: [...uprightToUser(page)],
      Resources: this.file.parse(resources),
    };
  }
}

export function linkEntries(description: string): LiteralDict & { Subtype: string } {
  return { Subtype: "Link", Border: [0, 0, 0], Contents: textString(description) };
}
