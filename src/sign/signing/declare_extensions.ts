import { getDict, getList, getNumber, type Literal, type PdfFile, put, textString } from "../../pdf/mod.ts";
import type { Mechanism } from "../cms/mechanism.ts";

/** Names in the catalog what the signature needs beyond the file's own version (ISO 32000-2, 7.12). */
export function declareExtensions(file: PdfFile, { scheme, digest }: Partial<Mechanism> = {}): void {
  // PAdES became part of PDF in 2.0; before, it is an extension of ETSI's.
  if (file.version < "2.0" && !getDict(getDict(file.catalog, "Extensions"), "ESIC")) {
    declare(file, "ESIC", { BaseVersion: "1.7", ExtensionLevel: 1 });
  }
  if (digest?.startsWith("sha3-")) declareIso(file, 32001, "45874");
  if (scheme === "ed25519") declareIso(file, 32002, "45875");
}

function declareIso(file: PdfFile, level: number, catalogueNumber: string): void {
  const declared = getList(getDict(file.catalog, "Extensions"), "ISO_");
  if (declared.some((extension) => getNumber(extension, "ExtensionLevel") === level)) return;
  declare(file, "ISO_", [...declared, {
    Type: "DeveloperExtensions",
    BaseVersion: "2.0",
    ExtensionLevel: level,
    ExtensionRevision: textString(":2022"),
    URL: textString(`https://www.iso.org/standard/${catalogueNumber}.html`),
  }]);
}

function declare(file: PdfFile, prefix: string, value: Literal): void {
  const extensions = getDict(file.catalog, "Extensions")?.clone() ?? file.makeDict();
  put(extensions, prefix, value);
  put(file.catalog, "Extensions", extensions);
}
