// Labels are matched in folded text: lower case, with accents as marks of their own.

const WORDS = {
  phone: "\\b(?:tel|(?:tele|cell)?phones?|tele(?:fono?|fax)|teléfono|tél(?:éphone)?|fon|fax|mobile?|" +
    "handy|cell|call|whatsapp|ruf(?=n)|contact(?= n))|電話|携帯|电话|手机|전화|☎",
  ssn: "\\b(?:ssns?|ss(?=#)|social security|soc\\.? sec)",
  birth: "\\b(?:birth ?(?:date|day)?|d\\.?o\\.?b|geburts(?:datum|tag)|geb(?:\\.?-? ?datum)?|naissance|" +
    "nacimiento|nascita|nascimento|geboortedatum|(?:born|geboren|née?)(?: (?:in|at|à) [^\\d\\t]{1,40})?|" +
    "(?:place (?:and|&|/) date|date (?:and|&|/) place) of birth:?[ \\n][^\\d\\t\\n:]{1,40},)|" +
    "生年月日|誕生日|出生日期|出生年月日|생년월일",
  passport: "\\b(?:passports?|reisepass|pass(?=[ -]?n[ru])|passeport|pasaporte|passaporto|passaporte|paspoort)|" +
    "旅券|パスポート|护照|護照|여권",
  nationalId:
    "\\b(?:i?tin|tax(?:payer)?[ -]?(?:id|identification)|national (?:id|insurance)|nino|n\\.?i(?=\\.? n|:|$)|" +
    "steuer(?:liche)?[ -]?id|identifikations|id-?nr|my ?number|individual number)|マイナンバー|個人番号",
  ip: "\\b(?:ip(?:v[46])?s?|host|server|dns|gateway|client|proxy|router|ping|ssh|inet)",
};

export type Label = keyof typeof WORDS;

/** What may stand between a label and its value. */
const FILLER = [
  "[ .:#=/,_*'\")\\n-]|\\((?=n[or°u]|#)|\\([^()\\d\\t]{0,30}\\)|(?:dd|mm|tt|jj|yy)",
  "numbers?|nummer|numero|num|no|nr|n°|id|is|was|at|on|us|me|am|le|the|address|adresse",
  "work|home|office|private?|business|(?<=[a-z] )[12](?=:|$)|(?:of|for) (?:[a-z.']{2,15} ){0,2}[a-z']{2,15}(?=:| (?:is|was) |$)",
  "(?:mon|tues|wednes|thurs|fri|satur|sun)day|lautet|ist|reads|as",
  "番号|号码|号|번호|アドレス|は",
].join("|");

const PATTERNS = Object.fromEntries(
  Object.entries(WORDS).map(([label, words]) => [label, new RegExp(`(?:${words})(?:${FILLER})*$`.normalize("NFKD"))]),
) as Record<Label, RegExp>;

const ANY_WORD = new RegExp(Object.values(WORDS).join("|").normalize("NFKD"));

const CODES = "\\b(?:order|invoice|isbn|sku|serial|tracking|imei|ean|receipt)|注文|請求書?|伝票|型番|追跡";
/** As a column's heading, these may as well stand over people. */
const VAGUE_CODES = "\\b(?:ref|reference|part|po|ticket|case|item)";
const NUMBER = "(?:[ .:#)-]|number|num|no|nr|id|is|at|on|us|me|番号|は|\\n){0,8}$";
const CODE_LABEL = new RegExp(`(?:${CODES}|${VAGUE_CODES})${NUMBER}`.normalize("NFKD"));
const CODE_HEADING = new RegExp(`(?:${CODES}|${VAGUE_CODES}(?=\\.? ?(?:#|n[ur]|no|id)))${NUMBER}`.normalize("NFKD"));

export const LABEL_REACH = 70;

/** What is said of a value: the text that leads up to it, and the headings above it and beside it. */
export interface Lead {
  before: string;
  headings: readonly string[];
}

/** The folded text that is searched. */
export interface Scan {
  text: string;
  leadAt(start: number): Lead;
  /** A range as it was written. */
  source(start: number, end: number): string;
}

export function isLabelled({ before, headings }: Lead, label: Label): boolean {
  return [before, ...headings].some((text) => PATTERNS[label].test(text));
}

export function mayHoldLabel(text: string): boolean {
  return ANY_WORD.test(text);
}

export function namesPersonalData(heading: string): boolean {
  return mayHoldLabel(heading) && Object.values(PATTERNS).some((pattern) => pattern.test(heading));
}

export function namesCodes(heading: string): boolean {
  return CODE_HEADING.test(heading);
}

/** Whether the value is said to be an order number or the like. A heading says so only of a cell's first word. */
export function isCode({ before, headings }: Lead): boolean {
  return CODE_LABEL.test(before) ||
    (/(?:^|[\t\n])$/.test(before) && headings.some(namesCodes) && !headings.some(namesPersonalData));
}
