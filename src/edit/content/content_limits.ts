import { Failure } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";

/** On one page, with all that it draws. Each costs a few hundred bytes while the page is edited. */
export const MAX_OPERATIONS = 4_000_000;

export function tooComplex(): Failure {
  return new Failure(`a page has more than the limit of ${MAX_OPERATIONS.toLocaleString("en")} drawing operations`);
}

export function tooDeep(): Failure {
  return new Failure(`page content nests deeper than the limit of ${LIMITS.nesting}`);
}
