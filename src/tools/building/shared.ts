// Arguments and steps that the building tools have in common.
import * as z from "zod";
import { mmToPoints } from "../../base/units.ts";
import { plain, source } from "../../executor/fields.ts";
import type { Positioned } from "../../executor/result_fields.ts";
import type { Context, Outcome } from "../../executor/tool.ts";
import { positionOf } from "../../layout/cursor.ts";
import { missingGlyphs, unreadIcons } from "../../model/conformance.ts";
import type { Draft, DraftChange } from "../../model/draft.ts";
import type { FontFace, Typesetter } from "../../model/font.ts";
import { measuredSize, PAGE_SIZE_NAMES } from "../../model/page_size.ts";
import { FONT_SIZES, THEMES } from "../../model/style.ts";

export const fontSize = z.number().min(FONT_SIZES.min).max(FONT_SIZES.max);
export const color = plain(z.string().describe("#rrggbb or a CSS name"));

/** Millimetres in, points out. */
const length = plain(z.number().min(0).transform(mmToPoints));

/** As `length`, where 0 means "work it out". */
const side = plain(z.number().min(0).transform((mm) => mmToPoints(mm) || undefined));

export const placeAndSize = {
  x: length.optional(),
  y: length.optional(),
  width: side.optional(),
  height: side.optional(),
};

export function pageSizeField(): z.ZodType<string, string> {
  const problem = `must be one of ${PAGE_SIZE_NAMES.join(", ")}, or a size such as 62x29mm`;
  const measured = z.string().refine((text) => !!measuredSize(text), problem).describe("Such as 62x29mm or 4x6in");
  return plain(z.union([z.enum(PAGE_SIZE_NAMES), measured]));
}

export const styleFields = () => ({
  css: z.string().optional(),
  theme: z.enum(THEMES).optional(),
});

export const markupFields = () => ({
  ...styleFields(),
  data: z.union([z.record(z.string(), z.unknown()), source()]).describe(
    "Fills it as a Liquid template; or a file",
  )
    .optional(),
  records: z.union([z.array(z.unknown()), source()]).describe("A list, CSV or XLSX: add a copy for each").optional(),
  group_by: plain(z.string().describe("One copy a value of this column")).optional(),
  input_locale: plain(z.string().describe("de reads 1.234,50")).optional(),
  toc: z.boolean().optional(),
  form: z.boolean().describe("Make inputs fillable fields").optional(),
  base_dir: plain(z.string()).optional(),
  name: plain(z.string().describe("For warnings")).optional(),
});

/**
 * Lays text out with the fonts that it needs, and reports any character that none has. `families` are those that the
 * text asks for, where that is not just the draft's current one.
 */
export async function typeset<T>(
  { settings, embedsFonts, style }: Draft,
  context: Context,
  { texts, families = [style.family], faces, outlines, hyphenates }: {
    texts(): Iterable<string>;
    families?: Iterable<string>;
    faces?: FontFace[];
    /** Whether the shapes of letters are needed, which the standard fonts lack. */
    outlines?: boolean;
    hyphenates?: boolean;
  },
  layOut: (typesetter: Typesetter) => T | Promise<T>,
): Promise<T> {
  const { openTypesetter } = await import("../../fonts/typesetter.ts");
  const typesetter = await openTypesetter({
    ...settings,
    texts,
    families,
    faces,
    embed: embedsFonts || !!outlines,
    warn: context.warn,
  });
  if (hyphenates) typesetter.hyphenate = (await import("../../fonts/hyphenation.ts")).hyphenator(context.warn);
  const result = await layOut(typesetter);
  const { conformance } = settings;
  for (const warning of [missingGlyphs(conformance, typesetter.missing), unreadIcons(conformance, texts)]) {
    if (warning) context.warn(warning);
  }
  return result;
}

export function positioned(id: string, draft: Draft, change: DraftChange): Outcome<Positioned> & { data: Positioned } {
  return { change, data: { document_id: id, position: positionOf(draft, change) } };
}
