// An sRGB display profile (IEC 61966-2-1) in the form of ICC.1:2010, for the output intent that PDF/A demands.
import { latin1Bytes } from "../base/bytes.ts";

const D50 = [0.9642, 1, 0.82491];
/** The primaries, and the Bradford matrix that adapted them from D65 to D50. */
const PRIMARIES = { r: [0.43607, 0.22249, 0.01392], g: [0.38515, 0.71687, 0.09708], b: [0.14307, 0.06061, 0.7141] };
const ADAPTATION = [1.04788, 0.02292, -0.05022, 0.02959, 0.99048, -0.01707, -0.00925, 0.01508, 0.75168];
/** A parametric curve of type 3: gamma, a, b, c and d. */
const TRANSFER = [2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045];

/** 32-bit words, one byte a character. */
function words(...values: number[]): string {
  return values.map((value) => String.fromCharCode(...[24, 16, 8, 0].map((shift) => value >> shift & 0xff))).join("");
}

function fixed(values: number[]): string {
  return words(...values.map((value) => Math.round(value * 0x10000)));
}

/** `text` has an even length, which keeps the next tag aligned. */
function localised(text: string): string {
  return `mluc${words(0, 1, 12)}enUS${words(2 * text.length, 28)}${text.replace(/./g, "\0$&")}`;
}

export function srgbProfile(): Uint8Array {
  const tags = [
    ["desc", localised("sRGB")],
    ["cprt", localised("No copyright")],
    ["wtpt", `XYZ ${words(0)}${fixed(D50)}`],
    ["chad", `sf32${words(0)}${fixed(ADAPTATION)}`],
    ...Object.entries(PRIMARIES).flatMap(([channel, primary]) => [
      [`${channel}XYZ`, `XYZ ${words(0)}${fixed(primary)}`],
      [`${channel}TRC`, `para${words(0, 3 << 16)}${fixed(TRANSFER)}`],
    ]),
  ];
  const start = 128 + 4 + 12 * tags.length;
  let [table, data] = [words(tags.length), ""];
  for (const [name, content] of tags) {
    table += name + words(start + data.length, content.length);
    data += content;
  }
  const created = words(2026 << 16 | 1, 1 << 16, 0);
  const header = `${words(start + data.length, 0, 0x04200000)}mntrRGB XYZ ${created}acsp`.padEnd(68, "\0") + fixed(D50);
  return latin1Bytes(header.padEnd(128, "\0") + table + data);
}
