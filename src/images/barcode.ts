import bwip from "bwip-js/browser";
import { Failure, messageOf, quote } from "../base/failure.ts";
import type { Barcode, Symbology } from "../model/barcode.ts";
import { percentDecoded } from "../model/link_target.ts";

/** BWIPP's name, and the quiet zone in modules that the symbology's standard asks for. */
const SYMBOLOGIES: Record<Symbology, { name: string; quiet: number; options?: object }> = {
  // EPC069-12 fixes the level of error correction, and names the encoding within the data.
  sepa: { name: "qrcode", quiet: 4, options: { eclevel: "M", fixedeclevel: true } },
  qr: { name: "qrcode", quiet: 4 },
  datamatrix: { name: "datamatrix", quiet: 2 },
  pdf417: { name: "pdf417", quiet: 2 },
  code128: { name: "code128", quiet: 10 },
  code39: { name: "code39", quiet: 10 },
  ean13: { name: "ean13", quiet: 11 },
  upca: { name: "upca", quiet: 9 },
};
/** The digits before the check digit. */
const RETAIL_DIGITS: Partial<Record<Symbology, number>> = { ean13: 12, upca: 11 };
const UTF8_ECI = "^ECI000026";

/** `barcode:qr,Hello%20there`. */
export function barcodeAt(url: string): Barcode {
  const [, type = "", data] = url.trim().match(/^barcode:(\w+),(.+)$/is) ?? [];
  if (Object.hasOwn(SYMBOLOGIES, type)) return encodeBarcode(type as Symbology, percentDecoded(data));
  throw new Failure(
    `${quote(url)} is not a barcode`,
    `write barcode:TYPE,DATA with one of ${Object.keys(SYMBOLOGIES).join(", ")}`,
  );
}

export function encodeBarcode(type: Symbology, typed: string): Barcode {
  const { name, quiet, options } = SYMBOLOGIES[type];
  const digits = RETAIL_DIGITS[type];
  const data = digits ? typed.replace(/[\s-]/g, "") : typed;
  const isAscii = !/[^\p{ASCII}]/u.test(data);
  const refuse = (reason: string): Failure => new Failure(`cannot encode ${quote(typed)} as ${type}: ${reason}`);
  if (!isAscii && quiet > 4) throw refuse("it takes only ASCII; qr takes any text");

  let symbol;
  try {
    // Without an ECI, a scanner would have to guess the encoding.
    [symbol] = isAscii || options
      ? bwip.raw(name, data, { ...options })
      : bwip.raw(name, UTF8_ECI + data.replaceAll("^", "^^"), { parsefnc: true });
  } catch (error) {
    throw refuse(messageOf(error).replace(/^.*?bwip\S*: /, ""));
  }
  if ("pixs" in symbol) return matrix(symbol.pixs, symbol.pixx, symbol.pixy, quiet);

  const bars: number[][] = [];
  let x = quiet;
  for (const [at, width] of symbol.sbs.entries()) {
    if (at % 2 === 0) bars.push([x, 0, width, 1]);
    x += width;
  }
  const caption = data.length === digits ? data + checkDigit(data) : data;
  return { width: bars.at(-1)![0] + bars.at(-1)![2] + quiet, height: 1, bars, caption };
}

function matrix(modules: number[], columns: number, height: number, quiet: number): Barcode {
  // A stacked code lists each row once, and makes it several modules tall.
  const rows = modules.length / columns;
  const rowHeight = height / rows;
  const bars = Array.from(
    { length: rows },
    (_, row) =>
      [...modules.slice(row * columns, (row + 1) * columns).join("").matchAll(/1+/g)]
        .map((run) => [quiet + run.index, quiet + row * rowHeight, run[0].length, rowHeight]),
  );
  return { width: columns + 2 * quiet, height: height + 2 * quiet, bars: bars.flat() };
}

/** GS1's: weights of 3 and 1, from the right. */
function checkDigit(digits: string): number {
  return (10 - [...digits].reverse().reduce((sum, digit, at) => sum + Number(digit) * (at % 2 ? 1 : 3), 0) % 10) % 10;
}
