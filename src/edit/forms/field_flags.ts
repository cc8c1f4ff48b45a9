import { FIELD_BITS } from "../../model/form_field.ts";
import type { Field } from "../../pdf/mod.ts";

export function hasFlag({ flags }: Field, flag: keyof typeof FIELD_BITS): boolean {
  return (flags & flagOf(flag)) !== 0;
}

export function flagOf(flag: keyof typeof FIELD_BITS): number {
  return 1 << FIELD_BITS[flag] - 1;
}

export function isPassword(field: Field): boolean {
  return field.type === "Tx" && hasFlag(field, "password");
}
