// The invoice of `create --invoice`. Its file is a template too, so that one serves every record of a batch.
import { toBase64 } from "../base/bytes.ts";
import { decodeText } from "../base/decode_text.ts";
import { isRecord, parseData } from "../base/parse_data.ts";
import { documentDate } from "../host/clock.ts";
import { type Invoice, isXml, prepareInvoice, requireFields } from "../invoice/mod.ts";
import { NUMBERS_AND_DATES } from "../invoice/schema.ts";
import { holdsData, shield, unshield } from "../model/shield.ts";
import { LocalValue } from "../template/local_values.ts";
import { compileTemplate } from "../template/template.ts";

export interface InvoiceFile {
  bytes: Uint8Array;
  name: string;
}

/** `argument` is for `create_pdf`. */
export type Invoicer = (data: object) => Promise<{ invoice: Invoice; argument: unknown }>;

export function invoicerOf({ bytes, name }: InvoiceFile): Invoicer {
  if (isXml(bytes)) {
    const argument = `data:text/xml;base64,${toBase64(bytes)}`;
    return async () => ({ invoice: (await prepareInvoice(bytes, name)).invoice, argument });
  }
  const fill = compileTemplate(decodeText(bytes, name), name, shield, { now: documentDate() });
  return async (data) => {
    const own = "invoice" in data && isRecord(data.invoice) ? data.invoice : {};
    const fields = merged(requireFields(await parseData(fill(data), name), name), own);
    const argument = plain(fields, "", spellingsIn(data)) as Record<string, unknown>;
    return { invoice: (await prepareInvoice(argument, name)).invoice, argument };
  };
}

function isMap(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !(value instanceof LocalValue);
}

/** An empty cell replaces nothing. */
function merged(under: unknown, over: unknown): unknown {
  if (!isMap(under) || !isMap(over)) return over === "" ? under : over ?? under;
  return { ...under, ...Object.fromEntries(Object.keys(over).map((key) => [key, merged(under[key], over[key])])) };
}

/** The plain spelling of each number and date that the data writes in its own language. */
function spellingsIn(value: unknown, found = new Map<string, string>()): Map<string, string> {
  if (value instanceof LocalValue) found.set(value.typed, value.plainSpelling);
  else if (typeof value === "object" && value) Object.values(value).forEach((inner) => spellingsIn(inner, found));
  return found;
}

/** In German, 1.234 is over a thousand as a price, and stays as it is as an article's number. */
function plain(value: unknown, key: string, spellings: Map<string, string>): unknown {
  if (Array.isArray(value)) return value.map((item) => plain(item, key, spellings));
  if (isMap(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [unshield(key), plain(inner, key, spellings)]),
    );
  }
  if (value instanceof LocalValue) return NUMBERS_AND_DATES.has(key) ? value.plainSpelling : value.typed;
  if (typeof value !== "string") return value;
  const text = unshield(value);
  return holdsData(value) && NUMBERS_AND_DATES.has(key) ? spellings.get(text) ?? text : text;
}
