// PDFs and updates written out as syntax, owing nothing to src/pdf. Objects are given as {number: body}.
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";

export const bytesOf = (text) => new Uint8Array(Buffer.from(text, "latin1"));
export const textOf = (bytes) => Buffer.from(bytes).toString("latin1");

export function stream(data, entries = "") {
  return `<<${entries}/Length ${data.length}>>\nstream\n${data}\nendstream`;
}

export const ONE_PAGE = {
  1: "<</Type/Catalog/Pages 2 0 R>>",
  2: "<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 595 842]>>",
  3: "<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
  4: stream("BT /F 12 Tf 72 720 Td (Pay 100) Tj ET"),
  5: "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
};

export const AMOUNT = "/Type/Annot/Subtype/Widget/FT/Tx/T(Amount)/Rect[72 600 272 620]/P 3 0 R/F 4";
export const BUYER = "/Type/Annot/Subtype/Widget/FT/Sig/T(Buyer)/Rect[72 100 272 160]/P 3 0 R/F 4";

/** A text field, Amount (7), and an empty signature field, Buyer (8). */
export const FORM = {
  ...ONE_PAGE,
  1: "<</Type/Catalog/Pages 2 0 R/AcroForm 6 0 R>>",
  3: ONE_PAGE[3].replace("/Contents", "/Annots[7 0 R 8 0 R]/Contents"),
  6: "<</Fields[7 0 R 8 0 R]>>",
  7: `<<${AMOUNT}/V(100)>>`,
  8: `<<${BUYER}>>`,
};

/** `kind` is table, stream or hybrid; the last two keep the objects numbered from 5 in an object stream. */
export function pdfOf(objects, { kind = "table", trailer = "" } = {}) {
  return section("%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", { 0: null, ...objects }, kind, `/ID[<01><02>]${trailer}`, 0);
}

/** `pdf` and an update; a body of null frees the object. */
export function updated(pdf, objects, { kind = "table", trailer = "" } = {}) {
  const text = textOf(pdf);
  const last = (pattern) => [...text.matchAll(pattern)].at(-1)[1];
  const entries = `/ID${last(/\/ID ?(\[.*?\])/g)}/Prev ${last(/startxref\s+(\d+)/g)}${trailer}`;
  return section(text, objects, kind, entries, Number(last(/\/Size (\d+)/g)));
}

function section(text, objects, kind, trailer, size) {
  const rows = new Map();
  size = Math.max(size, ...Object.keys(objects).map((number) => Number(number) + 1));
  const write = (number, body) => {
    rows.set(number, [1, text.length, 0]);
    text += `${number} 0 obj\n${body}\nendobj\n`;
  };
  const packed = [];
  for (const [key, body] of Object.entries(objects)) {
    if (body === null) rows.set(Number(key), [0, 0, 255]);
    else if (kind === "table" || key < 5 || body.includes("stream")) write(Number(key), body);
    else rows.set(Number(key), [2, size, packed.push([key, body]) - 1]);
  }
  if (packed.length > 0) {
    let offset = 0;
    const head = packed.map(([key, body]) => `${key} ${(offset += body.length + 1) - body.length - 1} `).join("");
    const data = head + packed.map(([, body]) => `${body} `).join("");
    write(size++, stream(data, `/Type/ObjStm/N ${packed.length}/First ${head.length}`));
  }
  const sorted = (keep) => [...rows].filter(([, row]) => keep(row)).sort(([a], [b]) => a - b);
  let start = text.length;
  if (kind !== "table") {
    rows.set(size, [1, start, 0]);
    const listed = sorted(([type]) => kind === "stream" || type === 2);
    const fields = listed.map(([, [type, at, third]]) => [type, at >> 16, at >> 8, at, third]);
    const data = fields.flatMap((row, index) => [2, ...row.map((byte, at) => byte - (fields[index - 1]?.[at] ?? 0))]);
    const entries = `/Type/XRef/W[1 3 1]/Index[${listed.map(([number]) => `${number} 1`).join(" ")}]/Size ${size + 1}` +
      `/Filter/FlateDecode/DecodeParms<</Predictor 12/Columns 5>>/Root 1 0 R${trailer}`;
    write(size++, stream(textOf(deflateSync(Uint8Array.from(data))), entries));
  }
  if (kind !== "stream") {
    const hidden = kind === "hybrid" ? `/XRefStm ${start}` : "";
    start = text.length;
    const row = ([type, at]) => type === 1 ? `${String(at).padStart(10, "0")} 00000 n \n` : "0000000000 65535 f \n";
    const table = sorted(([type]) => type !== 2).map(([number, fields]) => `${number} 1\n${row(fields)}`).join("");
    text += `xref\n${table}trailer\n<</Size ${size}/Root 1 0 R${trailer}${hidden}>>\n`;
  }
  return bytesOf(`${text}startxref\n${start}\n%%EOF\n`);
}

/** The newest body of an object that stands outside any object stream. */
export function bodyOf(pdf, number) {
  return [...textOf(pdf).matchAll(new RegExp(`\\n${number} 0 obj\\n([^]*?)\\nendobj`, "g"))].at(-1)[1];
}

export function replaced(pdf, from, to) {
  const text = textOf(pdf);
  if (text.replace(from, to) === text) throw new Error(`the PDF has no ${from}`);
  return bytesOf(text.replace(from, to));
}
