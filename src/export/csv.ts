import Papa from "papaparse";
import { utf8 } from "../base/bytes.ts";

/** What a spreadsheet would take for a formula. A signed number or a lone dash is none. */
const FORMULA = /^(?![-+]?\p{Sc}?[\d., ]*[%\p{Sc}]?$)\s*[-+=@－＋＝＠]/u;

/** RFC 4180. Excel takes a file for UTF-8 only if it starts with a byte order mark. */
export function toCsv(rows: string[][]): Uint8Array {
  const text = `${Papa.unparse(rows, { escapeFormulae: FORMULA })}\r\n`;
  return utf8(/[^\0-\x7f]/.test(text) ? `\ufeff${text}` : text);
}
