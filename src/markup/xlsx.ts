// The cells of a workbook (ECMA-376, part 1), as the text that a CSV export of it would hold, but never rounded.
import { posix } from "node:path";
import { unzipSync } from "fflate/browser";
import { Parser } from "saxen";
import { decodeText } from "../base/decode_text.ts";
import { Failure, messageOf, quote } from "../base/failure.ts";
import { LIMITS, mebibytes } from "../base/limits.ts";
import { type CellFormat, cellFormat, numberText } from "./cell_formats.ts";
import { checkRowLimit, type Sheet, sheetOf } from "./csv.ts";

export interface WorkbookOptions {
  /** By default, the first that is not hidden. */
  sheet?: string;
  decimalSign?: string;
  warn(message: string): void;
}

type Attributes = Record<string, string>;
/** Told of each element as it closes, with the text directly within it and the name of its parent. */
type Visit = (tag: string, attributes: Attributes, text: string, parent: string | undefined) => void;
type ReadPart = (path: string | undefined, visit: Visit) => void;

const LAST_COLUMN = 16_384;

export function parseXlsx(bytes: Uint8Array, name: string, options: WorkbookOptions): Sheet {
  const read = partReader(bytes, name);
  const path = relationsOf("", read).find(({ type }) => type === "officeDocument")?.path;
  const sheets: Attributes[] = [];
  let from1904 = false;
  read(path, (tag, attributes) => {
    if (tag === "sheet") sheets.push(attributes);
    if (tag === "workbookPr") from1904 = /^(1|true)$/.test(attributes.date1904);
  });
  if (sheets.length === 0) throw new Failure(`${name} is not an XLSX workbook`, "save it as XLSX or CSV");

  const relations = relationsOf(path!, read);
  const pathOf = (type: string): string | undefined => relations.find((each) => each.type === type)?.path;
  const [strings, formats] = [sharedStrings(pathOf("sharedStrings"), read), formatsOf(pathOf("styles"), read)];
  const { id } = chosenSheet(sheets, name, options);
  const refuse = (problem: string): never => {
    throw new Failure(`${name} is damaged: ${problem}`);
  };
  const textOf = ({ t: type = "n", s: style = "0" }: Attributes, value: string): string => {
    if (type === "s") return value && (strings[Number(value)] ?? refuse("a cell names a text that the file lacks"));
    if (type === "b") return value === "1" ? "TRUE" : "FALSE";
    if (type !== "n" || !value) return unescaped(value);
    if (!Number.isFinite(Number(value))) refuse(`a cell of numbers holds ${quote(value)}`);
    return numberText(Number(value), formats[Number(style)] ?? {}, from1904, options.decimalSign);
  };
  return cellsOf(relations.find((each) => each.id === id)?.path, read, textOf, name);
}

function chosenSheet(sheets: Attributes[], name: string, { sheet, warn }: WorkbookOptions): Attributes {
  const names = sheets.map((each) => quote(each.name)).join(", ");
  if (sheet !== undefined) {
    const named = sheets.find((each) => each.name?.toLowerCase() === sheet.toLowerCase());
    if (named) return named;
    throw new Failure(`${name} has no sheet ${quote(sheet)}`, `it has ${names}`);
  }
  const [first = sheets[0], ...others] = sheets.filter(({ state = "visible" }) => state === "visible");
  if (others.length) {
    warn(`${name} has the sheets ${names}; only ${quote(first.name)} is read, unless --sheet names one`);
  }
  return first;
}

function cellsOf(
  path: string | undefined,
  read: ReadPart,
  textOf: (cell: Attributes, value: string) => string,
  name: string,
): Sheet {
  const [rows, rowNumbers]: [string[][], number[]] = [[], []];
  let [row, number, column]: [string[], number, number] = [[], 0, 0];
  let value: string | undefined;
  let isFormula = false;
  read(path, (tag, attributes, text, parent) => {
    if (tag === "f" && parent === "c") isFormula = true;
    else if (tag === "v" || isString(tag, parent)) value = (value ?? "") + text;
    else if (tag === "c") {
      column = attributes.r ? columnOf(attributes.r) : column + 1;
      if (!(column >= 1 && column <= LAST_COLUMN)) throw new Failure(`${name} is damaged: a cell is in no column`);
      if (isFormula && !value && attributes.t !== "str") {
        throw new Failure(
          `${name}: the formula in ${attributes.r ?? "a cell"} was saved without its result`,
          "open the file in a spreadsheet and save it again",
        );
      }
      const cell = textOf(attributes, value ?? "").replace(/\r\n?/g, "\n").trim();
      if (cell) row[column - 1] = cell;
      [value, isFormula] = [undefined, false];
    } else if (tag === "row") {
      number = /^\d{1,7}$/.test(attributes.r) ? Number(attributes.r) : number + 1;
      if (row.length) {
        rowNumbers.push(number);
        checkRowLimit(rows.push(row), name);
      }
      [row, column] = [[], 0];
    }
  });
  const length = rows.reduce((most, each) => Math.max(most, each.length), 0);
  if (length * rows.length > LIMITS.sheetCells) {
    throw new Failure(`${name} spans more than the limit of ${LIMITS.sheetCells} cells`, "split it into several files");
  }
  return sheetOf(rows.map((each) => Array.from({ length }, (_, at) => each[at] ?? "")), rowNumbers, name, ",");
}

