import { STATUS_CODES } from "node:http";
import { toBase64 } from "../base/bytes.ts";
import type { Failure } from "../base/failure.ts";
import { FAILURE_CODES } from "../base/failure_codes.ts";
import type { Result } from "../executor/commit.ts";
import { Unconfirmed } from "../service/client.ts";
import { BusyFailure } from "../service/rate.ts";
import { fieldsOf } from "../service/results.ts";

export const RESULT_HEADER = "NextPDF-Result";
/** Proxies allow 4 kB for all the headers of a response. */
const LONGEST_HEADER = 3000;

/** Only where JSON is all that the client takes: some send it at the head of a list that ends in anything. */
export function wantsJson(request: Request): boolean {
  const accept = request.headers.get("accept") ?? "";
  return /application\/json/i.test(accept) && !/\*\/\*|application\/pdf|image\/png/i.test(accept);
}

/** A PDF or a picture is the body, and the rest of its result a header. */
export function responseOf(result: Result, asJson: boolean): Response {
  const fields = fieldsOf(result), bytes = result.pdf ?? result.png;
  if (!bytes) return Response.json(fields);
  if (asJson) return Response.json({ ...fields, base64: toBase64(bytes) });
  const headers = { "Content-Type": result.pdf ? "application/pdf" : "image/png", [RESULT_HEADER]: headerOf(fields) };
  return new Response(bytes as BodyInit, { headers });
}

/** JSON in ASCII. If that is too long, the longest fields go, and `omitted` names them. */
function headerOf(fields: Record<string, unknown>): string {
  const ascii = (value: unknown): string =>
    JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const sizes = Object.entries(fields).map(([name, value]) => ({ name, value, size: ascii({ [name]: value }).length }));
  let room = LONGEST_HEADER;
  const omitted = sizes.toSorted((a, b) => a.size - b.size).filter(({ size }) => (room -= size) < 0);
  return ascii({
    ...Object.fromEntries(sizes.filter((field) => !omitted.includes(field)).map(({ name, value }) => [name, value])),
    ...omitted.length > 0 && { omitted: omitted.map(({ name }) => name) },
  });
}

/** RFC 7807. */
export function problemOf(failure: Failure): Record<string, unknown> {
  const { http: status, slug } = FAILURE_CODES[failure.code];
  return {
    type: `/problems/${slug}`,
    title: STATUS_CODES[status],
    status,
    detail: failure.message,
    hint: failure.hint,
    ...failure instanceof Unconfirmed && { details: failure.details, confirmation_token: failure.token },
  };
}

export function problemResponse(failure: Failure, request_id: string): Response {
  return Response.json({ ...problemOf(failure), request_id }, {
    status: FAILURE_CODES[failure.code].http,
    headers: {
      "Content-Type": "application/problem+json",
      ...failure instanceof BusyFailure && { "Retry-After": String(failure.seconds) },
      ...failure.code === "unavailable" && { "Retry-After": "1" },
      ...failure.code === "unauthorized" && { "WWW-Authenticate": "Bearer" },
    },
  });
}
