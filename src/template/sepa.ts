// The text of the QR code that starts a SEPA credit transfer: EPC069-12, version 002.
import { isSEPACountry, isValidBIC, isValidIBAN } from "ibantools";
import { toValue } from "liquidjs";
import { utf8 } from "../base/bytes.ts";
import { quote } from "../base/failure.ts";
import { unshield } from "../model/shield.ts";
import { requireNumber } from "./amounts.ts";

export const SEPA_FIELDS = ["name", "iban", "bic", "amount", "currency", "purpose", "reference", "text"] as const;
type Field = typeof SEPA_FIELDS[number];

const LONGEST = { name: 70, text: 140, bytes: 331 };
const AMOUNTS = { least: "0.01", most: "999999999.99" };

export function sepaPayment(fields: Partial<Record<Field, unknown>>): { payload: string; description: string } {
  // The code's fields are its lines.
  const words = (field: Field): string => unshield(String(toValue(fields[field]) ?? "")).replace(/\s+/g, " ").trim();
  const code = (field: Field): string => words(field).replaceAll(" ", "").toUpperCase();
  const check = (field: Field, holds: boolean, demand: string): void => {
    if (holds) return;
    throw new Error(`the SEPA code's ${field} ${words(field) ? `${quote(words(field))} ${demand}` : "is missing"}`);
  };
  const [name, text] = [words("name"), words("text")];
  const [iban, bic, purpose, reference] = [code("iban"), code("bic"), code("purpose"), code("reference")];
  check("name", !!name && [...name].length <= LONGEST.name, `is longer than ${LONGEST.name} characters`);
  check("iban", isValidIBAN(iban), "is not a valid IBAN");
  check("iban", isSEPACountry(iban.slice(0, 2)), "is from outside the SEPA area");
  check("bic", !bic || isValidBIC(bic), "is not a valid BIC");
  check("currency", ["", "EUR"].includes(code("currency")), "is not EUR");
  check("purpose", /^[A-Z\d]{0,4}$/.test(purpose), "is not a code of up to four letters, such as GDDS");
  check("reference", !reference || isCreditorReference(reference), "is not an RF reference; give it as text instead");
  check("text", !text || !reference, "cannot stand beside a reference; keep one");
  check("text", [...text].length <= LONGEST.text, `is longer than ${LONGEST.text} characters`);

  // A misspelt variable must not pass for an amount that was left open on purpose.
  const sum = "amount" in fields ? requireNumber(fields.amount).toDecimalPlaces(2) : undefined;
  check(
    "amount",
    !sum || sum.gte(AMOUNTS.least) && sum.lte(AMOUNTS.most),
    `is not from ${AMOUNTS.least} to ${AMOUNTS.most}`,
  );
  const amount = sum ? `EUR${sum.toFixed(2)}` : "";
  const payload = ["BCD", "002", "1", "SCT", bic, name, iban, amount, purpose, reference, text].join("\n").trimEnd();
  if (utf8(payload).length > LONGEST.bytes) {
    throw new Error(`the SEPA code is longer than ${LONGEST.bytes} bytes; shorten its name or its text`);
  }
  return { payload, description: `SEPA payment code: ${[name, iban, amount].filter(Boolean).join(", ")}` };
}

/** ISO 11649 has the check digits of an IBAN. */
function isCreditorReference(text: string): boolean {
  if (!/^RF\d\d[A-Z\d]{1,21}$/.test(text)) return false;
  return BigInt((text.slice(4) + text.slice(0, 4)).replace(/[A-Z]/g, (letter) => `${parseInt(letter, 36)}`)) % 97n ===
    1n;
}
