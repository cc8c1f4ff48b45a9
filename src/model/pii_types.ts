export const PII_TYPES = ["email", "phone", "ssn", "credit_card"] as const;

export type PiiType = typeof PII_TYPES[number];
