// PDF syntax as plain strings, for writing new objects without loading an object model.
import { Failure } from "../base/failure.ts";

/** Each length is bounded where it is read, but not what transforms, ratios and nesting make of several. */
export class OutOfRange extends Failure {
  constructor() {
    super("a size or a position is too large to be written in a PDF", "look for an extreme length, scale or ratio");
  }
}

const HUNDREDTHS = Array.from({ length: 100 }, (_, count) => String(count / 100).slice(1));

/** At most `digits` decimals and never an exponent. */
export function real(value: number, digits = 2): string {
  if (!(Math.abs(value) < 1e15)) throw new OutOfRange();
  if (digits !== 2) return String(Math.round(value * 10 ** digits) / 10 ** digits);
  // Nearly all are such, and whole numbers become text several times faster than fractions do.
  const rounded = Math.round(value * 100), size = Math.abs(rounded);
  return `${rounded < 0 ? "-" : ""}${Math.floor(size / 100)}${HUNDREDTHS[size % 100]}`;
}

export function reals(values: number[], digits = 2): string {
  return values.map((value) => real(value, digits)).join(" ");
}

export function ref(number: number): string {
  return `${number} 0 R`;
}

/** UTF-16BE, without brackets or a byte order mark. */
export function utf16Hex(text: string): string {
  let hex = "";
  for (const unit of text.toWellFormed().split("")) hex += unit.charCodeAt(0).toString(16).padStart(4, "0");
  return hex;
}

/** Any text as a text string (ISO 32000-2, 7.9.2.2), in ASCII. */
export function stringLiteral(text: string): string {
  return /^[ -~]*$/.test(text) ? `(${text.replace(/[\\()]/g, "\\$&")})` : `<feff${utf16Hex(text)}>`;
}

/** ISO 32000-2, 7.3.5: any text as a name, in UTF-8. */
export function nameLiteral(text: string): string {
  const escaped = encodeURIComponent(text.toWellFormed()).replaceAll("%", "#");
  return `/${escaped.replaceAll("(", "#28").replaceAll(")", "#29")}`;
}

export function dateLiteral(date: Date): string {
  return `(D:${date.toISOString().replace(/\D/g, "").slice(0, 14)}Z)`;
}

/** The entries whose values are given, as the inside of a dictionary. Values are already in PDF syntax. */
export function entries(values: Record<string, string | number | false | undefined>): string {
  let text = "";
  for (const key in values) {
    const value = values[key];
    if (value !== undefined && value !== false) {
      text += /^[/<[(]/.test(`${value}`) ? `/${key}${value}` : `/${key} ${value}`;
    }
  }
  return text;
}

export function dictionary(values: Parameters<typeof entries>[0]): string {
  return `<<${entries(values)}>>`;
}
