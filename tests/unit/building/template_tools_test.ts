import assert from "node:assert/strict";
import { join } from "node:path";
import { folderWith } from "../../support/program.ts";
import { readBack } from "../../support/read_back.ts";
import { attempt, documentOf } from "./in_process.ts";

const made = async (settings, ...calls) => readBack(await documentOf(settings, calls));

Deno.test("add_markdown and add_html fill a template from a map or a file, with its includes", async () => {
  const base_dir = folderWith({ "d.csv": "n\n1\n2", "sum.html": '{{ rows | sum: "n" | money: "EUR" }}' });
  const pdf = await made(
    { language: "de" },
    ["add_markdown", { markdown: "# {{ v }}", data: { v: "*a*" } }],
    ["add_html", { html: '<p>{% include "sum" %}', data: join(base_dir, "d.csv"), base_dir }],
    ["add_markdown", { markdown: "{{ v }}" }],
  );
  assert.deepEqual(pdf.lines, ["*a*", "3,00 €", "{{ v }}"]);
});

Deno.test("front matter sets up a blank document in what earlier calls left open", async () => {
  const markdown = "---\ntitle: Own\nauthor: A\npage: A5\nheader: Own head\nfooter: Foot\n---\nText";
  const pdf = await made({ title: "Given" }, ["set_header_footer", { header: "Head" }], ["add_markdown", { markdown }]);
  assert.deepEqual([pdf.info.Title, pdf.info.Author, Math.round(pdf.pages[0].width)], ["Given", "A", 148]);
  assert.deepEqual(pdf.lines, ["Head", "Text", "Foot"]);

  const { document_id } = await attempt("create_pdf", {});
  await attempt("add_text", { document_id, text: "First" });
  assert.match((await attempt("add_markdown", { document_id, markdown })).warnings[0], /front matter is ignored/);
  await attempt("close_document", { document_id });
});

Deno.test("records add a part each, and one that fails leaves the document as it was", async () => {
  const { document_id } = await attempt("create_pdf", {});
  await attempt("add_text", { document_id, text: "Cover" });
  const markdown = '---\nfooter: "{{ id }} {page}/{pages}"\n---\n{{ rows | sum: "n" }} {{ unit }}';
  const call = (records) =>
    attempt("add_markdown", {
      document_id,
      markdown,
      records,
      data: { unit: "kg" },
      group_by: "id",
      input_locale: "de",
    });
  assert.match(await call([{ id: "A", n: 1 }, { id: "B", n: "x" }]), /^id B \(from item 2\): .*"x" is not/);
  const { position } = await call([{ id: "A", n: "1,5" }, { id: "B", n: 2 }, { id: "A", n: 3 }]);
  assert.equal(position.page, 2);
  const { base64, page_count } = await attempt("output_pdf", { document_id });
  const pdf = await readBack(Uint8Array.fromBase64(base64));
  assert.deepEqual([page_count, pdf.lines], [3, ["Cover", "4.5 kg", "A 1/1", "2 kg", "B 1/1"]]);
  assert.deepEqual(pdf.outline.map(({ title }) => title), ["1", "A", "B"]);
});

Deno.test("the parts of one PDF cannot differ in what holds for the whole file", async () => {
  const part = (settings) => documentOf({}, [["add_text", { text: "a" }], ["create_pdf", settings]]);
  assert.match(await part({ conformance: ["pdfa-4"] }), /conformance is pdfa-4, but .* is none/);
  assert.match(await part({ attachments: [join(folderWith({ "a.txt": "a" }), "a.txt")] }), /its own a\.txt/);
});

Deno.test("what one document has read spares the next no warning, and hides no change of a file", async () => {
  const svg = (inner) => `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">${inner}</svg>`;
  const base_dir = folderWith({ "a.svg": svg('<rect width="9" height="9"/>') });
  const warningsOf = async (html) => {
    const { document_id } = await attempt("create_pdf", {});
    const { warnings = [] } = await attempt("add_html", { document_id, html, base_dir, name: "t" });
    await attempt("close_document", { document_id });
    return warnings.join("\n");
  };
  assert.equal(await warningsOf("<img src=a.svg alt=a>"), "");
  Deno.writeTextFileSync(join(base_dir, "a.svg"), svg("<blob/>"));
  for (const line of [1, 2]) {
    const html = `${
      "\n".repeat(line - 1)
    }<style>p { color: nope } p:nope { color: red }</style><p><img src=a.svg alt=a>`;
    const warnings = await warningsOf(html);
    for (const what of [`line ${line}: the value "nope"`, `line ${line}: the selector`, "<blob>"]) {
      assert.ok(warnings.includes(what), `${what} in ${warnings}`);
    }
  }
});
