import assert from "node:assert/strict";
import { parsePageRanges } from "../../../src/model/page_ranges.ts";

Deno.test("page ranges are read as people type them", () => {
  const cases = [["1-2,5", [1, 2, 5]], [" 1 – 2; 5 ", [1, 2, 5]], ["１-２、５", [1, 2, 5]], ["4-", [4, 5]], ["-2", [
    1,
    2,
  ]], ["Last-4", [
    5,
    4,
  ]], ["even 2", [2, 4, 2]]];
  for (const [text, pages] of cases) assert.deepEqual(parsePageRanges(text, 5).map((index) => index + 1), pages, text);
});

Deno.test("a bad range is named, and a huge one is refused before it is spelled out", () => {
  assert.throws(() => parsePageRanges("1,x", 5), /"x" is not a page/);
  assert.throws(() => parsePageRanges("0", 5), /no page 0: it has 5 pages/);
  assert.throws(() => parsePageRanges("1-99999999999", 5), /no page 99999999999/);
  assert.throws(() => parsePageRanges("even", 1), /names no page/);
  assert.throws(() => parsePageRanges("all,".repeat(100_000), 10_000), /limit of 20000/);
});
