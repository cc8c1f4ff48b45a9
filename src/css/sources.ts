// Ties the author's CSS to the files that it names and to its place in the user's files.
import { Failure, quote } from "../base/failure.ts";
import { lazy } from "../base/lazy.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import type { CssImage } from "../model/computed_style.ts";
import type { Picture } from "../model/picture.ts";
import type { CascadeOptions, SheetSource } from "./cascade_types.ts";
import { decodeSheet, preprocessed, type Source } from "./syntax/source.ts";

export interface Sources {
  /** CSS within the document, from `line` on. */
  inDocument(css: string, line: () => number): Source;
  ofSheet(sheet: SheetSource): Source;
  /** Counts a sheet towards the limits. */
  counted(source: Source): Source;
  /** Of the sheets counted so far. */
  namesFiles(): boolean;
  /** Has the loader asked again for each picture, when it is next needed. */
  forgetPictures(): void;
}

export const NAMES_FILE = /url\(|image-set\(/i;
/** Fonts and sheets are no reason to load the readers of pictures. */
const NO_PICTURES = /(?:[{;\s]src\s*:|@import)(?:[\s,]*(?:url|local|format)\([^()]*\))+/gi;
const MOST_WARNINGS = 100;

export function openSources(
  { name: documentName, hasLines = true, loader, warn }: Pick<CascadeOptions, "name" | "hasLines" | "loader" | "warn">,
  quirks: boolean,
): Sources {
  const warned = new Set<string>();
  const images = new Map<string, CssImage>();
  const pictures = new Map<string, Picture | undefined>();
  const total = { sheets: 0, size: 0, namesFiles: false };

  function counted(source: Source): Source {
    const refuse = (limit: string): never => {
      throw new Failure(`${source.placeOf(0)}: the style sheets are past the limit of ${limit}`);
    };
    if (++total.sheets > LIMITS.sheets) refuse(`${LIMITS.sheets} sheets`);
    if ((total.size += source.css.length) > LIMITS.sheetBytes) refuse(mebibytes(LIMITS.sheetBytes));
    total.namesFiles ||= NAMES_FILE.test(source.css.replace(NO_PICTURES, ""));
    return source;
  }

  /** `paths` are the sheet's own and those of the sheets that led to it. A `firstLine` of 0 is unknown. */
  function sourceOf(text: string, name: string | undefined, firstLine: () => number, paths: string[]): Source {
    const css = preprocessed(text);
    const [base] = paths;
    const lineEnds = lazy(() => [...css.matchAll(/\n/g)].map(({ index }) => index));
    const placeOf = (offset: number): string => {
      const line = firstLine() && `line ${firstLine() + 1 + lineEnds().findLastIndex((end) => end < offset)}`;
      return [name, line].filter(Boolean).join(", ") || "CSS";
    };
    // What a file does on many lines is said once, of the first that is met.
    const warnAt = (offset: number, message: string): void => {
      const key = `${name}\n${message}`;
      if (warned.has(key) || warned.size > MOST_WARNINGS) return;
      warned.add(key);
      warn(
        warned.size > MOST_WARNINGS
          ? `the CSS has more than ${MOST_WARNINGS} warnings; the rest are not shown`
          : `${placeOf(offset)}: ${message}`,
      );
    };
    const attempt = <T>(offset: number, load: () => T): T | undefined => {
      try {
        return load();
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        warnAt(offset, error.message);
      }
    };
    const read: Source["read"] = (offset, url) => attempt(offset, () => loader.read(url, base));
    return {
      css,
      quirks,
      placeOf,
      warn: warnAt,
      read,
      image(offset, url): CssImage {
        const key = `${base}\n${url}`;
        const picture = (): Picture | undefined => {
          if (url && !pictures.has(key)) pictures.set(key, attempt(offset, () => loader.picture(url, base)));
          return pictures.get(key);
        };
        return images.get(key) ?? images.set(key, { kind: "url", picture }).get(key)!;
      },
      sheet(offset, url): Source | undefined {
        const file = read(offset, url);
        if (!file) return undefined;
        const isData = /^data:/i.test(url);
        if (!isData && paths.includes(file.path)) return void warnAt(offset, `the sheet ${quote(url)} imports itself`);
        return counted(
          sourceOf(
            decodeSheet(file.bytes),
            isData ? "a data: URL" : url,
            () => 1,
            isData ? paths : [file.path, ...paths],
          ),
        );
      },
    };
  }

  return {
    inDocument: (css, line) => sourceOf(css, documentName, hasLines ? line : () => 0, []),
    ofSheet: ({ name, content }) => sourceOf(content, name, () => 1, []),
    counted,
    namesFiles: () => total.namesFiles,
    forgetPictures: () => pictures.clear(),
  };
}
