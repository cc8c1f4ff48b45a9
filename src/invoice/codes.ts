// The code lists of EN 16931, and the words that may stand for their commonest codes.
import { countrySpecs } from "ibantools";

export interface CodeList {
  /** Words in lower case, with their codes. A code's first word is its name. */
  words?: Record<string, string>;
  has(code: string): boolean;
  /** Ends the sentence "It must be". */
  wanted: string;
}

function among(codes: string): CodeList["has"] {
  const all = new Set(codes.split(/\s+/));
  return (code) => all.has(code);
}

function shaped(pattern: RegExp, wanted: string): CodeList {
  return { has: (code) => pattern.test(code), wanted };
}

function worded(words: Record<string, string>, list: string, has: CodeList["has"]): CodeList {
  return { words, has, wanted: `one of ${Object.keys(words).join(", ")}, or a code of ${list}` };
}

export function codeFor({ words = {} }: CodeList, typed: string): string {
  const word = typed.toLowerCase().replace(/[\s-]+/g, "_");
  return Object.hasOwn(words, word) ? words[word] : typed.toUpperCase();
}

export function nameFor({ words = {} }: CodeList, code: string): string {
  return Object.keys(words).find((word) => words[word] === code) ?? code;
}

export const CREDIT_NOTES = ["81", "83", "261", "262", "296", "308", "381", "396", "420", "458", "502", "503", "532"];

export const TYPES = worded(
  { invoice: "380", credit_note: "381", corrected: "384", prepayment: "386", self_billed: "389", partial: "326" },
  "UNTDID 1001 (BR-CL-01)",
  among(`${CREDIT_NOTES.join(" ")} 71 80 82 84 102 130 202 203 204 211 218 219 295 325 326 331 380 382 383 384 385 386
    387 388 389 390 393 394 395 456 457 471 472 473 500 501 527 553 575 623 633 751 780 817 870 875 876 877 935`),
);

export const PAYMENT_MEANS = worded(
  { sepa_transfer: "58", transfer: "30", sepa_debit: "59", debit: "49", card: "48", cash: "10", cheque: "20" },
  "UNTDID 4461 (BR-CL-16)",
  (code) => /^([1-9]|[1-6]\d|7[04-8]|9[1-8]|ZZZ)$/.test(code),
);

export const VAT_DUE = worded({ invoice: "5", delivery: "29", payment: "72" }, "UNTDID 2475", among("5 29 72"));

export interface VatCategory {
  word: string;
  /** What its business rules are numbered under. */
  rules: string;
  rate: "positive" | "any" | "zero" | "none";
  /** It must say why no VAT is charged. Where there is only one reason, this is it. */
  exemption?: { reason?: string; code?: string };
}

export const VAT_CATEGORIES: Record<string, VatCategory> = {
  S: { word: "standard", rules: "BR-S", rate: "positive" },
  Z: { word: "zero", rules: "BR-Z", rate: "zero" },
  E: { word: "exempt", rules: "BR-E", rate: "zero", exemption: {} },
  AE: {
    word: "reverse_charge",
    rules: "BR-AE",
    rate: "zero",
    exemption: { reason: "Reverse charge", code: "VATEX-EU-AE" },
  },
  K: {
    word: "intra_community",
    rules: "BR-IC",
    rate: "zero",
    exemption: { reason: "Intra-community supply", code: "VATEX-EU-IC" },
  },
  G: {
    word: "export",
    rules: "BR-G",
    rate: "zero",
    exemption: { reason: "Export outside the EU", code: "VATEX-EU-G" },
  },
  O: {
    word: "not_subject",
    rules: "BR-O",
    rate: "none",
    exemption: { reason: "Not subject to VAT", code: "VATEX-EU-O" },
  },
  L: { word: "igic", rules: "BR-AF", rate: "positive" },
  M: { word: "ipsi", rules: "BR-AG", rate: "any" },
};

export const CATEGORIES = worded(
  Object.fromEntries(Object.entries(VAT_CATEGORIES).map(([code, { word }]) => [word, code])),
  "UNTDID 5305 (BR-CL-18)",
  (code) => Object.hasOwn(VAT_CATEGORIES, code),
);

const UNIT_WORDS = {
  C62: "unit units one",
  H87: "pcs pc piece pieces stk stück",
  EA: "each",
  SET: "set sets",
  PR: "pair pairs",
  LS: "lump_sum flat",
  E48: "service",
  P1: "percent",
  SEC: "s second seconds",
  MIN: "min minute minutes",
  HUR: "h hour hours",
  DAY: "day days",
  WEE: "week weeks",
  MON: "month months",
  ANN: "year years",
  GRM: "g",
  KGM: "kg",
  TNE: "t",
  MMT: "mm",
  CMT: "cm",
  MTR: "m",
  KMT: "km",
  MTK: "m² m2",
  MTQ: "m³ m3",
  MLT: "ml",
  LTR: "l",
  KWH: "kwh",
  XBX: "box boxes",
  XPK: "package packages",
  XPX: "pallet pallets",
};

export const UNITS: CodeList = {
  ...shaped(/^[A-Z\d]{2,3}$/, "a unit such as piece, hour, day, kg or m, or a code of UN/ECE Rec. 20 (BR-CL-23)"),
  words: Object.fromEntries(
    Object.entries(UNIT_WORDS).flatMap(([code, words]) => words.split(" ").map((word) => [word, code])),
  ),
};

export function isCommonUnit(code: string): boolean {
  return Object.hasOwn(UNIT_WORDS, code);
}

/** The standard has codes of its own for Kosovo and Northern Ireland. */
export const COUNTRIES: CodeList = {
  has: (code) => code === "1A" || code === "XI" || (code !== "XK" && Object.hasOwn(countrySpecs, code)),
  wanted: "a country's code in ISO 3166-1, such as DE (BR-CL-14)",
};

export const CURRENCIES: CodeList = {
  has: among(Intl.supportedValuesOf("currency").join(" ")),
  wanted: "a currency's code in ISO 4217, such as EUR (BR-CL-04)",
};

export const ALLOWANCE_REASONS: CodeList = {
  has: among("41 42 60 62 63 64 65 66 67 68 70 71 88 95 100 102 103 104 105"),
  wanted: "a code of UNTDID 5189, such as 95 for a discount (BR-CL-19)",
};

// These lists are long and change twice a year, so only a code's form is checked.
export const CHARGE_REASONS = shaped(/^[A-Z][A-Z\d]{1,2}$/, "a code of UNTDID 7161, such as FC for freight (BR-CL-20)");
export const NOTE_SUBJECTS = shaped(/^[A-Z]{3}$/, "a code of UNTDID 4451, such as PMT (BR-CL-08)");
export const EXEMPTIONS = shaped(/^VATEX-[A-Z]{2}-[A-Z\d-]+$/, "a VATEX code, such as VATEX-EU-132 (BR-CL-22)");
export const ID_SCHEMES = shaped(/^0\d{3}$/, "four digits of ISO 6523, such as 0002 for a SIREN (BR-CL-11)");
export const ADDRESS_SCHEMES = shaped(/^([09]\d{3}|A[NQSU]|EM)$/, "an EAS code, such as EM or 0204 (BR-CL-25)");
