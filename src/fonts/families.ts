import { Failure, quote } from "../base/failure.ts";
import { nearest } from "../base/nearest.ts";
import { STANDARD_FAMILIES } from "../model/style.ts";
import type { InstalledFace } from "./face.ts";
import { userFaces } from "./user_fonts.ts";

const ALL_STYLES = ["Regular", "Bold", "Italic", "BoldItalic"];
const UPRIGHT = ["Regular", "Bold"];

/** The families among the program's assets, with their styles. */
const BUNDLED: Record<string, string[]> = {
  "Arimo": ALL_STYLES,
  "Tinos": ALL_STYLES,
  "Cousine": ALL_STYLES,
  "Noto Sans JP": UPRIGHT,
  "Noto Sans SC": UPRIGHT,
  "Noto Sans TC": UPRIGHT,
  "Noto Sans KR": UPRIGHT,
  "Noto Sans Arabic": UPRIGHT,
  "Noto Sans Devanagari": UPRIGHT,
  "Noto Sans Thai": UPRIGHT,
  "Noto Sans Symbols": UPRIGHT,
  "Noto Sans Symbols 2": ["Regular"],
  "Noto Sans Math": ["Regular"],
  "Noto Emoji": UPRIGHT,
};

/** These have the widths of the standard fonts, and many more characters. */
const EMBEDDED_TWINS: Record<string, string> = { helvetica: "Arimo", times: "Tinos", courier: "Cousine" };

/** From each family to folded names, to the reverse. */
function byName(table: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(table).flatMap(([family, names]) => names.split(" ").map((name) => [name, family])));
}

/** Other names for the same design, or for one of the same widths. */
const ALIASES = byName({
  "helvetica": "arial arialmt liberationsans",
  "times": "timesroman timesnewroman liberationserif",
  "courier": "couriernew liberationmono",
  "Noto Sans JP": "notosanscjkjp",
  "Noto Sans SC": "notosanscjksc",
  "Noto Sans TC": "notosanscjktc",
  "Noto Sans KR": "notosanscjkkr",
});

const GENERIC = byName({
  "helvetica": "sans sansserif systemui uisansserif uirounded applesystem blinkmacsystemfont fantasy",
  "times": "serif uiserif cursive",
  "courier": "mono monospace uimonospace",
  "Noto Sans Math": "math",
  "Noto Emoji": "emoji",
  "Noto Sans SC": "fangsong",
});

/** Fonts that come with one system or another, which a list names in the knowledge that they may be absent. */
const SYSTEM_FONTS = byName({
  helvetica: "helveticaneue segoeui roboto tahoma verdana geneva calibri trebuchetms lucidagrande lucidasans ubuntu " +
    "cantarell oxygen notosans dejavusans bitstreamverasans droidsans sfprotext sfprodisplay aptos",
  times: "georgia cambria palatino palatinolinotype bookantiqua garamond baskerville notoserif dejavuserif",
  courier: "consolas menlo monaco sfmono sfmonoregular lucidaconsole andalemono dejavusansmono ubuntumono",
});

const BUNDLED_FACES: InstalledFace[] = Object.entries(BUNDLED).flatMap(([family, styles]) =>
  styles.map((style) => ({
    family,
    weight: style.includes("Bold") ? [700, 700] : [400, 400],
    italic: style.includes("Italic"),
    names: [`${family} ${style}`],
    path: `fonts/${family.replaceAll(" ", "")}-${style}.ttf`,
    index: 0,
    bundled: true,
  }))
);

function fold(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

export function familyNames(fontPaths: string[]): string[] {
  return [
    ...new Set([...STANDARD_FAMILIES, ...[...BUNDLED_FACES, ...userFaces(fontPaths)].map((face) => face.family)]),
  ];
}

/** The family's own name, for a name typed in any case, or for one of `fontPaths`. */
export function findFamily(typed: string, fontPaths: string[]): string | undefined {
  if (fontPaths.includes(typed)) return userFaces([typed])[0]?.family;
  const wanted = fold(typed);
  if (STANDARD_FAMILIES.includes(wanted)) return wanted;
  return familyNames(fontPaths).find((name) => fold(name) === wanted) ?? ALIASES.get(wanted) ?? GENERIC.get(wanted);
}

export function requireFamily(typed: string, fontPaths: string[]): string {
  const family = findFamily(typed, fontPaths);
  if (family) return family;
  throw new Failure(
    `unknown font family ${quote(typed)}`,
    `did you mean ${nearest(typed, familyNames(fontPaths))}? helvetica, times and courier take every script; ` +
      "add your own with font_dirs or --font",
  );
}

export function isGeneric(name: string): boolean {
  return GENERIC.has(fold(name));
}

/** The standard family of the same kind, where the name is that of a font that comes with some system. */
export function kindOfSystemFont(name: string): string | undefined {
  return SYSTEM_FONTS.get(fold(name));
}

/** `family` is as `findFamily` gives it. The user's copy of a family comes before ours. */
export function facesOf(family: string, fontPaths: string[]): InstalledFace[] {
  const twin = STANDARD_FAMILIES.includes(family) ? EMBEDDED_TWINS[family] : undefined;
  return [...twin ? [] : userFaces(fontPaths), ...BUNDLED_FACES].filter((face) => face.family === (twin ?? family));
}

/** What `local()` names: a face by its full or PostScript name. A regular face also answers to its family's. */
export function localFace(name: string, fontPaths: string[]): InstalledFace | undefined {
  const named = (faces: InstalledFace[], wanted: string): InstalledFace | undefined =>
    faces.find(({ names }) => names.some((each) => [wanted, `${wanted}regular`].includes(fold(each))));
  const [, stem, style] = fold(name).match(/^(.*?)((?:bold)?(?:italic)?)$/s)!;
  const family = ALIASES.get(stem) ?? stem;
  const ours = STANDARD_FAMILIES.includes(family) ? EMBEDDED_TWINS[family] : family;
  return named(userFaces(fontPaths), fold(name)) ?? named(BUNDLED_FACES, fold(ours) + style);
}
