import { latin1Bytes, latin1Text } from "../../base/bytes.ts";
import { getDict, type PDFDict, type PdfFile, PDFRawStream, PDFRef, put } from "../../pdf/mod.ts";
import type { Resources } from "../../write/resources.ts";
import { invert, multiply } from "../content/geometry.ts";
import { type Operation, operation } from "../content/operation.ts";
import { addResource, lookUp, useOf } from "../content/resources.ts";
import { writeContent } from "../content/write_content.ts";
import { overwrite } from "../objects/reachable.ts";
import type { Drawing, Span } from "../trace/drawing.ts";
import type { FontBook } from "../trace/font_book.ts";
import type { Originals } from "../trace/originals.ts";
import { shadowWithout } from "../trace/shadows.ts";
import type { Plan } from "./plan_page.ts";
import { type Fonts, showMoved } from "./show_moved.ts";

type Moves = Pick<Plan, "moves" | "paths">;

export interface Workshop {
  file: PdfFile;
  book: FontBook;
  resources: Resources;
  originals: Originals;
}

/** The forms that it draws. Patterns and masks are not text to be read. */
function formsOf({ children, content }: Drawing): [index: number, form: Drawing][] {
  return [...children].filter(([index]) => content.operations[index].operator === "Do");
}

export function withForms(drawing: Drawing, enters: (form: Drawing) => boolean = () => true): Drawing[] {
  return [drawing, ...formsOf(drawing).flatMap(([, form]) => enters(form) ? withForms(form, enters) : [])];
}

function fontsOf({ file, book, resources }: Workshop, { scope }: Drawing): Fonts {
  return {
    own({ style }): string {
      const dict = book.dictOf(style.font), listed = scope.map((each) => getDict(each, "Font")).find(Boolean);
      const name = listed?.keys().find((key) => listed.lookup(key) === dict);
      return name ? latin1Text(name.asBytes()) : addResource(scope, "Font", file.add(dict));
    },
    added(item): [string, string] {
      const { number, writer } = resources.font(item.font);
      resources.takeDictionary();
      return [addResource(scope, "Font", PDFRef.of(number)), writer.show(item)];
    },
  };
}

/** Without the /ActualText that still has the old words; the glyphs now speak for themselves. */
function withoutActualText({ content, scope }: Drawing, { index }: Span): Operation {
  const step = content.operations[index], [tag, properties] = step.operands;
  if (properties instanceof Map) {
    return operation(
      "BDC",
      tag,
      new Map([...properties].filter(([key]) => key !== "ActualText")),
    );
  }
  put(lookUp(scope, useOf(step)) as PDFDict, "ActualText", undefined);
  return step;
}

/** Undefined where nothing changes. */
function rewritten(shop: Workshop, drawing: Drawing, plan: Moves): string | undefined {
  const { file, originals } = shop, { operations } = drawing.content, edits = new Map<number, Operation[]>();
  for (const [index, glyphs] of drawing.shows) {
    if (!glyphs.some((glyph) => plan.moves.has(glyph))) continue;
    edits.set(index, showMoved(operations[index], glyphs, plan.moves, fontsOf(shop, drawing)));
  }
  for (const path of drawing.paths.filter((each) => plan.paths.has(each))) {
    const [first, last] = [path.building[0], path.ending.at(-1)!];
    const matrix = [path.matrix, plan.paths.get(path)!, invert(path.matrix)].reduce(multiply);
    edits.set(first, [operation("q"), operation("cm", ...matrix), operations[first]]);
    edits.set(last, [operations[last], operation("Q")]);
  }
  for (const path of drawing.paths) {
    const shadow = shadowWithout(drawing, path, (glyph) => plan.moves.has(glyph));
    if (!shadow) continue;
    for (const index of shadow.length > 0 ? path.building : [...path.building, ...path.ending]) edits.set(index, []);
    edits.set(path.building[0], shadow);
  }
  for (const span of drawing.spans) {
    if (span.touched && span.actualText !== undefined) edits.set(span.index, [withoutActualText(drawing, span)]);
  }
  for (const [index, form] of formsOf(drawing)) {
    const text = rewritten(shop, form, plan), original = form.stream!;
    if (text === undefined) originals.keep(original);
    else {
      const copy = originals.replace(original, text, false, () => file.makeStream(original.dict, latin1Bytes(text)));
      edits.set(index, [operation("Do", { name: addResource(drawing.scope, "XObject", copy) })]);
    }
  }
  return edits.size > 0 ? writeContent(operations.flatMap((step, index) => edits.get(index) ?? step)) : undefined;
}

/** `owner` is a page's dictionary, or an appearance. */
export function rewritePage(shop: Workshop, owner: PDFDict | PDFRawStream, root: Drawing, plan: Moves): void {
  const { file } = shop, text = rewritten(shop, root, plan);
  if (text === undefined) return;
  if (owner instanceof PDFRawStream) return overwrite(owner, file.makeStream(owner.dict, latin1Bytes(text)));
  put(owner, "Contents", file.add(file.makeStream({}, latin1Bytes(text))));
  // A thumbnail, or an editor's own copy of the page, would still have the old words.
  for (const key of ["Thumb", "PieceInfo"]) put(owner, key, undefined);
}
