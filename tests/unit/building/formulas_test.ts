import assert from "node:assert/strict";
import { liteAdaptor } from "@mathjax/src/js/adaptors/liteAdaptor.js";
import { NoTags, TagsFactory } from "@mathjax/src/js/input/tex/Tags.js";
import { texConverter } from "../../../src/vector/maths/tex.ts";

const charactersOf = (svg) =>
  String.fromCodePoint(
    ...[...liteAdaptor().outerHTML(svg).matchAll(/data-c="(\w+)"/g)].map(([, code]) => parseInt(code, 16)),
  );

Deno.test("a converter keeps its own labels and forms of tag, and leaves nothing of itself in MathJax", async () => {
  const [first, second] = [texConverter(), texConverter()];
  assert.equal(TagsFactory.getDefault().constructor, NoTags);
  assert.equal(charactersOf(await first("\\newtagform{b}{[}{]}\\usetagform{b} 1 \\tag{7}\\label{a}", true)), "1[7]");
  assert.equal(charactersOf(await first("\\ref{a}", false)), "7");
  assert.equal(charactersOf(await second("1 \\tag{8}", true)), "1(8)");
  await assert.rejects(second("\\ref{a}", false), /refers to a \\label/);
});
