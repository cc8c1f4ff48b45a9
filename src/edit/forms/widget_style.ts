import { latin1Text, toHex } from "../../base/bytes.ts";
import {
  type Field,
  get,
  getDict,
  getName,
  getNumber,
  getNumbers,
  getRectangle,
  ownerOf,
  type PDFDict,
  stringBytes,
} from "../../pdf/mod.ts";
import type { TextBox } from "../../write/text_boxes.ts";
import { nameOf, numbersOf } from "../content/operation.ts";
import { parseContent } from "../content/parse_content.ts";
import { keyFor } from "../content/resources.ts";

/** The space that a widget draws in, upright for its text. */
export interface Frame {
  width: number;
  height: number;
  /** Quarter turns, anticlockwise. */
  turns: number;
  /** Zero where there is no border. */
  border: number;
}

export function frameOf(widget: PDFDict): Frame | undefined {
  const [left, bottom, right, top] = getRectangle(widget, "Rect") ?? [0, 0, 0, 0];
  if (right - left < 1 || top - bottom < 1) return undefined;
  const look = getDict(widget, "MK");
  const turns = (Math.round((getNumber(look, "R") ?? 0) / 90) % 4 + 4) % 4;
  const [width, height] = turns % 2 ? [top - bottom, right - left] : [right - left, top - bottom];
  const stated = getNumber(getDict(widget, "BS"), "W") ?? getNumbers(widget, "Border")?.[2] ?? 1;
  return {
    width,
    height,
    turns,
    border: getNumbers(look, "BC") ? Math.max(0, Math.min(stated, width / 4, height / 4)) : 0,
  };
}

function hexColor(levels: number[]): string {
  const rgb = levels.length === 4
    ? levels.slice(0, 3).map((ink) => (1 - ink) * (1 - levels[3]))
    : levels.length === 1
    ? [levels[0], levels[0], levels[0]]
    : levels;
  return `#${toHex(new Uint8Array(Uint8ClampedArray.from(rgb, (level) => level * 255)))}`;
}

const LEVEL_COUNTS = new Map([["g", 1], ["rg", 3], ["k", 4]]);

type TextLook = Required<Pick<TextBox, "size" | "family" | "bold" | "color" | "align">>;

/** What the default appearance string asks for (ISO 32000-2, 12.7.4.3), in the nearest of our own fonts. */
export function textLookOf(field: Field, widget: PDFDict, form: PDFDict): TextLook {
  const lineage = [widget, ...field.lineage, form];
  const defaults = latin1Text(stringBytes(get(ownerOf(lineage, "DA"), "DA")) ?? new Uint8Array());
  const { operations } = parseContent(defaults);
  const font = operations.findLast(({ operator }) => operator === "Tf");
  const color = operations.findLast(({ operator }) => LEVEL_COUNTS.has(operator));
  const resource = nameOf(font?.operands.at(-2)) ?? "";
  const name = getName(get(getDict(getDict(form, "DR"), "Font"), keyFor(resource)), "BaseFont") ?? resource;
  return {
    size: Math.min(Math.abs(font ? numbersOf(font, 1)[0] : 0), 1000),
    family: /cour|mono|^Co[BO]/i.test(name)
      ? "courier"
      : /times|^Ti(Ro|Bo|It|BI)|(?<!sans.?)serif|georgia|garamond|minion/i.test(name)
      ? "times"
      : "helvetica",
    bold: /bold|black|^(He|Ti|Co)Bo$/i.test(name),
    color: color ? hexColor(numbersOf(color, LEVEL_COUNTS.get(color.operator)!)) : "#000000",
    align: (["left", "center", "right"] as const)[getNumber(ownerOf(lineage, "Q"), "Q") ?? 0] ?? "left",
  };
}
