import { concatBytes } from "../base/bytes.ts";
import { Failure, messageOf } from "../base/failure.ts";
import { mebibytes } from "../base/limits.ts";
import { workerRole } from "./workers.ts";

/** For every thread. What already listens goes on answering. */
export function giveUpNetwork(): void {
  Deno.permissions.revokeSync({ name: "net" });
}

/**
 * Throws unless the permission flags reach `where`, which is HOST, HOST:PORT or a URL. `purpose` starts the message:
 * "a timestamp", "serve".
 */
export function requireNetwork(purpose: string, where: string | URL): void {
  const address = typeof where === "string"
    ? where
    : `${where.hostname}:${where.port || (where.protocol === "https:" ? 443 : 80)}`;
  if (Deno.permissions.querySync({ name: "net", host: address }).state === "granted") return;
  if (workerRole() === "service") {
    throw new Failure(
      `${purpose} needs the network, which no request to the server may use`,
      "use the command",
      "denied",
    );
  }
  throw new Failure(
    `${purpose} needs the network, and this program may not use ${address}`,
    "run it with nextpdf-net; if that was built with --allow-net, the list must name this host",
  );
}

export interface Exchange {
  /** As for `requireNetwork`. */
  purpose: string;
  /** Without one the request is a GET. */
  body?: { type: string; bytes: Uint8Array };
  seconds: number;
  mostBytes: number;
  signal: AbortSignal;
}

/** The body of a successful answer. A message never repeats the URL, which may hold a password. */
export async function exchange(
  address: string,
  { purpose, body, seconds, mostBytes, signal }: Exchange,
): Promise<Uint8Array> {
  const url = URL.parse(address);
  if (!url) throw new Failure("its address is no URL");
  requireNetwork(purpose, url);
  const deadline = AbortSignal.timeout(seconds * 1000);
  try {
    const post = body && { method: "POST", headers: { "content-type": body.type }, body: new Uint8Array(body.bytes) };
    const response = await fetch(url, { ...post, signal: AbortSignal.any([signal, deadline]) });
    if (!response.ok) {
      await response.body?.cancel();
      throw new Failure(`it answered with HTTP status ${response.status}`, undefined, "unavailable");
    }
    const parts: Uint8Array[] = [];
    let length = 0;
    for await (const part of response.body ?? []) {
      if ((length += part.length) > mostBytes) {
        throw new Failure(`its answer is larger than the limit of ${mebibytes(mostBytes)}`);
      }
      parts.push(part);
    }
    return concatBytes(parts);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof Failure) throw error;
    if (deadline.aborted) {
      throw new Failure(`it did not answer within ${seconds} s`, "network_timeout sets that limit", "timeout");
    }
    const cause = messageOf((error as Error).cause ?? error).replace(/^.*\): /, "");
    throw new Failure(`it cannot be reached: ${cause}`, undefined, "unavailable");
  }
}
