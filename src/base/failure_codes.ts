/** How each kind of failure is told: the exit status, the HTTP status and problem type, and the gRPC status. */
export const FAILURE_CODES = {
  /** The request is understood, and cannot be carried out as it stands. */
  invalid: { exit: 2, http: 422, slug: "validation-failed", grpc: "INVALID_ARGUMENT" },
  malformed: { exit: 2, http: 400, slug: "bad-request", grpc: "INVALID_ARGUMENT" },
  warned: { exit: 1, http: 422, slug: "strict-refusal", grpc: "FAILED_PRECONDITION" },
  /** All went well, but the size that was asked for cannot be had. */
  out_of_reach: { exit: 1, http: 422, slug: "size-out-of-reach", grpc: "FAILED_PRECONDITION" },
  unauthorized: { exit: 2, http: 401, slug: "unauthorized", grpc: "UNAUTHENTICATED" },
  denied: { exit: 2, http: 403, slug: "capability-denied", grpc: "PERMISSION_DENIED" },
  not_found: { exit: 2, http: 404, slug: "not-found", grpc: "NOT_FOUND" },
  /** What is asked of a document or a job does not suit the state that it is in. */
  conflict: { exit: 2, http: 409, slug: "conflict", grpc: "FAILED_PRECONDITION" },
  cancelled: { exit: 2, http: 409, slug: "cancelled", grpc: "CANCELLED" },
  too_large: { exit: 2, http: 413, slug: "payload-too-large", grpc: "RESOURCE_EXHAUSTED" },
  unconfirmed: { exit: 2, http: 428, slug: "confirmation-required", grpc: "FAILED_PRECONDITION" },
  busy: { exit: 2, http: 429, slug: "client-rate-exceeded", grpc: "RESOURCE_EXHAUSTED" },
  locked_out: { exit: 2, http: 429, slug: "ip-rate-exceeded", grpc: "RESOURCE_EXHAUSTED" },
  internal: { exit: 2, http: 500, slug: "internal-error", grpc: "INTERNAL" },
  unavailable: { exit: 2, http: 503, slug: "unavailable", grpc: "UNAVAILABLE" },
  timeout: { exit: 2, http: 504, slug: "timeout", grpc: "DEADLINE_EXCEEDED" },
} as const;

export type FailureCode = keyof typeof FAILURE_CODES;
