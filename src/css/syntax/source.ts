import { Failure, failureAt, quote } from "../../base/failure.ts";
import type { CssImage } from "../../model/computed_style.ts";

/** The text of a sheet or of a `style` attribute, with what its URLs and its warnings need. */
export interface Source {
  css: string;
  /** Lengths may lack their unit, and colours their `#`. */
  quirks: boolean;
  /** The file and the line. */
  placeOf(offset: number): string;
  warn(offset: number, message: string): void;
  image(offset: number, url: string): CssImage;
  /** Undefined, with a warning, where the file cannot be had. */
  read(offset: number, url: string): { path: string; bytes: Uint8Array } | undefined;
  /** Undefined too where the sheet is one that led here. */
  sheet(offset: number, url: string): Source | undefined;
}

/** CSS Syntax 3, 3.3. */
export function preprocessed(css: string): string {
  return css.replace(/\r\n?|\f/g, "\n").replaceAll("\0", "\ufffd");
}

/** CSS Syntax 3, 3.2: by the byte order mark, or else by `@charset`, or else as UTF-8. */
export function decodeSheet(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 64));
  if (start.startsWith("\xff\xfe")) return new TextDecoder("utf-16le").decode(bytes);
  if (start.startsWith("\xfe\xff")) return new TextDecoder("utf-16be").decode(bytes);
  const label = start.match(/^@charset "(?!utf-16)([^"]*)";/)?.[1];
  try {
    return new TextDecoder(label).decode(bytes);
  } catch {
    return new TextDecoder().decode(bytes);
  }
}

/** CSS that can name no file. */
export function plainSource(css: string, warn: (message: string) => void = () => {}): Source {
  return {
    css: preprocessed(css),
    quirks: false,
    placeOf: () => "a style sheet",
    warn: (_, message) => warn(message),
    image: () => ({ kind: "url", picture: () => undefined }),
    read: () => undefined,
    sheet: (_, url) => void warn(`the sheet ${quote(url)} is not read`),
  };
}

/** Says where a limit was passed. */
export function within<T>(source: Source, offset: number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Failure ? failureAt(source.placeOf(offset), error) : error;
  }
}
