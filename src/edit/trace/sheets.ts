import { get, getDict, getName, type Page, type PDFDict, type PDFObject, PDFRawStream } from "../../pdf/mod.ts";
import type { Content } from "../content/parse_content.ts";
import { pageContent, pageScope, readContent, type Scope, scopeOf, streamsOf } from "../content/resources.ts";
import type { OpenFile } from "../job.ts";
import { annotationsOf, appearancesOf } from "../objects/annotations.ts";
import { reachableSlots } from "../objects/reachable.ts";
import type { Drawing } from "./drawing.ts";

/** Content that is traced on its own: a page's, an annotation's appearance, or any other that no page draws. */
export interface Sheet {
  owner: PDFDict | PDFRawStream;
  content: Content;
  scope: Scope;
  kind: "page" | "appearance" | "glyph" | "loose";
  pageIndex?: number;
  annotation?: PDFDict;
}

/** All the content in a file, each stream at least once. */
export class Sheets {
  private readonly traced = new Set<PDFObject | undefined>();
  /** A Type 3 font with no resources takes those of a page that uses it. */
  private readonly fontScopes = new Map<PDFObject | undefined, Scope>();

  constructor(private readonly source: OpenFile) {}

  /** Spares the streams that a drawing includes from coming up on their own. */
  note(drawing: Drawing): void {
    this.traced.add(drawing.stream);
    drawing.children.forEach((child) => this.note(child));
  }

  *[Symbol.iterator](): Generator<Sheet> {
    const { file, pages } = this.source;
    // Listed first, so that the copies made while pages are edited are not among them.
    const others = reachableSlots(file).filter(({ value, key }) =>
      getName(value, "Subtype") === "Type3" || (value instanceof PDFRawStream && key !== "Contents")
    ).map(({ value }) => value).toArray();
    const formScope = getDict(getDict(file.catalog, "AcroForm"), "DR");

    for (const [pageIndex, page] of pages.entries()) {
      this.noteFonts(page);
      yield { owner: page.dict, content: pageContent(page), scope: pageScope(page), kind: "page", pageIndex };
      for (const annotation of annotationsOf(page)) {
        for (const stream of appearancesOf(annotation)) {
          yield* this.alone(stream, formScope ? [formScope] : [], { kind: "appearance", pageIndex, annotation });
        }
      }
    }
    for (const object of others) {
      const isFont = get(object, "CharProcs") !== undefined;
      const scope = isFont ? scopeOf(object, this.fontScopes.get(object) ?? []) : [];
      for (const stream of streamsOf(object)) yield* this.alone(stream, scope, { kind: isFont ? "glyph" : "loose" });
    }
  }

  private noteFonts(page: Page): void {
    const fonts = getDict(page.resources, "Font");
    for (const key of fonts?.keys() ?? []) this.fontScopes.set(fonts!.lookup(key), pageScope(page));
  }

  private *alone(
    stream: PDFRawStream,
    outer: Scope,
    place: Pick<Sheet, "kind" | "pageIndex" | "annotation">,
  ): Generator<Sheet> {
    if (!this.traced.has(stream)) {
      yield { ...place, owner: stream, content: readContent([stream]), scope: scopeOf(stream, outer) };
    }
  }
}
