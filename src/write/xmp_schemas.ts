// The XMP by which a file claims a standard.
import { escapeXml } from "../base/xml.ts";
import { FACTUR_X_FILE } from "../model/attachment.ts";
import type { Standard } from "../model/conformance.ts";

export interface Schema {
  name: string;
  prefix: string;
  uri: string;
  properties: { name: string; value: string | number; description: string }[];
}

export function claimOf({ family, part, level, year }: Standard): Schema {
  return {
    name: `${family === "pdfa" ? "PDF/A" : "PDF/UA"} identification`,
    prefix: `${family}id`,
    uri: `http://www.aiim.org/${family}/ns/id/`,
    properties: [
      { name: "part", value: part, description: "The part of the standard" },
      ...year ? [{ name: "rev", value: year, description: "The year of its revision" }] : [],
      ...level ? [{ name: "conformance", value: level, description: "The conformance level" }] : [],
    ],
  };
}

export const FACTUR_X: Schema = {
  name: "Factur-X PDFA Extension Schema",
  prefix: "fx",
  uri: "urn:factur-x:pdfa:CrossIndustryDocument:invoice:1p0#",
  properties: [
    { name: "DocumentFileName", value: FACTUR_X_FILE, description: "The name of the embedded XML" },
    { name: "DocumentType", value: "INVOICE", description: "The kind of hybrid document" },
    { name: "Version", value: "1.0", description: "The version of the standard that the XML follows" },
    { name: "ConformanceLevel", value: "EN 16931", description: "The profile of the XML" },
  ],
};

export function describe({ prefix, uri, properties }: Schema): string {
  const values = elements(prefix, Object.fromEntries(properties.map(({ name, value }) => [name, value])));
  return `<rdf:Description rdf:about="" xmlns:${prefix}="${uri}">${values}</rdf:Description>`;
}

/** ISO 19005-2, 6.6.2.3: under PDF/A-2 and PDF/A-3, the file itself defines every schema that those do not know. */
export function declare(schemas: Schema[]): string | undefined {
  if (schemas.length === 0) return undefined;
  const list = (kind: string, items: string[]): string =>
    `<rdf:${kind}>${items.map((item) => `\n<rdf:li rdf:parseType="Resource">${item}</rdf:li>`).join("")}</rdf:${kind}>`;
  const definitions = schemas.map(({ name, prefix, uri, properties }) => {
    const each = properties.map(({ name, value, description }) => {
      const valueType = typeof value === "number" ? "Integer" : "Text";
      return elements("pdfaProperty", { name, valueType, category: "external", description });
    });
    return elements("pdfaSchema", { schema: name, namespaceURI: uri, prefix }) +
      `<pdfaSchema:property>${list("Seq", each)}</pdfaSchema:property>`;
  });
  return '<rdf:Description rdf:about="" xmlns:pdfaExtension="http://www.aiim.org/pdfa/ns/extension/"' +
    ' xmlns:pdfaSchema="http://www.aiim.org/pdfa/ns/schema#" xmlns:pdfaProperty="http://www.aiim.org/pdfa/ns/property#">' +
    `<pdfaExtension:schemas>${list("Bag", definitions)}</pdfaExtension:schemas></rdf:Description>`;
}

function elements(prefix: string, values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `<${prefix}:${name}>${escapeXml(String(value))}</${prefix}:${name}>`).join("");
}
