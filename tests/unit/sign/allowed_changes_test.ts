import assert from "node:assert/strict";
import { AMOUNT, bodyOf, FORM, pdfOf, stream, updated } from "../../support/revisions.ts";
import { signedData, withSignature } from "../../support/signed_data.ts";
import { clerk, signed, verified } from "./engine.ts";

const certified = (level, objects = {}) =>
  withSignature(pdfOf({ ...FORM, ...objects }), (bytes) => signedData(clerk, bytes), {
    entries: level ? `/Reference[<</TransformMethod/DocMDP/TransformParams<</P ${level}>>>>]` : "",
  });
const summary = ({ later_changes, later_changes_detail }) => `${later_changes}: ${later_changes_detail.join("; ")}`;
const after = async (pdf, objects) => summary((await verified(updated(await pdf, objects)))[0]);

const FILLED = { 7: `<<${AMOUNT}/V(900)>>` };
const comment = (entries) => ({
  3: FORM[3].replace("[7", "[90 0 R 7"),
  90: `<</Type/Annot/Rect[0 0 20 20]/P 3 0 R/Contents(Why?)${entries}>>`,
  91: stream("", "/BBox[0 0 9 9]"),
});

Deno.test("a changed field is given with its old and new value", async () => {
  const long = "Pay to the order of the bearer of this note, on demand and without deduction, the sum of ";
  const cases = [
    ["/FT/Tx", "", "/V<FEFF67714EAC>", "", "東京", /from "" to "東京"/],
    ["/FT/Tx", `/V(${long}100)`, `/V(${long}900)`, `${long}100`, `${long}900`, /sum of 100" to "\.\.\..* sum of 900"/],
    ["/FT/Btn", "/V/Off", "/V/Yes", "Off", "Yes", /from "Off" to "Yes"/],
    ["/FT/Ch/Ff 2097152", "/V(a)", "/V[(a)(b)]", ["a"], ["a", "b"], /from "a" to "a, b"/],
    ["/FT/Tx/Ff 8192", "", "/V(4711)", "", "***", /from "" to "\*\*\*"/],
  ];
  for (const [kind, from, to, old_value, new_value, detail] of cases) {
    const field = (value) => ({ 7: `<<${AMOUNT.replace("/FT/Tx", kind)}${value}>>` });
    const [report] = await verified(updated(await certified(0, field(from)), field(to)));
    assert.deepEqual(report.changed_fields, [{ field: "Amount", old_value, new_value }]);
    assert.match(summary(report), detail);
  }
});

Deno.test("filling and signing are said to be allowed only where a certifier allowed them", async () => {
  assert.match(await after(certified(0), FILLED), /^signatures_or_form_values: .* to "900"$/);
  assert.match(await after(certified(1), FILLED), /^other: .* from "100" to "900", though this signature forbids/);
  for (const level of [2, 3]) {
    assert.match(await after(certified(level), FILLED), /^signatures_or_form_values: .*, which the certifier allowed$/);
  }
  const [report] = await verified(await signed(await certified(2), { field: "Buyer" }));
  assert.match(summary(report), /a signature was added .*, which the certifier allowed/);
});

Deno.test("a plain comment passes only under a certification that allows comments", async () => {
  const note = comment("/Subtype/Text");
  const allowed = 'allowed_comments: a comment (Text, "Why?") was added on page 1, which the certifier allowed';
  assert.equal(await after(certified(3), note), allowed);
  const approved = await signed(await certified(3), { field: "Buyer" });
  const reports = await verified(updated(approved, { ...note, 3: bodyOf(approved, 3).replace("[7", "[90 0 R 7") }));
  assert.equal(summary(reports[1]), allowed);
  assert.match(await after(certified(3, note), { 90: note[90].replace("Why", "How") }), /^allowed_comments.* changed/);
  assert.match(await after(certified(3, note), { 3: FORM[3] }), /^allowed_comments.* removed/);
  for (const level of [0, 1, 2]) assert.match(await after(certified(level), note), /^other: an annotation was added/);
});

Deno.test("a comment that can paint over the page is called allowed, but does not pass", async () => {
  const PAINTS = /^other: .*, which the certifier allowed, but it can hide/;
  const drawn = comment("/Subtype/Text/AP<</N 91 0 R>>");
  for (const objects of [comment("/Subtype/FreeText"), comment("/Subtype/Square"), drawn]) {
    assert.match(await after(certified(3), objects), PAINTS);
  }
  assert.match(await after(certified(3, drawn), { 91: stream("0 0 9 9 re f", "/BBox[0 0 9 9]") }), PAINTS);
  assert.match(await after(certified(3, drawn), { 3: FORM[3] }), PAINTS);
  assert.match(await after(certified(3, drawn), FILLED), /^signatures_or_form_values/);
});

Deno.test("leave to comment covers no link, action or page content", async () => {
  const cases = [
    comment("/Subtype/Link"),
    comment("/Subtype/Text/AA<</PO<</S/JavaScript/JS(1)>>>>"),
    { ...comment("/Subtype/Text"), 4: stream("") },
    { 7: FORM[7].replace("/Widget", "/Text") },
  ];
  for (const objects of cases) assert.match(await after(certified(3), objects), /^other/);
});
