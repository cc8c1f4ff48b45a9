import type { CallToolResult } from "@modelcontextprotocol/server";
import { toBase64, utf8 } from "../base/bytes.ts";
import type { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import type { Result } from "../executor/commit.ts";
import type { ResultSize } from "../executor/result_size.ts";

/** The client's buffer also holds the JSON-RPC envelope, and the start of the next message if one read has both. */
const HEADROOM_BYTES = 128 * 1024;
const TOKENS_PER_CHARACTER = { ascii: 1 / 4, base64: 2 / 3, alphabet: 1 / 2, ideograph: 1 };
const SHORTEST_BASE64 = 100;
const FIRST_IDEOGRAPH = 0x2e80;

export function successOf(result: Result): CallToolResult {
  const text = { type: "text" as const, text: textOf(result) };
  if (result.data) return { content: [text], structuredContent: result.data, isError: false };
  const image = result.png ? [{ type: "image" as const, data: toBase64(result.png), mimeType: "image/png" }] : [];
  return { content: [...image, text], isError: false };
}

export function errorOf({ message, hint }: Failure): CallToolResult {
  return { content: [{ type: "text", text: hint ? `${message}\nHint: ${hint}` : message }], isError: true };
}

/** The message holds the data twice, but a model is shown one copy, and a picture is not counted as text. */
export function sizeOf(result: Result): ResultSize {
  const text = textOf(result);
  // Far past the limit, two copies might not fit in a string.
  if (text.length > LIMITS.resultBytes) return { bytes: 2 * text.length, tokens: Infinity };
  return { bytes: utf8(JSON.stringify(successOf(result))).length + HEADROOM_BYTES, tokens: estimateTokens(text) };
}

function textOf({ data, text, warnings }: Result): string {
  return data ? JSON.stringify(data) : [text, ...warnings.map((warning) => `Warning: ${warning}`)].join("\n");
}

function estimateTokens(text: string): number {
  const { ascii, base64, alphabet, ideograph } = TOKENS_PER_CHARACTER;
  let tokens = text.length * ascii;
  for (const [run] of text.matchAll(/[A-Za-z\d+/]+|[^\0-\x7f]+/g)) {
    const first = run.charCodeAt(0);
    if (first >= 0x80) tokens += run.length * ((first >= FIRST_IDEOGRAPH ? ideograph : alphabet) - ascii);
    else if (run.length >= SHORTEST_BASE64) tokens += run.length * (base64 - ascii);
  }
  return tokens;
}
