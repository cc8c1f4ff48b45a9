import { latin1Bytes } from "../../base/bytes.ts";
import { MAX_OPERATIONS, tooComplex } from "./content_limits.ts";
import { ContentScanner, dictionary } from "./content_scanner.ts";
import { inlineImageEnd } from "./inline_image.ts";
import type { Operand, Operation } from "./operation.ts";

function inlineImage(scanner: ContentScanner, text: string): Operand[] {
  const entries = dictionary(scanner.list("ID", 1));
  const start = scanner.position + 1;
  const end = inlineImageEnd(text, start, entries);
  scanner.position = end + "EI".length;
  return [entries, { bytes: text.slice(start, end) }];
}

export interface Content {
  operations: Operation[];
  /** Whether the text also held what draws nothing and is not among the operations: comments, unused operands. */
  hasLitter: boolean;
}

/** Hands over each operation in turn, and tells whether there was litter. */
function scan(text: string, take: (step: Operation) => void): boolean {
  const scanner = new ContentScanner(latin1Bytes(text));
  for (let count = 1;; count++) {
    scanner.peek();
    const { position: start, litter } = scanner;
    let operands: Operand[] = [];
    let token = scanner.next(0);
    for (; token !== undefined && typeof token !== "string"; token = scanner.next(0)) {
      if (operands.push(token) > MAX_OPERATIONS) throw tooComplex();
    }
    if (token === undefined) return scanner.litter > 0 || operands.length > 0;
    if (count > MAX_OPERATIONS) throw tooComplex();
    if (token === "BI") {
      scanner.strays += operands.length;
      operands = inlineImage(scanner, text);
    }
    take({
      operator: token,
      operands,
      source: scanner.litter === litter ? text.slice(start, scanner.position) : undefined,
    });
  }
}

/** Reads a content stream (ISO 32000-2, 7.8.2), given one byte a character, as leniently as viewers do. */
export function parseContent(text: string): Content {
  // A text that may be past the limits is first read without keeping anything, so that refusing it takes no memory.
  if (text.length > MAX_OPERATIONS) scan(text, () => {});
  const operations: Operation[] = [];
  return { operations, hasLitter: scan(text, (step) => operations.push(step)) };
}
