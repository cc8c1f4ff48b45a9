import { readParts } from "../host/files.ts";
import { STANDARD_FAMILIES, type TextStyle } from "../model/style.ts";
import { type EmbeddedFont, embeddedFont } from "./embedded_font.ts";
import { faceOf } from "./families.ts";
import type { HanForms } from "./han_forms.ts";
import { ShapingFont } from "./harfbuzz.ts";
import { assembleFont, bytesOf, facesIn } from "./sfnt.ts";
import { type FaceFile, userFaces } from "./user_fonts.ts";

export const EAST_ASIAN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Bopomofo}\u3000-\u30ff\uff00-\uffef]/u;
const EMOJI = /\p{Emoji_Presentation}(?!\ufe0e)|\ufe0f|\u20e3/u;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;

const BY_SCRIPT: [RegExp, string][] = [
  [/\p{scx=Arabic}/u, "Noto Sans Arabic"],
  [/\p{scx=Devanagari}/u, "Noto Sans Devanagari"],
  [/\p{scx=Thai}/u, "Noto Sans Thai"],
  [/\p{sc=Hangul}/u, "Noto Sans KR"],
];
const SYMBOLS = ["Noto Sans Symbols 2", "Noto Sans Symbols", "Noto Sans Math", "Noto Emoji"];
const HAN_FORMS: HanForms[] = ["JP", "SC", "TC", "KR"];

/** Finds a font for each character. It tries the likely ones first, since trying a font means loading it. */
export class Fallback {
  readonly missing = new Set<string>();
  #chosen = new Map<string, EmbeddedFont>();

  constructor(private readonly fontPaths: string[]) {}

  /** `cluster` is a character with its marks. `wide` asks for the East Asian form of shared punctuation. */
  fontFor(cluster: string, style: TextStyle, forms: HanForms, wide: boolean): EmbeddedFont {
    const key = `${cluster}\0${style.family}${+!!style.bold}${+!!style.italic}${forms}${+wide}`;
    if (!this.#chosen.has(key)) this.#chosen.set(key, this.#choose(cluster, style, forms, wide));
    return this.#chosen.get(key)!;
  }

  #choose(cluster: string, style: TextStyle, forms: HanForms, wide: boolean): EmbeddedFont {
    const needed = [...cluster].filter((char) => !INVISIBLE.test(char));
    const has = (font: Pick<ShapingFont, "covers">, char: string): boolean => font.covers(char.codePointAt(0)!);
    const load = (family: string): EmbeddedFont =>
      embeddedFont(faceOf(family, !!style.bold, !!style.italic, this.fontPaths));
    const search = (chars: string[]): EmbeddedFont | undefined => {
      const family =
        candidates(cluster, style.family, forms, wide).find((each) => chars.every((char) => has(load(each), char))) ??
          userFaces(this.fontPaths).find((face) => chars.every((char) => has(coverageOf(face), char)))?.family;
      return family === undefined ? undefined : load(family);
    };
    const font = search(needed) ?? search(needed.slice(0, 1)) ?? load("helvetica");
    for (const char of needed) if (!has(font, char)) this.missing.add(char);
    return font;
  }
}

function candidates(cluster: string, family: string, forms: HanForms, wide: boolean): string[] {
  const han = [forms, ...HAN_FORMS].map((each) => `Noto Sans ${each}`);
  const isStandard = STANDARD_FAMILIES.includes(family);
  return [
    ...EMOJI.test(cluster) ? ["Noto Emoji"] : [],
    ...wide && isStandard ? [han[0]] : [],
    family,
    ...BY_SCRIPT.filter(([script]) => script.test(cluster)).map(([, name]) => name),
    ...EAST_ASIAN.test(cluster) ? han : [],
    "helvetica",
    ...SYMBOLS,
    ...han,
  ];
}

const coverage = new Map<FaceFile, ShapingFont>();

/** A folder may hold hundreds of fonts, so only the character map of each is loaded. */
function coverageOf(face: FaceFile): ShapingFont {
  if (!coverage.has(face)) {
    const cmap = readParts(face.path, (read) => facesIn(read)[face.index]("cmap")) ?? new DataView(new ArrayBuffer(0));
    coverage.set(face, new ShapingFont(assembleFont({ cmap: bytesOf(cmap) }), 0));
  }
  return coverage.get(face)!;
}
