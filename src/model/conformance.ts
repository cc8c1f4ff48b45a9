// What the standards forbid. Each rule refuses at the call that would break it, while the cause can still be mended.
import { Failure } from "../base/failure.ts";
import { codePointOf } from "../base/printable.ts";
import type { Image } from "./image.ts";

export const CONFORMANCES = ["pdfa-4", "pdfua-2"] as const;
export type Conformance = typeof CONFORMANCES[number];

const NAMES: Record<Conformance, string> = { "pdfa-4": "PDF/A-4", "pdfua-2": "PDF/UA-2" };
const MISSING_SHOWN = 10;

export function checkTitle(conformance: Conformance[], title: string | undefined): void {
  if (conformance.includes("pdfua-2") && !title?.trim()) {
    throw new Failure("PDF/UA-2 needs a title", "give the document a title");
  }
}

export function checkImage(conformance: Conformance[], image: Image, alt: string | undefined, name: string): void {
  checkAltText(conformance, alt, name);
  checkImageColors(conformance, image, name);
}

export function checkAltText(conformance: Conformance[], alt: string | undefined, name: string): void {
  if (conformance.includes("pdfua-2") && !alt?.trim()) {
    throw new Failure(
      `PDF/UA-2 needs alt text for ${name}`,
      "say what the image shows: pass alt, or in Markdown write ![what it shows](file)",
    );
  }
}

export function checkImageColors(conformance: Conformance[], image: Image, name: string): void {
  if (conformance.includes("pdfa-4") && image.samples.channels === 4 && !image.profile) {
    throw new Failure(
      `PDF/A-4 cannot hold ${name}: it is CMYK with no colour profile`,
      "convert it to RGB, or save it with its profile embedded",
    );
  }
}

/** The warning for characters that no font has. Both standards forbid the empty box, so under them it is thrown. */
export function missingGlyphs(conformance: Conformance[], missing: Set<string>): string | undefined {
  if (missing.size === 0) return undefined;
  const names = [...missing].slice(0, MISSING_SHOWN).map((char) => {
    const code = codePointOf(char);
    return /\p{C}/u.test(char) ? code : `${char} (${code})`;
  });
  const more = missing.size > names.length ? ` and ${missing.size - names.length} more` : "";
  const problem = `no font has ${names.join(", ")}${more}`;
  const fix = "add a font that does, through font_dirs or --font";
  if (conformance.length) throw new Failure(`${problem}, which ${NAMES[conformance[0]]} does not allow`, fix);
  return `${problem}, so an empty box is drawn; ${fix}`;
}

/** Icon fonts use these, and they mean nothing to a screen reader. */
export const PRIVATE_USE = /\p{Co}/u;

/** PDF/UA-2, 8.4.3, wants other text in place of a private-use character. This warns that it will be a blank. */
export function unreadIcons(conformance: Conformance[], texts: () => Iterable<string>): string | undefined {
  for (const text of conformance.includes("pdfua-2") ? texts() : []) {
    const [icon] = text.match(PRIVATE_USE) ?? [];
    if (!icon) continue;
    return `private-use characters such as ${codePointOf(icon)} are left unread by screen readers; ` +
      "where an icon has a meaning, use a picture with alt text";
  }
}
