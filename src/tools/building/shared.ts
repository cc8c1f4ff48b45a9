// Arguments and steps that the building tools have in common.
import * as z from "zod";
import { mmToPoints } from "../../base/units.ts";
import { plain } from "../../executor/fields.ts";
import type { Context, Outcome } from "../../executor/tool.ts";
import { positionOf } from "../../layout/cursor.ts";
import { missingGlyphs } from "../../model/conformance.ts";
import type { Draft, DraftChange } from "../../model/draft.ts";
import type { Typesetter } from "../../model/font.ts";
import { FONT_SIZES, STANDARD_FAMILIES } from "../../model/style.ts";

export const fontSize = z.number().min(FONT_SIZES.min).max(FONT_SIZES.max);
export const color = plain(z.string().describe("#rrggbb or a CSS name"));

/** Millimetres in, points out. */
export const length = plain(z.number().min(0).transform(mmToPoints));

/** As `length`, where 0 means "work it out". */
const side = plain(z.number().min(0).transform((mm) => mmToPoints(mm) || undefined));

export const placeAndSize = {
  x: length.optional(),
  y: length.optional(),
  width: side.optional(),
  height: side.optional(),
};

/**
 * Lays text out with the fonts that it needs, and reports any character that none has. `families` are those that the
 * text asks for, besides the draft's current one.
 */
export async function typeset<T>(
  { settings, embedsFonts, style }: Draft,
  context: Context,
  { texts, families = [] }: { texts(): Iterable<string>; families?: Iterable<string> },
  layOut: (typesetter: Typesetter) => T | Promise<T>,
): Promise<T> {
  const { openTypesetter } = await import("../../fonts/typesetter.ts");
  const embed = embedsFonts || [style.family, ...families].some((family) => !STANDARD_FAMILIES.includes(family));
  const typesetter = await openTypesetter({ ...settings, texts, embed });
  const result = await layOut(typesetter);
  const warning = missingGlyphs(settings.conformance, typesetter.missing);
  if (warning) context.warn(warning);
  return result;
}

export function positioned(id: string, draft: Draft, change: DraftChange, more: object = {}): Outcome {
  return { change, data: { document_id: id, ...more, position: positionOf(draft, change) } };
}
