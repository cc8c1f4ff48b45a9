import type { FontStyle } from "../model/font.ts";
import type { InstalledFace } from "./face.ts";
import type { Candidate, FontList, Library } from "./font_list.ts";
import type { HanForms } from "./han_forms.ts";
import { ShapingFace, ShapingFont } from "./harfbuzz.ts";
import { assembleFont } from "./sfnt.ts";
import { characterMapOf, userFaces } from "./user_fonts.ts";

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
  #chosen = new Map<FontList, Map<string, Candidate>>();
  #settled = new Map<FontList, Set<number>>();
  #families = new Map<FontStyle, Map<string, Candidate[]>>();

  constructor(private readonly library: Library, private readonly fontPaths: string[]) {}

  /** `cluster` is a character with its marks. `wide` asks for the East Asian form of shared punctuation. */
  faceFor(cluster: string, list: FontList, forms: HanForms, wide: boolean): Candidate {
    const chosen = this.#chosen.get(list) ?? this.#chosen.set(list, new Map()).get(list)!;
    const key = `${cluster}\0${forms}${+wide}`;
    if (!chosen.has(key)) chosen.set(key, this.#choose(cluster, list, forms, wide));
    return chosen.get(key)!;
  }

  /** Whether the list's primary font sets all of this Latin text, which is quicker to learn than each character's font. */
  needsNone(text: string, start: number, end: number, list: FontList): boolean {
    const settled = this.#settled.get(list) ?? this.#settled.set(list, new Set()).get(list)!;
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at);
      if (settled.has(code)) continue;
      if (list.candidates.find((face) => has(face, code)) !== list.primary) return false;
      settled.add(code);
    }
    return true;
  }

  #choose(cluster: string, list: FontList, forms: HanForms, wide: boolean): Candidate {
    const needed = [...cluster].filter((char) => !INVISIBLE.test(char)).map((char) => char.codePointAt(0)!);
    const search = (codes: number[]): Candidate | undefined =>
      this.#candidates(cluster, codes, list, forms, wide).find((face) => codes.every((code) => has(face, code)));
    const face = needed.length === 0
      ? list.primary
      : search(needed) ?? search(needed.slice(0, 1)) ?? this.#family("helvetica", list.style)[0];
    for (const code of needed) if (!has(face, code)) this.missing.add(String.fromCodePoint(code));
    return face;
  }

  *#candidates(cluster: string, codes: number[], list: FontList, forms: HanForms, wide: boolean): Generator<Candidate> {
    const han = [forms, ...HAN_FORMS].map((each) => `Noto Sans ${each}`);
    const facesIn = (families: string[]): Candidate[] => families.flatMap((name) => this.#family(name, list.style));
    if (EMOJI.test(cluster)) yield* facesIn(["Noto Emoji"]);
    if (wide && list.primary.isStandard) yield* facesIn([han[0]]);
    yield* list.candidates;
    yield* facesIn(BY_SCRIPT.filter(([script]) => script.test(cluster)).map(([, name]) => name));
    yield* facesIn([...EAST_ASIAN.test(cluster) ? han : [], "helvetica", ...SYMBOLS, ...han]);
    for (const face of userFaces(this.fontPaths)) {
      if (codes.every((code) => coverageOf(face).covers(code))) yield* facesIn([face.family]);
    }
  }

  #family(name: string, style: FontStyle): Candidate[] {
    const known = this.#families.get(style) ?? this.#families.set(style, new Map()).get(style)!;
    if (!known.has(name)) known.set(name, this.library.installed(name, style));
    return known.get(name)!;
  }
}

function has(face: Candidate, code: number): boolean {
  return face.claims(code) && face.font()?.covers(code) === true;
}

const coverage = new Map<InstalledFace, ShapingFont>();

/** A folder may hold hundreds of fonts, so only the character map of each is loaded. */
function coverageOf(face: InstalledFace): ShapingFont {
  if (!coverage.has(face)) {
    const cmap = characterMapOf(face);
    coverage.set(
      face,
      new ShapingFont(new ShapingFace(assembleFont({ cmap }))),
    );
  }
  return coverage.get(face)!;
}
