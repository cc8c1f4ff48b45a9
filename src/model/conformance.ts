// What the standards forbid. Each rule refuses at the call that would break it, while the cause can still be mended.
import { Failure, quote } from "../base/failure.ts";
import { codePointOf } from "../base/printable.ts";
import type { Image } from "./image.ts";

export const CONFORMANCES = ["pdfa-4", "pdfua-2", "pdfa-4f", "pdfa-2b", "pdfa-3b", "pdfua-1"] as const;
export type Conformance = typeof CONFORMANCES[number];

export interface Standard {
  name: string;
  family: "pdfa" | "pdfua";
  part: number;
  /** Its conformance level, and the year of its revision, where its claim states them. */
  level?: string;
  year?: number;
  /** Of the PDF that it is based on. */
  version: "1.7" | "2.0";
  /** Where only PDF/A files may be attached: their parts, and the standard that takes any file. */
  attaches?: { parts: number[]; otherwise: Conformance };
}

export const STANDARDS: Record<Conformance, Standard> = {
  "pdfa-2b": {
    name: "PDF/A-2b",
    family: "pdfa",
    part: 2,
    level: "B",
    version: "1.7",
    attaches: { parts: [1, 2], otherwise: "pdfa-3b" },
  },
  "pdfa-3b": { name: "PDF/A-3b", family: "pdfa", part: 3, level: "B", version: "1.7" },
  "pdfa-4": {
    name: "PDF/A-4",
    family: "pdfa",
    part: 4,
    year: 2020,
    version: "2.0",
    attaches: { parts: [1, 2, 4], otherwise: "pdfa-4f" },
  },
  "pdfa-4f": { name: "PDF/A-4f", family: "pdfa", part: 4, level: "F", year: 2020, version: "2.0" },
  "pdfua-1": { name: "PDF/UA-1", family: "pdfua", part: 1, version: "1.7" },
  "pdfua-2": { name: "PDF/UA-2", family: "pdfua", part: 2, year: 2024, version: "2.0" },
};

const MISSING_SHOWN = 10;

export function archivalIn(conformance: Conformance[]): Standard | undefined {
  return conformance.map((each) => STANDARDS[each]).find(({ family }) => family === "pdfa");
}

export function accessibleIn(conformance: Conformance[]): Standard | undefined {
  return conformance.map((each) => STANDARDS[each]).find(({ family }) => family === "pdfua");
}

export function versionOf([first]: Conformance[]): Standard["version"] {
  return first ? STANDARDS[first].version : "2.0";
}

export function checkCombination(conformance: Conformance[]): void {
  const standards = conformance.map((each) => STANDARDS[each]);
  for (const one of standards) {
    const rival = standards.find((other) => other !== one && other.family === one.family);
    if (rival) throw new Failure(`a file can claim only one of ${one.name} and ${rival.name}`, "leave one out");
  }
  const [archival, accessible] = [archivalIn(conformance), accessibleIn(conformance)];
  if (archival && accessible && archival.version !== accessible.version) {
    throw new Failure(
      `${archival.name} is PDF ${archival.version} and ${accessible.name} is PDF ${accessible.version}, ` +
        "so no file can be both",
      "pdfua-1 goes with pdfa-2b and pdfa-3b, and pdfua-2 with pdfa-4 and pdfa-4f",
    );
  }
}

export function checkTitle(conformance: Conformance[], title: string | undefined): void {
  const standard = accessibleIn(conformance);
  if (standard && !title?.trim()) throw new Failure(`${standard.name} needs a title`, "give the document a title");
}

export function checkImage(conformance: Conformance[], image: Image, alt: string | undefined, name: string): void {
  checkAltText(conformance, alt, name);
  checkImageColors(conformance, image, name);
}

export function checkAltText(conformance: Conformance[], alt: string | undefined, name: string): void {
  const standard = accessibleIn(conformance);
  if (standard && !alt?.trim()) {
    throw new Failure(
      `${standard.name} needs alt text for ${name}`,
      "say what the image shows: pass alt, or in Markdown write ![what it shows](file)",
    );
  }
}

export function checkUnlabelled(conformance: Conformance[], name: string): void {
  const standard = accessibleIn(conformance);
  if (standard) {
    throw new Failure(`${standard.name} needs a label for the field ${quote(name)}`, "add a <label>, or aria-label");
  }
}

export function checkImageColors(conformance: Conformance[], image: Image, name: string): void {
  const standard = archivalIn(conformance);
  if (standard && image.samples.channels === 4 && !image.profile) {
    throw new Failure(
      `${standard.name} cannot hold ${name}: it is CMYK with no colour profile`,
      "convert it to RGB, or save it with its profile embedded",
    );
  }
}

/** The warning for characters that no font has. Every standard forbids the empty box, so under them it is thrown. */
export function missingGlyphs(conformance: Conformance[], missing: Set<string>): string | undefined {
  if (missing.size === 0) return undefined;
  const names = [...missing].slice(0, MISSING_SHOWN).map((char) => {
    const code = codePointOf(char);
    return /\p{C}/u.test(char) ? code : `${char} (${code})`;
  });
  const more = missing.size > names.length ? ` and ${missing.size - names.length} more` : "";
  const problem = `no font has ${names.join(", ")}${more}`;
  const fix = "add a font that does, through font_dirs or --font";
  if (conformance.length) throw new Failure(`${problem}, which ${STANDARDS[conformance[0]].name} does not allow`, fix);
  return `${problem}, so an empty box is drawn; ${fix}`;
}

/** Icon fonts use these, and they mean nothing to a screen reader. */
export const PRIVATE_USE = /\p{Co}/u;

/** PDF/UA-2, 8.4.3, wants other text in place of a private-use character. This warns that it will be a blank. */
export function unreadIcons(conformance: Conformance[], texts: () => Iterable<string>): string | undefined {
  for (const text of accessibleIn(conformance) ? texts() : []) {
    const [icon] = text.match(PRIVATE_USE) ?? [];
    if (!icon) continue;
    return `private-use characters such as ${codePointOf(icon)} are left unread by screen readers; ` +
      "where an icon has a meaning, use a picture with alt text";
  }
}
