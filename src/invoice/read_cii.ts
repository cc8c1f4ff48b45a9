import { DOMParser, type Element } from "@xmldom/xmldom";
import { decodeText } from "../base/decode_text.ts";
import { Failure, messageOf } from "../base/failure.ts";
import { readXml } from "./binding.ts";
import { CII, CII_NAMESPACE } from "./cii.ts";

type Texts = Record<string, string | undefined>;

/** An invoice's fields as the XML states them, unchecked. */
export interface Stated {
  /** The identifier of the specification that it follows. */
  profile?: string;
  fields: Record<string, unknown> & {
    seller?: Texts;
    buyer?: Texts;
    lines: Texts[];
    allowances?: Texts[];
    charges?: Texts[];
    vat: Texts[];
    exemptions: Record<string, Texts>;
    totals: Texts;
  };
}

export function readCii(bytes: Uint8Array): Stated {
  const { profile, vat_totals = [], vat = [], lines = [], totals, ...rest } = readXml(CII, rootOf(bytes)) as
    & { profile?: string; totals?: Texts }
    & Partial<Record<"vat_totals" | "vat" | "lines", Texts[]>>
    & Record<string, unknown>;
  const vatIn = (wanted: unknown): string | undefined =>
    vat_totals.find(({ currency = rest.currency }) => currency === wanted)?.amount;
  const fields = {
    ...rest,
    lines: lines.map(({ list_per: _per, price_discount: _discount, ...line }) => line),
    vat: vat.map(({ category, rate, base, amount }) => ({ category, rate, base, amount })),
    vat_due: vat.find(({ due }) => due)?.due,
    exemptions: Object.fromEntries(vat.map(({ category, reason, code }) => [category, { reason, code }])),
    totals: { ...totals, vat: vatIn(rest.currency), vat_in_vat_currency: vatIn(rest.vat_currency) },
  };
  return { profile, fields };
}

function rootOf(bytes: Uint8Array): Element {
  const declared = new TextDecoder().decode(bytes.subarray(0, 100)).match(/^<\?xml[^>]*encoding=["']([\w-]+)/)?.[1];
  const text = decodeText(bytes, "the XML", declared).trimStart();
  let root: Element;
  try {
    const onError = (level: string, message: string): void => {
      if (level !== "warning") throw new Error(message);
    };
    root = new DOMParser({ onError }).parseFromString(text, "text/xml").documentElement!;
  } catch (error) {
    throw new Failure(`it is not well-formed XML: ${messageOf(error).split("\n")[0]}`);
  }
  if (root.localName === "CrossIndustryInvoice" && root.namespaceURI === CII_NAMESPACE) return root;
  throw new Failure(
    root.namespaceURI?.includes(":ubl:") ? "it is UBL, and Factur-X holds only CII" : "it is no CrossIndustryInvoice",
    "export the invoice as CII, Factur-X or ZUGFeRD 2",
  );
}
