import { concatBytes } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";

export interface BodyLimits {
  maxBodyBytes: number;
  /** Seconds. */
  timeout: number;
}

export function tooLarge({ maxBodyBytes }: BodyLimits): Failure {
  return new Failure(
    `the request is larger than the limit of ${maxBodyBytes} bytes`,
    "send less, or have the operator raise --max-body",
    "too_large",
  );
}

/** A body that is sent in chunks tells no length beforehand, so it is counted as it comes. */
export async function readBody(request: Request, limits: BodyLimits): Promise<Uint8Array<ArrayBuffer>> {
  const reader = request.body?.getReader(), chunks: Uint8Array[] = [];
  const late = Promise.withResolvers<never>();
  const timer = setTimeout(
    () => late.reject(new Failure(`the request did not arrive within ${limits.timeout} s`, undefined, "timeout")),
    limits.timeout * 1000,
  );
  try {
    for (let length = 0; reader;) {
      const { done, value } = await Promise.race([reader.read().catch(brokenOff), late.promise]);
      if (done) break;
      if ((length += value.length) > limits.maxBodyBytes) throw tooLarge(limits);
      chunks.push(value);
    }
    return concatBytes(chunks);
  } finally {
    clearTimeout(timer);
  }
}

function brokenOff(): never {
  throw new Failure("the request broke off before its end", undefined, "malformed");
}
