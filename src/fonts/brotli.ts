// Not zlib's decoder: on damaged data, Deno's prints to standard output, where a PDF or the protocol may be going.
import { DecompressStream, initSync } from "brotli-dec-wasm/web";
import { lazy } from "../base/lazy.ts";
import { readAsset } from "../host/assets.ts";

const start = lazy(() => initSync({ module: readAsset("brotli.wasm") }));

/** Gives no more than `limit` bytes, and throws on damage. */
export function unpackBrotli(packed: Uint8Array, limit: number): Uint8Array {
  start();
  const stream = new DecompressStream();
  try {
    const result = stream.decompress(packed, limit), { buf } = result;
    result.free();
    return buf;
  } finally {
    stream.free();
  }
}
