import assert from "node:assert/strict";
import { BoundedCache } from "../../../src/base/bounded_cache.ts";

Deno.test("a full cache drops what was used longest ago, and keeps nothing larger than itself", () => {
  const cache = new BoundedCache(10);
  cache.set("a", 1, 4);
  cache.set("b", 2, 4);
  cache.get("a");
  cache.set("c", 3, 4);
  cache.set("d", 4, 11);
  assert.deepEqual([..."abcd"].map((key) => cache.get(key)), [1, undefined, 3, undefined]);
});
