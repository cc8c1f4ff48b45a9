import { strToU8, zipSync } from "fflate";

const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const relations = (targets) =>
  `<Relationships>${
    targets.map(([type, target], at) => `<Relationship Id="r${at}" Type="${OFFICE}/${type}" Target="${target}"/>`)
      .join("")
  }</Relationships>`;

/** An XLSX file. `sheets` maps a name to the XML of its rows. Style N has `formats[N]`, a built-in id or a code. */
export function workbook(sheets, { strings = [], formats = [0], properties = "" } = {}) {
  const names = Object.keys(sheets);
  const parts = {
    "_rels/.rels": relations([["officeDocument", "xl/workbook.xml"]]),
    "xl/_rels/workbook.xml.rels": relations([
      ...names.map((_, at) => ["worksheet", `sheets/${at}.xml`]),
      ["sharedStrings", "/xl/strings.xml"],
      ["styles", "styles.xml"],
    ]),
    "xl/workbook.xml": `<x:workbook><x:workbookPr ${properties}/><x:sheets>${
      names.map((name, at) => `<x:sheet name="${name}" r:id="r${at}"/>`).join("")
    }</x:sheets></x:workbook>`,
    "xl/strings.xml": `<sst>${strings.map((text) => `<si>${text}</si>`).join("")}</sst>`,
    "xl/styles.xml": `<styleSheet><numFmts>${
      formats.map((code, at) => typeof code === "string" ? `<numFmt numFmtId="${200 + at}" formatCode='${code}'/>` : "")
        .join("")
    }</numFmts><cellXfs>${
      formats.map((code, at) => `<xf numFmtId="${typeof code === "string" ? 200 + at : code}"/>`).join("")
    }</cellXfs></styleSheet>`,
  };
  names.forEach((name, at) => {
    parts[`xl/sheets/${at}.xml`] = `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`;
  });
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}

/** Rows of text and numbers. */
export function rowsOf(rows) {
  const cell = (value) =>
    typeof value === "number" ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  return rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
}
