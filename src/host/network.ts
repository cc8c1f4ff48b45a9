import { Failure } from "../base/failure.ts";

/**
 * Throws unless the permission flags reach `address`, which is HOST or HOST:PORT. `purpose` starts the message:
 * "a timestamp", "serve".
 */
export function requireNetwork(purpose: string, address: string): void {
  if (Deno.permissions.querySync({ name: "net", host: address }).state === "granted") return;
  throw new Failure(
    `${purpose} needs the network, and this program may not use ${address}`,
    "run it with nextpdf-net; if that was built with --allow-net, the list must name this host",
  );
}
