import { latin1Bytes, toHex } from "../../base/bytes.ts";
import { bytesOf, type Operand, type Operation, operation } from "./operation.ts";

function writeNumber(value: number): string {
  if (!Number.isFinite(value)) return "0";
  // PDF has no exponent notation.
  if (Math.abs(value) >= 1e21) return BigInt(value).toString();
  return Number.isInteger(value) ? String(value) : value.toFixed(10).replace(/\.?0+$/, "");
}

function writeName(name: string): string {
  return `/${name.replace(/[^!-~]|[#%/()<>[\]{}]/g, (char) => `#${toHex(latin1Bytes(char))}`)}`;
}

function writeEntries(entries: Map<string, Operand>): string {
  return [...entries].map(([key, value]) => `${writeName(key)} ${writeOperand(value)}`).join(" ");
}

export function writeOperand(operand: Operand): string {
  if (typeof operand === "number") return writeNumber(operand);
  if (operand === null || typeof operand === "boolean") return String(operand);
  if (Array.isArray(operand)) return `[${operand.map(writeOperand).join(" ")}]`;
  if (operand instanceof Map) return `<<${writeEntries(operand)}>>`;
  return "name" in operand ? writeName(operand.name) : `<${toHex(latin1Bytes(operand.bytes))}>`;
}

function writeOperation({ operator, operands, source }: Operation): string {
  if (source !== undefined) return source;
  const [entries, data] = operands;
  if (operator === "BI" && entries instanceof Map) return `BI ${writeEntries(entries)} ID ${bytesOf(data)}EI`;
  return [...operands.map(writeOperand), operator].join(" ");
}

export function writeContent(operations: readonly Operation[]): string {
  return operations.map(writeOperation).join("\n");
}

const CLOSERS = new Map([["q", "Q"], ["BT", "ET"], ["BMC", "EMC"], ["BDC", "EMC"]]);

/** The operations, made to leave the graphics state as they found it, so that more can be drawn after them. */
export function isolated(operations: readonly Operation[]): Operation[] {
  const open = new Map([["ET", 0], ["EMC", 0], ["Q", 0]]);
  const kept = [operation("q")];
  for (const step of operations) {
    const closer = CLOSERS.get(step.operator);
    const count = open.get(step.operator);
    if (closer) open.set(closer, closer === "ET" ? 1 : open.get(closer)! + 1);
    else if (count === 0 && step.operator === "Q") continue;
    else if (count) open.set(step.operator, count - 1);
    kept.push(step);
  }
  for (const [closer, count] of open) for (let left = count; left > 0; left--) kept.push(operation(closer));
  kept.push(operation("Q"));
  return kept;
}
