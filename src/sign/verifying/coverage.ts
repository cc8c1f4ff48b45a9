import { latin1Text, toHex } from "../../base/bytes.ts";
import { get, getNumbers, type PDFObject, stringBytes } from "../../pdf/mod.ts";

export interface SignedRange {
  /** The bytes that the signature claims to cover. */
  content: Uint8Array[];
  /** Where the last of them ends. */
  end: number;
  /** Whether they are all the bytes up to `end` but for the signature's own /Contents. */
  complete: boolean;
}

/** Undefined unless /ByteRange lists stretches of the file, in order. */
export function readSignedRange(pdf: Uint8Array, signature: PDFObject | undefined): SignedRange | undefined {
  const numbers = getNumbers(signature, "ByteRange");
  if (!numbers || numbers.length % 2 !== 0 || !numbers.every(Number.isSafeInteger)) return undefined;
  const content: Uint8Array[] = [];
  let end = 0;
  for (let index = 0; index < numbers.length; index += 2) {
    const [start, length] = [numbers[index], numbers[index + 1]];
    if (start < end || length < 0 || start + length > pdf.length) return undefined;
    end = start + length;
    content.push(pdf.subarray(start, end));
  }
  const contents = stringBytes(get(signature, "Contents")) ?? new Uint8Array();
  const gap = pdf.subarray(numbers[1], numbers[2]);
  const complete = numbers.length === 4 && numbers[0] === 0 &&
    latin1Text(gap).replace(/\s/g, "").toLowerCase() === `<${toHex(contents)}>`;
  return { content, end, complete };
}
