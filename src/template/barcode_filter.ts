import { Drop, toValue } from "liquidjs";
import { quote } from "../base/failure.ts";
import { isRecord } from "../base/parse_data.ts";
import { barcodeUrl, SYMBOLOGIES } from "../model/barcode.ts";
import { shield, unshield } from "../model/shield.ts";
import { isNumber, printNumber } from "./amounts.ts";
import { argumentsOf } from "./liquid_filters.ts";
import { SEPA_FIELDS, sepaPayment } from "./sepa.ts";

/** What a filter has built, and so is printed without escaping. */
export class Markup extends Drop {
  constructor(readonly html: string) {
    super();
  }

  override valueOf(): string {
    return this.html;
  }
}

/** `{{ url | barcode: "qr", 25 }}` is an image 25 mm wide. */
export function barcode(value: unknown, ...args: unknown[]): Markup {
  const { type = "qr", width, height, alt, ...fields } = argumentsOf(
    "barcode",
    args,
    ["type", "width", "height", "alt", ...SEPA_FIELDS],
  );
  const kind = SYMBOLOGIES.find((known) => known === textOf(type).toLowerCase().replace(/[\s_-]/g, ""));
  if (!kind) throw new Error(`the barcode type ${quote(textOf(type))} is not one of ${SYMBOLOGIES.join(", ")}`);
  const [stray] = Object.keys(fields);
  if (stray && kind !== "sepa") throw new Error(`${stray} only goes with barcode: "sepa"`);

  const given = toValue(value);
  const payment = kind === "sepa" && sepaPayment({ ...isRecord(given) ? given : { iban: given }, ...fields });
  const data = payment ? payment.payload : textOf(value);
  if (!data) throw new Error("the value of a barcode is empty");
  const description = alt !== undefined ? textOf(alt) : payment ? payment.description : `${kind} barcode: ${data}`;
  const style = Object.entries({ width, height }).flatMap(([side, mm]) =>
    mm === undefined ? [] : `${side}:${printNumber(mm)}mm`
  );
  // After an empty value, a tag that stands alone on its line does not open a block of HTML in Markdown.
  return new Markup(
    `${shield("")}<img class="barcode" src="${shield(barcodeUrl(kind, data))}" alt="${shield(description)}"${
      style.length ? ` style="${style.join(";")}"` : ""
    }>`,
  );
}

function textOf(value: unknown): string {
  if (isNumber(value)) return printNumber(value);
  const plain = toValue(value) ?? "";
  if (typeof plain === "object") throw new Error("barcode needs text, and not a map or a list");
  return unshield(String(plain));
}
