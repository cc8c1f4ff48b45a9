import { Failure, quote } from "../base/failure.ts";
import { nearest } from "../base/nearest.ts";
import { STANDARD_FAMILIES } from "../model/style.ts";
import { type FaceFile, userFaces } from "./user_fonts.ts";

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

const ALIASES: Record<string, string> = {
  arial: "helvetica",
  sans: "helvetica",
  sansserif: "helvetica",
  timesroman: "times",
  timesnewroman: "times",
  serif: "times",
  couriernew: "courier",
  mono: "courier",
  monospace: "courier",
};

const BUNDLED_FACES: FaceFile[] = Object.entries(BUNDLED).flatMap(([family, styles]) =>
  styles.map((style) => ({
    family,
    weight: style.includes("Bold") ? 700 : 400,
    italic: style.includes("Italic"),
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
  return familyNames(fontPaths).find((name) => fold(name) === wanted) ??
    (Object.hasOwn(ALIASES, wanted) ? ALIASES[wanted] : undefined);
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

/** The family's face that is nearest to the style. The user's copy of a family comes before ours. */
export function faceOf(family: string, bold: boolean, italic: boolean, fontPaths: string[]): FaceFile {
  const twin = EMBEDDED_TWINS[family];
  const faces = [...twin ? [] : userFaces(fontPaths), ...BUNDLED_FACES].filter((face) =>
    face.family === (twin ?? family)
  );
  const distance = (face: FaceFile): number =>
    Math.abs(face.weight - (bold ? 700 : 400)) + (face.italic === italic ? 0 : 1000) + (face.narrowness ?? 0) * 2000;
  return faces.reduce((best, face) => distance(face) < distance(best) ? face : best);
}
