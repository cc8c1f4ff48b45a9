import { Failure, quote } from "../base/failure.ts";
import { lazy } from "../base/lazy.ts";
import type { FontFace, FontStyle } from "../model/font.ts";
import { STANDARD_FAMILIES } from "../model/style.ts";
import { bestFaces, type Face, inRanges } from "./face.ts";
import { facesOf, localFace } from "./families.ts";
import { type FontFile, fontFile } from "./font_file.ts";
import type { Candidate, Library } from "./font_list.ts";
import { instanceOf } from "./instances.ts";
import type { TypesetterOptions } from "./typesetter.ts";

/** A rule's file is read, and warned about, only once, however many typesetters use it. */
const files = new WeakMap<FontFace, FontFile | undefined>();

/** Faces from font files. */
export function embeddedLibrary({ faces = [], fontPaths, warn }: TypesetterOptions): Library {
  const rules = Map.groupBy(faces, (face) => face.family.toLowerCase());

  function fileOf(rule: FontFace): FontFile | undefined {
    if (!files.has(rule)) files.set(rule, firstUsable(rule, fontPaths, warn));
    return files.get(rule);
  }

  function candidates<T extends Face>(
    all: T[],
    style: FontStyle,
    load: (face: T) => FontFile | undefined,
  ): Candidate[] {
    return bestFaces(all, style.fontWeight, style.fontStyle !== "normal", style.fontStretch).map((face) => ({
      claims: (codePoint) => inRanges(face, codePoint),
      font: lazy(() => {
        const file = load(face);
        return file && instanceOf(file, face, style);
      }),
      features: face.features,
    }));
  }

  return {
    declared(name, style): Candidate[] | undefined {
      const own = rules.get(name.toLowerCase());
      // CSS Fonts 4, 4.5.1: of rules that overlap, the last is tried first.
      return own && candidates(own, style, fileOf).reverse();
    },
    installed(family, style): Candidate[] {
      const isStandard = STANDARD_FAMILIES.includes(family);
      return candidates(facesOf(family, fontPaths), style, fontFile).map((each) => ({ ...each, isStandard }));
    },
  };
}

function firstUsable(
  { family, sources }: FontFace,
  fontPaths: string[],
  warn: TypesetterOptions["warn"],
): FontFile | undefined {
  for (const source of sources) {
    try {
      if ("local" in source) {
        const face = localFace(source.local, fontPaths);
        if (face) return fontFile(face);
      } else {
        const bytes = source.read();
        if (bytes) return fontFile({ path: source.name, index: 0, bytes });
      }
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      warn?.(`${error.message}, so it is not used for ${quote(family)}`);
    }
  }
  if (sources.every((source) => "local" in source)) {
    warn?.(`the @font-face rule for ${quote(family)} names no font that is available; give it a url()`);
  }
}
