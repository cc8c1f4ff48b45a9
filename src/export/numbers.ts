// Which cells of a table are numbers, and how they were shown.
import { shareOf } from "../analyze/statistics.ts";

export interface NumberCell {
  value: number;
  /** A number format of ECMA-376, part 1, 18.8.31. */
  format: string;
}

type Separator = "." | ",";

interface Written {
  digits: string;
  negative: boolean;
  inBrackets: boolean;
  prefix: string;
  suffix: string;
}

const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|円)`;
const AMOUNT = new RegExp(
  String
    .raw`^(?<open>\(?)(?<sign>[-+]?) ?(?<prefix>${CURRENCY}?) ?(?<inner>[-(]?)(?<digits>[.,]?\d(?:[\d.,' ]*\d)?)(?<close>\)?) ?(?<suffix>%|${CURRENCY}?)(?<end>[-)]?)$`,
  "u",
);
const FORMS: Record<Separator, RegExp> = {
  ".": /^(?:\d*|[1-9]\d{0,2}(?:([,' ])\d{3})(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/,
  ",": /^(?:\d*|[1-9]\d{0,2}(?:([.' ])\d{3})(?:\1\d{3})*)(?:,\d+)?$/,
};
/** A spreadsheet would round a number of more digits. */
const MOST_DIGITS = 15;
/** So many digits with no separator are not an amount. */
const CODE = /^(?:0\d+|\d{10,})$/;
const CODE_TITLE =
  /\b(?:id|code|zip|postcode|plz|phone|tel|fax|sku|ean|isbn|ref|reference|account|konto)\b|\w (?:no|nr|number)\.?$|nummer|#|番号|コード/i;

function parse(text: string): Written | undefined {
  // NFKC would make digits of footnote marks.
  if (/[²³¹⁰-⁹]/.test(text)) return undefined;
  const parts = AMOUNT.exec(text.normalize("NFKC").replace(/[−–△▲]/g, "-").replaceAll("’", "'"))?.groups;
  if (!parts) return undefined;
  const { open, sign, prefix, inner, digits, close, suffix, end } = parts, marks = open + sign + inner + close + end;
  const isPhone = marks === "+" && /^[\d ]{7,}$/.test(digits);
  if (!["", "+", "-", "()"].includes(marks) || isPhone || digits.replace(/\D/g, "").length > MOST_DIGITS) {
    return undefined;
  }
  return { digits, negative: marks === "-" || marks === "()", inBrackets: marks === "()", prefix, suffix };
}

/** The decimal separator that the figures can only be read with, where most that tell agree. */
function separatorOf(figures: string[]): Separator | undefined {
  const only = (own: Separator, other: Separator): number =>
    figures.filter((digits) => FORMS[own].test(digits) && !FORMS[other].test(digits)).length;
  const lead = only(".", ",") - only(",", ".");
  return lead > 0 ? "." : lead < 0 ? "," : undefined;
}

function toNumber(
  { digits, negative, inBrackets, prefix, suffix }: Written,
  separator: Separator,
): NumberCell | undefined {
  if (!FORMS[separator].test(digits)) return undefined;
  const [whole, fraction = ""] = digits.split(separator);
  const value = Number(`${negative ? "-" : ""}0${whole.replace(/\D/g, "")}.${fraction}0e${suffix === "%" ? -2 : 0}`);
  const shape = (/\D/.test(whole) ? "#,##0" : "0") + (fraction && `.${"0".repeat(fraction.length)}`);
  const format = (prefix && `"${prefix}"`) + shape + (suffix === "%" ? "%" : suffix && `" ${suffix}"`);
  return { value, format: inBrackets ? `${format};(${format})` : format };
}

export interface TableNumbers {
  /** By row and column. The head has none. */
  numbers: (NumberCell | undefined)[][];
  /** A figure that nothing in the table explains, such as 1.250, and what it was taken for. */
  guess?: { text: string; value: number };
}

export function readNumbers(cells: string[][], headRows: number): TableNumbers {
  const written = cells.map((row, i) => row.map((text) => i < headRows ? undefined : parse(text)));
  const columns = cells[0].map((_, column) => written.flatMap((row) => row[column]?.digits ?? []));
  const known = separatorOf(columns.flat());
  // Among whole numbers below a thousand, 1.250 is one too.
  const dotGroups = columns.some((all) =>
    all.some((digits) => digits.includes(".")) && shareOf(all, (digits) => /^\d{2,3}$/.test(digits)) > 0.2
  );
  const isCode = columns.map((all, column) =>
    all.some((digits) => CODE.test(digits)) ||
    (all.every((digits) => /^\d+$/.test(digits)) &&
      cells.slice(0, headRows).some((row) => CODE_TITLE.test(row[column])))
  );
  const separator = known ?? (dotGroups ? "," : ".");
  const numbers = written.map((row) =>
    row.map((cell, column) => cell && !isCode[column] ? toNumber(cell, separator) : undefined)
  );
  const unsure = known ? -1 : written.flat().findIndex((cell) => cell?.digits.includes("."));
  const value = numbers.flat()[unsure]?.value;
  return { numbers, ...value !== undefined && { guess: { text: cells.flat()[unsure], value } } };
}
