import { getDict, getText, type PdfFile, put, textString } from "../../pdf/mod.ts";
import type { Claims } from "./claims.ts";
import { type Property, Xmp } from "./xmp.ts";

/** Each has an entry in /Info and a property in XMP, and PDF/A wants the two to agree. */
const ENTRIES = {
  title: ["Title", "dc:title"],
  author: ["Author", "dc:creator"],
  subject: ["Subject", "dc:description"],
  keywords: ["Keywords", "pdf:Keywords"],
  creator: ["Creator", "xmp:CreatorTool"],
} satisfies Record<string, [string, Property]>;

export type Description = Partial<Record<keyof typeof ENTRIES, string>>;

export function readDescription(file: PdfFile): Description {
  const xmp = Xmp.of(file), info = getDict(file.trailer, "Info");
  return Object.fromEntries(
    Object.entries(ENTRIES).map(([name, [key, property]]) => [name, xmp?.get(property) || getText(info, key)]),
  );
}

/** Empty text removes an entry. */
export function writeDescription(file: PdfFile, claims: Claims, description: Description): void {
  const xmp = Xmp.of(file);
  // PDF/A-4 forbids /Info.
  if (!getDict(file.trailer, "Info") && claims.part("PDF/A") !== 4) put(file.trailer, "Info", file.add({}));
  const info = claims.part("PDF/A") === 4 ? undefined : getDict(file.trailer, "Info");
  for (const [name, [key, property]] of Object.entries(ENTRIES)) {
    const value = description[name as keyof Description];
    if (value === undefined) continue;
    xmp?.set(property, value);
    if (info) put(info, key, value ? textString(value) : undefined);
  }
}