/** `AB12` is in column 28. */
function columnOf(reference: string): number {
  return [...reference.replace(/\d+$/, "")].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
}

/** `rPh` holds the reading of Japanese text, which is no part of it. */
function isString(tag: string, parent: string | undefined): boolean {
  return tag === "t" && parent !== "rPh";
}

/** 22.9.2.19: what XML cannot hold is written as _x000D_. */
function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

function sharedStrings(path: string | undefined, read: ReadPart): string[] {
  const strings: string[] = [];
  let runs = "";
  read(path, (tag, _, text, parent) => {
    if (isString(tag, parent)) runs += text;
    if (tag !== "si") return;
    strings.push(unescaped(runs));
    runs = "";
  });
  return strings;
}

function formatsOf(path: string | undefined, read: ReadPart): CellFormat[] {
  const codes = new Map<string, string>();
  const formats: CellFormat[] = [];
  read(path, (tag, { numFmtId, formatCode }, _, parent) => {
    if (tag === "numFmt" && parent === "numFmts") codes.set(numFmtId, formatCode);
    if (tag === "xf" && parent === "cellXfs") formats.push(cellFormat(Number(numFmtId), codes.get(numFmtId)));
  });
  return formats;
}

function relationsOf(part: string, read: ReadPart): { id: string; type: string; path: string }[] {
  const { dir, base } = posix.parse(part);
  const relations: ReturnType<typeof relationsOf> = [];
  read(posix.join(dir, "_rels", `${base}.rels`), (_, { Id, Type, Target }) => {
    if (!Type || !Target) return;
    const path = Target.startsWith("/") ? Target.slice(1) : posix.join(dir, Target);
    relations.push({ id: Id, type: posix.basename(Type), path });
  });
  return relations;
}

/** A part that is absent has no elements. Prefixes are dropped, since writers choose their own. */
function partReader(bytes: Uint8Array, name: string): ReadPart {
  const damaged = (error: unknown): Failure =>
    error instanceof Failure ? error : new Failure(`${name} is damaged: ${messageOf(error).split("\n")[0]}`);
  const unpack = (path: string): Uint8Array | undefined =>
    Object.values(unzipSync(bytes, {
      filter(entry): boolean {
        if (entry.name.toLowerCase() !== path.toLowerCase()) return false;
        if (entry.originalSize <= LIMITS.inputFileBytes) return true;
        throw new Failure(`${name} unpacks past the limit of ${mebibytes(LIMITS.inputFileBytes)}`);
      },
    }))[0];
  return (path, visit) => {
    try {
      const part = path && unpack(path);
      if (part) walk(decodeText(part, name), visit);
    } catch (error) {
      throw damaged(error);
    }
  };
}

function walk(xml: string, visit: Visit): void {
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  const open: { tag: string; attributes: Attributes; text: string }[] = [];
  const addText = (text: string): void => void (open.length && (open.at(-1)!.text += text));
  const parser = new Parser();
  parser.on("openTag", (name: string, typed: () => Attributes, decode: (text: string) => string) => {
    const attributes: Attributes = {};
    for (const [key, value] of Object.entries(typed())) attributes[local(key)] = decode(value);
    open.push({ tag: local(name), attributes, text: "" });
  });
  parser.on("text", (text: string, decode: (text: string) => string) => addText(decode(text)));
  parser.on("cdata", addText);
  parser.on("closeTag", () => {
    const { tag, attributes, text } = open.pop()!;
    visit(tag, attributes, text, open.at(-1)?.tag);
  });
  parser.parse(xml);
}
