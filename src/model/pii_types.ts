/** NextPDF Connect's, which `redact_pii` looks for unless it is told otherwise. */
export const DEFAULT_PII_TYPES = ["email", "phone", "ssn", "credit_card"] as const;

export const PII_TYPES = [
  ...DEFAULT_PII_TYPES,
  "iban",
  "date_of_birth",
  "ip_address",
  "passport",
  "national_id",
] as const;

export type PiiType = typeof PII_TYPES[number];

/** What a user may ask for. */
export const PII_CHOICES = [...PII_TYPES, "all"] as const;

export function chosenTypes(names: readonly string[]): PiiType[] {
  return PII_TYPES.filter((type) => names.includes(type) || names.includes("all"));
}
