/** Names and strings hold one byte a character, with their escapes undone. */
export type Operand =
  | number
  | boolean
  | null
  | Operand[]
  | Map<string, Operand>
  | { name: string }
  | { bytes: string };

export interface Operation {
  operator: string;
  /** For an inline image (`BI`): its dictionary, then its data as a string. */
  operands: Operand[];
  /** The operation as it was written; absent when it is new, or had a comment in it. */
  source?: string;
}

export function operation(operator: string, ...operands: Operand[]): Operation {
  return { operator, operands };
}

export function nameOf(operand: Operand | undefined): string | undefined {
  return operand && typeof operand === "object" && "name" in operand ? operand.name : undefined;
}

export function bytesOf(operand: Operand | undefined): string | undefined {
  return operand && typeof operand === "object" && "bytes" in operand ? operand.bytes : undefined;
}

/** The last `count` operands as numbers. Readers take a missing or mistyped one for zero. */
export function numbersOf({ operands }: Operation, count: number): number[] {
  const numbers = [];
  for (let at = operands.length - count; at < operands.length; at++) {
    const value = operands[at];
    numbers.push(typeof value === "number" ? value : 0);
  }
  return numbers;
}

/** The operand with each string in it, at any depth, put through `change`. */
export function mapStrings(operand: Operand, change: (bytes: string) => string): Operand {
  if (Array.isArray(operand)) return operand.map((item) => mapStrings(item, change));
  if (operand instanceof Map) return new Map([...operand].map(([key, value]) => [key, mapStrings(value, change)]));
  const bytes = bytesOf(operand);
  return bytes === undefined ? operand : { bytes: change(bytes) };
}
