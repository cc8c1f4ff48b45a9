// What a spreadsheet's number format says of a value (ECMA-376, part 1, 18.8.30 and 18.8.31).

export interface CellFormat {
  date?: boolean;
  time?: boolean;
  /** The zeros that it always shows before and after the decimal point. */
  digits?: number;
  decimals?: number;
}

/** The built-in formats that matter here, by first and last id. Those from 27 to 36 and from 50 on are East Asian. */
const BUILT_IN: [number, number, string][] = [
  [2, 2, "0.00"],
  [4, 4, "0.00"],
  [7, 8, "0.00"],
  [14, 17, "d"],
  [18, 21, "h"],
  [22, 22, "d h"],
  [27, 31, "d"],
  [32, 35, "h"],
  [36, 36, "d"],
  [39, 40, "0.00"],
  [43, 44, "0.00"],
  [45, 47, "s"],
  [50, 58, "d"],
];
/** Text, spacing, colours and locales. An elapsed time such as [h] stays. */
const DECORATION = /"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general/gi;
const SECONDS_PER_DAY = 86_400;
const LAST_DAY = 2_958_465;
const PLAIN = { maximumSignificantDigits: 15, useGrouping: false, signDisplay: "negative" } as const;
const plain = new Intl.NumberFormat("en", PLAIN);

export function cellFormat(id: number, own: string | undefined): CellFormat {
  const typed = own ?? BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2] ?? "";
  const [code] = typed.replace(DECORATION, "").split(";");
  const time = /[hs]/i.test(code);
  const date = /[dy]/i.test(code) || (!time && /m/i.test(code));
  if (date || time) return { date, time };
  if (/[%e/]/i.test(code)) return {};
  return { digits: code.match(/^0+$/)?.[0].length, decimals: code.match(/\.(0+)/)?.[1].length };
}

/** A date in ISO 8601. A number has the 15 digits that a spreadsheet shows, and the zeros that its format adds. */
export function numberText(value: number, format: CellFormat, from1904: boolean, decimalSign = "."): string {
  if ((format.date || format.time) && value >= 0 && value <= LAST_DAY) return timeText(value, format, from1904);
  const [whole, fraction = ""] = plain.format(value).split(".");
  const decimals = fraction.padEnd(format.decimals ?? 0, "0");
  return (value < 0 ? whole : whole.padStart(format.digits ?? 0, "0")) + (decimals && decimalSign + decimals);
}

function timeText(days: number, { date, time }: CellFormat, from1904: boolean): string {
  const seconds = Math.round(days * SECONDS_PER_DAY);
  // The 1900 system counts a 29 February in that year.
  const start = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < 60 ? 31 : 30);
  const [day, clock] = new Date(start + 1000 * seconds).toISOString().slice(0, 19).replace(/:00$/, "").split("T");
  if (date) return time ? `${day} ${clock}` : day;
  return String(Math.floor(seconds / 3600)).padStart(2, "0") + clock.slice(2);
}
