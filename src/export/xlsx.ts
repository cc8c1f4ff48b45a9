// A workbook of ECMA-376, part 1. Text is written as inline strings, which a spreadsheet never evaluates.
import { zipSync } from "fflate/browser";
import { utf8 } from "../base/bytes.ts";
import { escapeXml } from "../base/xml.ts";
import type { Span } from "../model/page_layout.ts";
import { SQUARE_SCRIPT } from "../model/scripts.ts";
import type { NumberCell } from "./numbers.ts";

export interface Sheet {
  name: string;
  cells: string[][];
  numbers: (NumberCell | undefined)[][];
  spans: Span[];
  headRows: number;
}

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";

/** Places in `cellXfs`; the number formats follow. */
const [TEXT, HEAD, FIRST_NUMBER] = [1, 2, 3];
/** The built-in format "@", and the first number that a workbook may define. */
const [AS_TEXT, FIRST_CUSTOM_FORMAT] = [49, 164];
/** In characters. */
const [NARROWEST, WIDEST] = [8, 60];
/** The earliest date that a ZIP entry can have, so that equal tables make equal files. */
const EPOCH = new Date(1980, 0, 1);

function columnName(index: number): string {
  return (index >= 26 ? columnName(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + index % 26);
}

function reference(row: number, column: number): string {
  return `${columnName(column)}${row + 1}`;
}

function widthsOf({ cells, spans }: Sheet): number[] {
  const wide = new Set(spans.filter((span) => span.column_span > 1).map(({ row, column }) => reference(row, column)));
  const widthOf = (text: string): number => text.length * (SQUARE_SCRIPT.test(text) ? 2 : 1.1) + 2;
  return cells[0].map((_, column) =>
    Math.ceil(
      Math.min(
        WIDEST,
        cells.reduce(
          (most, row, i) => wide.has(reference(i, column)) ? most : Math.max(most, widthOf(row[column])),
          NARROWEST,
        ),
      ),
    )
  );
}

function sheetXml(sheet: Sheet, formats: string[]): string {
  const { cells, numbers, spans, headRows } = sheet;
  const cellXml = (text: string, row: number, column: number): string => {
    const number = numbers[row][column], at = reference(row, column);
    if (number) return `<c r="${at}" s="${FIRST_NUMBER + formats.indexOf(number.format)}"><v>${number.value}</v></c>`;
    // 22.9.2.19: _x0041_ would be read as A.
    const escaped = escapeXml(text).replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_");
    return text && `<c r="${at}" s="${row < headRows ? HEAD : TEXT}" t="inlineStr"><is><t>${escaped}</t></is></c>`;
  };
  const merges = spans.map(({ row, column, row_span, column_span }) =>
    `<mergeCell ref="${reference(row, column)}:${reference(row + row_span - 1, column + column_span - 1)}"/>`
  );
  const pane = `<pane ySplit="${headRows}" topLeftCell="${
    reference(headRows, 0)
  }" activePane="bottomLeft" state="frozen"/>`;
  return [
    `<worksheet xmlns="${MAIN}"><dimension ref="A1:${reference(cells.length - 1, cells[0].length - 1)}"/>`,
    headRows > 0 ? `<sheetViews><sheetView workbookViewId="0">${pane}</sheetView></sheetViews>` : "",
    "<cols>",
    ...widthsOf(sheet).map((width, i) => `<col min="${i + 1}" max="${i + 1}" width="${width}" customWidth="1"/>`),
    "</cols><sheetData>",
    cells.map((row, i) => `<row r="${i + 1}">${row.map((text, j) => cellXml(text, i, j)).join("")}</row>`).join(""),
    "</sheetData>",
    merges.length > 0 ? `<mergeCells>${merges.join("")}</mergeCells>` : "",
    "</worksheet>",
  ].join("");
}

function stylesXml(formats: string[]): string {
  const style = (format: number, font: number, alignment: string): string =>
    `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" ` +
    `applyAlignment="1"><alignment ${alignment}/></xf>`;
  const defined = formats.map((code, i) =>
    `<numFmt numFmtId="${FIRST_CUSTOM_FORMAT + i}" formatCode="${escapeXml(code)}"/>`
  );
  const face = '<sz val="11"/><name val="Calibri"/>';
  return [
    `<styleSheet xmlns="${MAIN}">`,
    defined.length > 0 ? `<numFmts>${defined.join("")}</numFmts>` : "",
    `<fonts><font>${face}</font><font><b/>${face}</font></fonts>`,
    '<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
    "<borders><border><left/><right/><top/><bottom/><diagonal/></border></borders>",
    '<cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs>',
    style(0, 0, ""),
    style(AS_TEXT, 0, 'vertical="top" wrapText="1"'),
    style(AS_TEXT, 1, 'horizontal="center" vertical="center" wrapText="1"'),
    ...formats.map((_, i) => style(FIRST_CUSTOM_FORMAT + i, 0, 'vertical="top"')),
    '</cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  ].join("");
}

function relationshipsXml(targets: [type: string, path: string][]): string {
  const entries = targets.map(([type, path], i) =>
    `<Relationship Id="r${i + 1}" Type="${OFFICE}/${type}" Target="${path}"/>`
  );
  return `<Relationships xmlns="${PACKAGE}/relationships">${entries.join("")}</Relationships>`;
}

export function toXlsx(sheets: readonly Sheet[]): Uint8Array {
  const formats = [
    ...new Set(sheets.flatMap(({ numbers }) => numbers.flat()).flatMap((number) => number?.format ?? [])),
  ];
  const parts = [
    ...sheets.map((sheet, i) => ({
      type: "worksheet",
      path: `worksheets/sheet${i + 1}.xml`,
      xml: sheetXml(sheet, formats),
    })),
    { type: "styles", path: "styles.xml", xml: stylesXml(formats) },
  ];
  const names = sheets.map(({ name }, i) => `<sheet name="${escapeXml(name)}" sheetId="${i + 1}" r:id="r${i + 1}"/>`);
  const files = {
    "[Content_Types].xml": [
      `<Types xmlns="${PACKAGE}/content-types">`,
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
      `<Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>`,
      ...parts.map(({ type, path }) => `<Override PartName="/xl/${path}" ContentType="${TYPE}.${type}+xml"/>`),
      "</Types>",
    ].join(""),
    "_rels/.rels": relationshipsXml([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${OFFICE}"><bookViews><workbookView/></bookViews>` +
      `<sheets>${names.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationshipsXml(parts.map(({ type, path }) => [type, path])),
    ...Object.fromEntries(parts.map(({ path, xml }) => [`xl/${path}`, xml])),
  };
  const declared = Object.entries(files).map((
    [path, xml],
  ) => [path, utf8(`<?xml version="1.0" encoding="UTF-8"?>\n${xml}`)]);
  return zipSync(Object.fromEntries(declared), { mtime: EPOCH });
}
