import { get, type Page } from "../../pdf/mod.ts";
import { areaOf, type Bounds, intersection, transformed } from "../content/geometry.ts";
import { ownScope, pageContent } from "../content/resources.ts";
import type { Editor } from "../operations/editor.ts";
import { FontBook } from "../trace/font_book.ts";
import { Originals } from "../trace/originals.ts";
import { Tags } from "../trace/tags.ts";
import { traceContent } from "../trace/trace_content.ts";
import { rewritePage, withForms } from "./rewrite_page.ts";

/** What a form prints to be written over. */
export const BLANK = /^[_.…·□☐]+$/u;

/**
 * Has the underscores and dots within `bounds` read as a space. They show as before, but a reader of the text would
 * otherwise mix them with what is written there, or put that on a line of its own.
 */
export async function muteBlanks({ job, file, overlay }: Editor, page: Page, bounds: Bounds): Promise<void> {
  const sheet = { owner: page.dict, content: pageContent(page), scope: ownScope(page) };
  const fonts = new FontBook(file), tags = new Tags(file);
  traceContent(sheet, { fonts, tags, survey: true });
  await fonts.study(job);
  const { root } = traceContent(sheet, { fonts, tags, survey: false });
  // A form that changes is copied, which would part a tagged one from its structure.
  const drawings = withForms(root, ({ stream }) => !get(stream, "StructParents"));
  const blanks = drawings.flatMap(({ shows }) => [...shows.values()].flat()).filter(({ facts, matrix, span }) => {
    const cell = transformed(facts.cell, matrix), shared = intersection(cell, bounds);
    return BLANK.test(facts.text) && span?.actualText === undefined && areaOf(shared) > areaOf(cell) / 10;
  });
  const moves = new Map(blanks.map((glyph) => [glyph, { by: 0, scale: 1, isMuted: true }]));
  const shop = { file, book: fonts, resources: overlay.resources, originals: new Originals(file) };
  rewritePage(shop, page.dict, root, { moves, paths: new Map() });
}
