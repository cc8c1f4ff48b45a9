import { Buffer } from "node:buffer";
import type { Element } from "@xmldom/xmldom";
import { type StoredText, withoutMarkup } from "../../base/stored_text.ts";
import { canDecode, decodeStream } from "../decode_stream.ts";
import { get, getDict, getList, getName, getText, textOf } from "../entries.ts";
import { listFields, ownerOf } from "../fields.ts";
import { type PDFObject, PDFRawStream } from "../objects.ts";
import type { Page } from "../pages.ts";
import type { PdfFile } from "../pdf_file.ts";
import { decodeText, nameText } from "../text_strings.ts";
import { listAttachments } from "./attachments.ts";
import { readXmp } from "./metadata.ts";
import { readNavigation } from "./navigation.ts";

function stringOrStream(value: PDFObject | undefined): string {
  return value instanceof PDFRawStream && canDecode(value) ? decodeText(decodeStream(value)) : textOf(value) ?? "";
}

/** Rich text repeats the plain text beside it, unless an editor changed only one. */
function withRichText(plain: string[], rich: PDFObject | undefined): string[] {
  const text = withoutMarkup(stringOrStream(rich));
  return text.replace(/\s/g, "") === plain.join("").replace(/\s/g, "") ? plain : [...plain, text];
}

function comments(pages: readonly Page[]): StoredText[] {
  return pages.flatMap(({ dict }, pageIndex) =>
    getList(dict, "Annots").filter((annotation) => getName(annotation, "Subtype") !== "Widget").flatMap((note) => {
      const where = getName(note, "Subtype") === "Link" ? "link" : "comment";
      const texts = withRichText([stringOrStream(get(note, "Contents"))], get(note, "RC"));
      return [...texts, getText(note, "T"), getText(note, "Subj")].map((text = "") => ({ text, where, pageIndex }));
    })
  );
}

function fieldValues(file: PdfFile, pages: readonly Page[]): StoredText[] {
  const pageOf = new Map(pages.flatMap(({ dict }, index) => getList(dict, "Annots").map((each) => [each, index])));
  return listFields(file).flatMap(({ name, value, lineage, widgets }) => {
    const inherited = (key: string): PDFObject[] => getList(ownerOf(lineage, key), key);
    const tooltip = getText(ownerOf([...lineage, ...widgets.map(({ dict }) => dict)], "TU"), "TU");
    const texts = [
      ...withRichText(inherited("V").map(stringOrStream), inherited("RV")[0]),
      ...inherited("DV").map(stringOrStream),
    ];
    const place = { where: "form field" as const, pageIndex: pageOf.get(widgets[0]?.dict) };
    return [
      ...[...new Set(texts)].map((text) => ({ ...place, text, labels: [name, tooltip ?? ""] })),
      ...["Name", "Reason", "Location", "ContactInfo"].map((key) => ({ ...place, text: getText(value, key) ?? "" })),
    ];
  });
}

/** A list's items are labelled by the property that holds the list. */
function propertyOf(element: Element): string {
  let owner = element;
  for (let level = 0; level < 2 && owner.prefix === "rdf"; level++) owner = owner.parentNode as Element;
  return owner.localName ?? "";
}

function metadata(file: PdfFile): StoredText[] {
  const info = getDict(file.trailer, "Info");
  const entries = [
    ...info?.keys().map((key) => [nameText(key), textOf(info.lookup(key)) ?? ""]) ?? [],
    ...[...readXmp(file)?.getElementsByTagName("*") ?? []].flatMap((element) => [
      ...[...element.attributes].filter(({ prefix }) => prefix !== "xmlns").map((
        each,
      ) => [each.localName!, each.value]),
      ...[...element.childNodes].map((child) => [propertyOf(element), child.nodeValue?.trim() ?? ""]),
    ]),
  ];
  // XMP repeats the Info dictionary.
  return [...Map.groupBy(entries, ([, text]) => text)]
    .map(([text, all]) => ({ text, where: "metadata", labels: [...new Set(all.map(([key]) => key))] }));
}

function unescaped(address: string): string {
  return address.replace(
    /(?:%[\da-f]{2})+/gi,
    (run) => new TextDecoder().decode(Buffer.from(run.replaceAll("%", ""), "hex")),
  );
}

export function readStoredTexts(file: PdfFile, pages: readonly Page[]): StoredText[] {
  const { links, outline } = readNavigation(file, pages);
  const texts: StoredText[] = [
    ...comments(pages),
    ...fieldValues(file, pages),
    ...links.map(({ url, file, page }) => ({
      text: unescaped(url ?? file ?? ""),
      where: "link" as const,
      pageIndex: page - 1,
    })),
    ...outline.map(({ title }) => ({ text: title, where: "outline" as const })),
    ...listAttachments(file, pages).map(({ name, description = "" }) => ({
      text: `${name}\t${description}`,
      where: "attachment" as const,
    })),
    ...metadata(file),
  ];
  return texts.filter(({ text }) => text.trim());
}
