import { latin1Text } from "../../base/bytes.ts";
import { Failure } from "../../base/failure.ts";
import { LIMITS, mebibytes } from "../../base/limits.ts";
import {
  decodeStream,
  get,
  getDict,
  getList,
  getName,
  getRaw,
  type Page,
  type PDFDict,
  type PDFObject,
  PDFRawStream,
  type PDFRef,
  put,
} from "../../pdf/mod.ts";
import { imageEntries } from "./inline_image.ts";
import { nameOf, type Operation } from "./operation.ts";
import { type Content, parseContent } from "./parse_content.ts";

/** Streams that are read as one, as a page's are. */
export function readContent(streams: readonly PDFObject[]): Content {
  // Half the limit on one stream, as the text of all of them must fit in one string.
  const limit = LIMITS.inflatedBytes / 2;
  let text = "";
  for (const stream of streams.filter((item) => item instanceof PDFRawStream)) {
    const bytes = decodeStream(stream, limit);
    if (text.length + bytes.length > limit) {
      throw new Failure(`a page's content is past the limit of ${mebibytes(limit)}`);
    }
    text += `${latin1Text(bytes)}\n`;
  }
  return parseContent(text);
}

export function pageContent(page: Page): Content {
  return readContent(getList(page.dict, "Contents"));
}

/** For each operator that names a resource: the kind of resource, and which operand from the end holds the name. */
const USES = new Map<string, [category: string, fromEnd: number]>([
  ["Do", ["XObject", 1]],
  ["Tf", ["Font", 2]],
  ["gs", ["ExtGState", 1]],
  ["sh", ["Shading", 1]],
  ["scn", ["Pattern", 1]],
  ["SCN", ["Pattern", 1]],
  ["cs", ["ColorSpace", 1]],
  ["CS", ["ColorSpace", 1]],
  ["BDC", ["Properties", 1]],
  ["DP", ["Properties", 1]],
]);

export interface Use {
  category: string;
  name: string;
}

export function useOf({ operator, operands }: Operation): Use | undefined {
  if (operator === "BI" && operands[0] instanceof Map) {
    const space = imageEntries(operands[0]).get("ColorSpace");
    const name = nameOf(Array.isArray(space) ? space[1] : space);
    return name === undefined ? undefined : { category: "ColorSpace", name };
  }
  const use = USES.get(operator);
  const name = use && nameOf(operands.at(-use[1]));
  return use && name !== undefined ? { category: use[0], name } : undefined;
}

export function keyFor(name: string): string {
  return name.includes("#") ? name.replaceAll("#", "#23") : name;
}

/**
 * Where a stream's names are looked up: its own resources, then those of what draws it. Viewers fall back on these for
 * a stream that has none (ISO 32000-2, 7.8.3), and some for each name that it lacks.
 */
export type Scope = readonly PDFDict[];

export function scopeOf(owner: PDFObject | undefined, outer: Scope): Scope {
  const own = getDict(owner, "Resources");
  return own ? [own, ...outer] : outer;
}

export function pageScope(page: Page): Scope {
  return page.resources ? [page.resources] : [];
}

export function holderOf(scope: Scope, { category, name }: Use): PDFDict | undefined {
  return getDict(scope.find((resources) => get(getDict(resources, category), keyFor(name))), category);
}

export function lookUp(scope: Scope, use: Use | undefined): PDFObject | undefined {
  return use && get(holderOf(scope, use), keyFor(use.name));
}

/** The content streams that a resource brings with it. */
export function streamsOf(resource: PDFObject | undefined): PDFRawStream[] {
  if (resource instanceof PDFRawStream) {
    return getName(resource, "Subtype") === "Form" || get(resource, "PaintType") ? [resource] : [];
  }
  const glyphs = getDict(resource, "CharProcs");
  const streams = glyphs?.keys().map((key) => glyphs.lookup(key)) ?? [get(getDict(resource, "SMask"), "G")];
  return streams.filter((stream) => stream instanceof PDFRawStream);
}

/** Gives an object a name that the scope, which must not be empty, does not use for another. */
export function addResource(scope: Scope, category: string, ref: PDFRef): string {
  const holder = scope.find((resources) => getDict(resources, category)) ?? scope[0];
  if (!getDict(holder, category)) put(holder, category, {});
  const entries = getDict(holder, category)!;
  let name = `Added${ref.objectNumber}`;
  while (getRaw(entries, name) !== ref && lookUp(scope, { category, name })) name += "_";
  put(entries, name, ref);
  return name;
}

/** Makes sure that a page has resources to add to. */
export function ownScope(page: Page): Scope {
  if (!page.resources) put(page.dict, "Resources", page.resources = page.dict.context.obj({}));
  return [page.resources];
}
