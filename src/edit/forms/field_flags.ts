import type { Field } from "../../pdf/mod.ts";

/** Bit positions, from 1, in ISO 32000-2, tables 227, 229, 231 and 233. */
const BITS = {
  readOnly: 1,
  multiline: 13,
  password: 14,
  radio: 16,
  pushButton: 17,
  combo: 18,
  editable: 19,
  multiSelect: 22,
  noScroll: 24,
  comb: 25,
};

export function hasFlag({ flags }: Field, flag: keyof typeof BITS): boolean {
  return (flags & 1 << BITS[flag] - 1) !== 0;
}

export function isPassword(field: Field): boolean {
  return field.type === "Tx" && hasFlag(field, "password");
}
