import { quote } from "../base/failure.ts";
import type { Font, FontStyle } from "../model/font.ts";
import { findFamily, isGeneric, kindOfSystemFont } from "./families.ts";

/** A face that a style may use. Its file is read when the font is first asked for. */
export interface Candidate {
  /** Whether the character is within the face's `unicode-range`. */
  claims(codePoint: number): boolean;
  /** Undefined, after a warning, where it cannot be read. */
  font(): Font | undefined;
  /** Those of its `@font-face` rule. */
  features?: string;
  /** Helvetica, Times, Courier or one of their twins. */
  isStandard?: boolean;
}

/** Where a typesetter gets its faces. */
export interface Library {
  /** The faces that `@font-face` rules give this name, the first to be tried first; undefined where there is no rule. */
  declared(name: string, style: FontStyle): Candidate[] | undefined;
  /** `family` is as `findFamily` gives it. */
  installed(family: string, style: FontStyle): Candidate[];
}

export interface FontList {
  style: FontStyle;
  candidates: Candidate[];
  primary: Candidate;
}

const SPACE = 0x20;
const DEFAULT_FAMILY = "times";

/** Resolves `font-family`. Styles that ask for the same fonts get the same list. */
export function fontLists(
  library: Library,
  fontPaths: string[],
  warn?: (message: string) => void,
): (style: FontStyle) => FontList {
  const byStyle = new WeakMap<FontStyle, FontList>();
  const byValue = new Map<string, FontList>();
  const reported = new Set<string>();

  function resolve(style: FontStyle): FontList {
    const candidates: Candidate[] = [];
    const unknown: string[] = [];
    /** Whether the first family that we have is one that the author named, and not just a kind. */
    let isNamed: boolean | undefined;
    for (const name of style.fontFamily) {
      const declared = library.declared(name, style);
      const family = declared ? undefined : findFamily(name, fontPaths);
      if (declared || family) {
        candidates.push(...declared ?? library.installed(family!, style));
        isNamed ??= declared !== undefined || !isGeneric(name);
      } else if (isNamed === undefined) unknown.push(name);
    }
    const missed = isNamed === undefined ? unknown[0] : unknown.find((name) => !kindOfSystemFont(name));
    if (missed !== undefined && !isNamed && !reported.has(missed)) {
      reported.add(missed);
      warn?.(
        `the font family ${quote(missed)} is not available, so another stands in; ` +
          "add it with @font-face, font_dirs or --font",
      );
    }
    const kind = style.fontFamily.map(kindOfSystemFont).find(Boolean);
    const isUsable = (each: Candidate): boolean => each.claims(SPACE) && each.font() !== undefined;
    if (!candidates.some(isUsable)) candidates.push(...library.installed(kind ?? DEFAULT_FAMILY, style));
    return { style, candidates, primary: candidates.find(isUsable)! };
  }

  return (style) => {
    let list = byStyle.get(style);
    if (!list) {
      const { fontFamily, fontSize, fontWeight, fontStyle, fontStretch, fontFeatures, fontVariations } = style;
      const key = [fontSize, fontWeight, fontStyle, fontStretch, fontFeatures, fontVariations, style.language]
        .concat(Number(!style.letterSpacing), fontFamily).join("\0");
      list = byValue.get(key) ?? byValue.set(key, resolve(style)).get(key)!;
      byStyle.set(style, list);
    }
    return list;
  };
}
