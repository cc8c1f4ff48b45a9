import type { FontStyle } from "../model/font.ts";
import { EmbeddedFont } from "./embedded_font.ts";
import { clamp, type Face } from "./face.ts";
import type { FontFile } from "./font_file.ts";
import type { Variations } from "./harfbuzz.ts";

const PIXELS_PER_POINT = 4 / 3;
/** CSS's default angle for `oblique`. The axis counts the other way. */
const SLANT = -14;

const instances = new WeakMap<FontFile, Map<string, EmbeddedFont>>();

/** The file as a style uses it, with its axes set in the order of CSS Fonts 4, 7.2. `face` is what it was offered as. */
export function instanceOf(file: FontFile, face: Face, style: FontStyle): EmbeddedFont {
  const weight = clamp(style.fontWeight, face.weight);
  const slants = style.fontStyle !== "normal";
  const wanted = new Map([
    ["wght", weight],
    ["wdth", clamp(style.fontStretch, face.stretch)],
    ["opsz", Math.round(style.fontSize * PIXELS_PER_POINT)],
  ]);
  if (slants && file.axes.has("ital")) wanted.set("ital", 1);
  else if (slants) wanted.set("slnt", SLANT);
  for (const [tag, value] of style.fontVariations.split(",").map((setting) => setting.split("="))) {
    wanted.set(tag, Number(value));
  }
  const variations = [...file.axes].flatMap(([tag, range]): Variations =>
    wanted.has(tag) ? [[tag, clamp(wanted.get(tag)!, range)]] : []
  );

  // A face that is offered as bold or italic is taken at its word, and nothing is imitated.
  const ownWeight = file.axes.has("wght") ? clamp(weight, file.axes.get("wght")) : file.weight;
  const bold = ownWeight >= 600 || (face.weight !== undefined && weight >= 600);
  const italic = file.italic || face.italic || (slants && (file.axes.has("ital") || file.axes.has("slnt")));
  const key = `${variations} ${bold} ${italic}`;
  const known = instances.get(file) ?? instances.set(file, new Map()).get(file)!;
  if (!known.has(key)) known.set(key, new EmbeddedFont(file, variations, bold, italic));
  return known.get(key)!;
}
