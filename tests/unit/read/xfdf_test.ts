import assert from "node:assert/strict";
import { parseXfdf } from "../../../src/markup/xfdf.ts";

Deno.test("XFDF gives dotted names, lists, and text as it was written", () => {
  const xml = `\ufeff<?xml version="1.0"?>\r\n<xfdf xmlns="http://ns.adobe.com/xfdf/"><fields>
    <field name="a"><field name="b"><value> x &amp; y\r\nz</value></field></field>
    <field name="list"><value>1</value><value>2</value></field><field name="empty"><value/></field></fields></xfdf>`;
  assert.deepEqual([...parseXfdf(xml)], [["a.b", " x & y\nz"], ["list", ["1", "2"]], ["empty", ""]]);
});

Deno.test("what is not XFDF is refused with the reason", () => {
  assert.throws(() => parseXfdf("<xfdf><fields>"), /not well-formed/);
  assert.throws(() => parseXfdf("<html/>"), /root is <html>/);
  assert.throws(() => parseXfdf("<xfdf><fields><field/></fields></xfdf>"), /no name on line 1/);
  const deep = `<xfdf><fields>${'<field name="a">'.repeat(200)}${"</field>".repeat(200)}</fields></xfdf>`;
  assert.throws(() => parseXfdf(deep), /more than 100 deep/);
});
