import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { decodePng } from "../support/rendered_png.ts";
import {
  drawnForm,
  drawnPdf,
  endlessPdf,
  FORM_VALUES,
  grid,
  image,
  lines,
  stream,
  text,
  utf16,
} from "../support/drawn_pdf.ts";
import { seeded } from "../support/seeded.ts";
import { dataUri, Session } from "../support/session.ts";

const source = (pages, options = {}) => dataUri(drawnPdf(pages, options));
const numberedPages = (count) => Array.from({ length: count }, (_, i) => text(50, 300, `Text of sheet ${i + 1}`));
const SCAN = source([image(0, 0, 600, 800)]);

/** How many pixels are dark in a rectangle of a rendered page, at one pixel a point. */
async function ink(server, pdf, [left, top, right, bottom]) {
  const { content: [picture] } = await server.call("render_page", { source: pdf, dpi: 72 });
  const { width, channels, data } = decodePng(Uint8Array.fromBase64(picture.data));
  let dark = 0;
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) if (data[(y * width + x) * channels] < 160) dark++;
  }
  return dark;
}

Deno.test("long text comes in whole pages and says how to go on; page numbers are clamped", async () => {
  await using server = await Session.start();
  const pdf = source(numberedPages(210));
  const parts = [];
  for (let page_start = 1; page_start;) {
    const part = await server.ok("extract_text", { source: pdf, page_start: `${page_start}`, max_chars: 1500 });
    assert.ok(part.text.length <= 1500 && part.truncated === (part.next_page !== null));
    parts.push(part.text);
    page_start = part.next_page;
  }
  const whole = await server.ok("extract_text", { source: pdf, max_chars: 0, page_start: -5, page_end: 1000 });
  assert.equal(parts.join("\n\f\n"), whole.text);
  assert.deepEqual(whole.text.split("\n\f\n"), Array.from({ length: 210 }, (_, i) => `Text of sheet ${i + 1}`));
  assert.equal((await server.ok("extract_text", { source: pdf, page_start: 500 })).text, "Text of sheet 210");
});

Deno.test("matches and segments have a page and a box in millimetres", async () => {
  await using server = await Session.start();
  const pdf = source(["", text(72, 144, "Find the NEEDLE here, and a needle there", { font: "mono" })]);
  const found = await server.ok("search_pdf", { source: pdf, query: "needle", max_results: 1 });
  const [{ page_index, bbox, context }] = found.matches;
  assert.deepEqual([found.total_matches, found.next_offset, page_index], [2, 1, 1]);
  assert.equal(context, "Find the NEEDLE here, and a needle there");
  assert.ok(
    Math.abs(bbox.x - 44.5) < 0.2 && Math.abs(bbox.width - 12.7) < 0.3 && bbox.y < 50.8 && bbox.y + bbox.height > 50.8,
  );
  assert.ok((await server.ok("search_pdf", { source: pdf, query: "needle", offset: 1 })).matches[0].bbox.x > 80);
  const { segment_count, segments: [segment] } = await server.ok("segment_document", { source: pdf });
  assert.deepEqual([segment_count, segment.type, segment.page_index, segment.bbox.x], [1, "paragraph", 1, 25.4]);
});

Deno.test("personal data is masked in text and tables, and counted past the part that is returned", async () => {
  await using server = await Session.start();
  const table = grid([50, 150, 250], [200, 230, 250]) + text(55, 212, "Ann") +
    lines(155, 212, ["ann.lee@exam", "ple.com"]) +
    text(55, 243, "Bob") + text(155, 243, "03-1234-5678");
  const pdf = source([
    lines(50, 100, ["Write to jane@", "example.com by 2024-01-15."]) + table,
    text(50, 100, "SSN 123-45-6789"),
  ]);
  const result = await server.ok("redact_pii", { source: pdf, max_chars: 10 });
  assert.equal(result.redacted_text, "Write to [EMAIL]\nby 2024-01-15.\n\nAnn\t[EMAIL]\nBob\t[PHONE]");
  assert.deepEqual([result.has_pii, result.pii_count, result.next_page], [true, 4, 2]);
  assert.match(result.note, /unchanged.*redact_pdf/);
  assert.deepEqual((await server.ok("redact_pii", { source: pdf, types: '["SSN", "shoe"]' })).scanned_types, ["ssn"]);
  const empty = await server.ok("redact_pii", { source: pdf, types: ["shoe"] });
  assert.deepEqual([empty.has_pii, empty.scanned_types], [false, []]);
});

Deno.test("a scan is never called empty, clean or identical without a warning", async () => {
  await using server = await Session.start();
  const calls = { extract_text: {}, segment_document: {}, redact_pii: {}, search_pdf: { query: "a" } };
  for (const [tool, args] of Object.entries(calls)) {
    assert.match((await server.ok(tool, { source: SCAN, ...args })).warnings[0], /page 1 has no text layer/);
  }
  const same = await server.ok("compare_pdfs", { source_a: SCAN, source_b: SCAN });
  assert.match(same.warnings[0], /no text layer/);
  const other = await server.ok("compare_pdfs", { source_a: SCAN, source_b: source([image(0, 0, 600, 800, "20")]) });
  assert.deepEqual([same.identical, other.identical], [true, false]);
});

Deno.test("a difference has its type, place and counterpart", async () => {
  await using server = await Session.start();
  const [source_a, source_b] = [["One", "Pay 100", "End"], ["One", "Pay 200", "End", "More"]].map((all) =>
    source([lines(50, 300, all)])
  );
  assert.deepEqual((await server.ok("compare_pdfs", { source_a, source_b })).regions, [
    { type: "changed", text: "Pay 200", page_index: 0, line_index: 1, counterpart_text: "Pay 100" },
    { type: "added", text: "More", page_index: 0, line_index: 3, counterpart_text: null },
  ]);
  assert.match(await server.error("compare_pdfs", { source_a }), /source_b/);
});

Deno.test("form fields come with their values, types and options", async () => {
  await using server = await Session.start();
  const { fields, details } = await server.ok("extract_form_data", { source: dataUri(drawnForm()) });
  assert.deepEqual(fields, {
    ...FORM_VALUES,
    send: "",
    hidden: "out of sight",
    signature: "",
  });
  assert.deepEqual(details.map(({ type, options }) => [type, ...options].join(" ")), [
    ...["text", "text", "checkbox Yes", "checkbox On", "radio Small Large", "choice no jp", "choice red green blue"],
    ...["button", "text", "signature"],
  ]);
});

Deno.test("embedded XFDF is read, and a PDF with no form gives a note, not an error", async () => {
  await using server = await Session.start();
  const xfdf =
    '<xfdf xmlns="http://ns.adobe.com/xfdf/"><fields><field name="a"><value>1 &lt; 2</value></field></fields></xfdf>';
  const hex = `${new TextEncoder().encode(xfdf).toHex()}>`;
  const catalog = "/Names<</EmbeddedFiles<</Names[(d)<</F(data.xfdf)/EF<</F @data>>>>]>>>>";
  const pdf = source([""], { catalog, objects: { data: stream(hex, "/Filter/ASCIIHexDecode") } });
  assert.deepEqual((await server.ok("extract_form_data", { source: pdf })).fields, { a: "1 < 2" });
  const none = await server.ok("extract_form_data", { source: SCAN });
  assert.deepEqual([none.field_count, none.fields], [0, {}]);
  assert.match(none.note, /no form fields/);
});

Deno.test("each accessibility fault is reported on its page, with a reference and a fix", async () => {
  await using server = await Session.start();
  const element = (type, page, rest = "") => `<</S/${type}/Pg @page${page}${rest}>>`;
  const elements = [element("H1", 1), element("Sub", 2), element("Figure", 2), element("Figure", 1, "/Alt(A cat)")];
  const tables = [element("Table", 2, "/K<</S/TR/K<</S/TD>>>>"), element("Table", 1, "/K<</S/TR/K<</S/TH>>>>")];
  const pdf = source([`/P<</MCID 0>>BDC ${text(50, 100, "Tagged")}EMC`, {
    content: text(50, 100, "Loose"),
    entries: "/Annots[@field]",
  }], {
    catalog: `/StructTreeRoot<</RoleMap<</Sub/H3>>/K[${
      [...elements, ...tables].join("")
    }]>>/AcroForm<</Fields[@field]>>`,
    objects: { field: "<</Subtype/Widget/FT/Tx/T(a)/Rect[0 0 9 9]>>" },
  });
  const { issues, note } = await server.ok("check_accessibility", { source: pdf });
  assert.deepEqual(issues.map(({ rule, page }) => `${rule} ${page}`), [
    ...[
      "untagged_content 2",
      "title 1",
      "language 1",
      "heading_order 2",
      "alt_text 2",
      "table_headers 2",
      "field_labels 2",
    ],
  ]);
  assert.ok(issues.every(({ wcag, fix }) => /^\d\.\d\.\d$/.test(wcag) && fix));
  assert.match(note, /not a conformance verdict/);
  const scan = await server.ok("check_accessibility", { source: SCAN });
  assert.ok(scan.score < 10 && scan.issues.some(({ rule }) => rule === "image_only_page"));
});

Deno.test("a picture shows Japanese whose font is not embedded, and form fields", async () => {
  await using server = await Session.start();
  const [sparse, dense] = [
    source([text(50, 100, "一一", { size: 30 })]),
    source([text(50, 100, "鬱鬱", { size: 30 })]),
  ];
  const area = [50, 70, 110, 105], thin = await ink(server, sparse, area);
  assert.ok(thin > 50 && await ink(server, dense, area) > 3 * thin);
  assert.ok(await ink(server, dataUri(drawnForm()), [150, 117, 350, 133]) > 20);
  const result = await server.call("render_page", { source: SCAN });
  assert.deepEqual([result.structuredContent, result.content[1].text], [
    undefined,
    "Page 1 of 1, 800 x 1067 pixels at 96 dpi.",
  ]);
  assert.match(await server.error("render_page", { source: SCAN, page: 2 }), /no page 2.*1 page/);
  assert.match(
    await server.error("render_page", { source: SCAN, dpi: 1e6 }),
    /limit of 100 megapixels[^]*1039 or less/,
  );
});

Deno.test("a PDF's metadata, outline, links, attachments and actions are listed", async () => {
  await using server = await Session.start();
  const link = (entries) => `<</Subtype/Link/Rect[0 0 9 9]${entries}>>`;
  const annotations = link("/A<</S/URI/URI(https://example.com)>>") + link("/Dest(end)") +
    link("/A<</S/Launch/F(calc.exe)>>");
  const pdf = source([{ content: text(50, 50, "a"), entries: `/Annots[${annotations}]` }, {
    content: "",
    entries: "/Rotate 90",
  }], {
    catalog: `/Outlines<</First @item>>/OpenAction<</S/JavaScript/JS(app.alert\\(1\\))>>
      /Names<</Dests<</Names[(end)[@page2/Fit]]>>/EmbeddedFiles<</Names[(a)<</UF(a.txt)/EF<</F @file>>>>]>>>>`,
    trailer: "/Info @info",
    objects: {
      info: `<</Title${utf16("請求書")}/CreationDate(D:20240115093000+09'00')>>`,
      item: "<</Title(Part)/Dest[@page1/Fit]/Next @item/First<</Title(End)/A<</S/GoTo/D(end)>>>>>>",
      file: stream("hello"),
    },
  });
  const parsed = await server.ok("parse_pdf", { source: pdf });
  assert.deepEqual(parsed.metadata, { title: "請求書", created: "2024-01-15T09:30:00+09:00" });
  assert.deepEqual(parsed.pages[1], { page: 2, width: 282.2, height: 211.7, rotation: 90 });
  assert.deepEqual(parsed.outline, [{ title: "Part", level: 1, page: 1 }, { title: "End", level: 2, page: 2 }]);
  assert.deepEqual(parsed.links, [{ page: 1, url: "https://example.com" }, { page: 1, target_page: 2 }, {
    page: 1,
    file: "calc.exe",
  }]);
  assert.deepEqual(parsed.attachments, [{ name: "a.txt", size: 5 }]);
  const inspected = await server.ok("diagnostic.inspect", { source: pdf });
  assert.deepEqual(inspected.scripts, [{ trigger: "OpenAction", excerpt: "app.alert(1)" }]);
  assert.deepEqual(inspected.launch_actions, [{ trigger: "A", target: "calc.exe" }]);
  assert.ok(inspected.fonts.some(({ name, embedded }) => name === "Helvetica" && !embedded));
});

Deno.test("a bad file is an error that names the cause, and an invalid one to diagnostic_verify", async () => {
  await using server = await Session.start();
  const good = drawnPdf(numberedPages(3));
  for (
    const [bytes, cause] of [["", /is empty/], ["<html>", /not a PDF.*<html>/], [
      good.slice(0, good.length - 500),
      /truncated/,
    ]]
  ) {
    for (const tool of ["extract_text", "parse_pdf", "render_page"]) {
      assert.match(await server.error(tool, { source: dataUri(bytes) }), cause);
    }
    assert.equal((await server.ok("diagnostic_verify", { source: dataUri(bytes) })).valid, false);
  }
  assert.deepEqual(await server.ok("diagnostic_verify", { source: dataUri(good) }), { valid: true, problems: [] });
});

Deno.test("a call that hangs the engine can be cancelled, and stored documents outlive it", async () => {
  await using server = await Session.start();
  const { document_id } = await server.ok("assemble_pdf", { parts: [{ source: source(numberedPages(1)) }] });
  await server.ok("extract_text", { document_id });
  const params = { name: "render_page", arguments: { source: dataUri(endlessPdf()) } };
  await server.send({ jsonrpc: "2.0", id: "hang", method: "tools/call", params });
  await new Promise((resolve) => setTimeout(resolve, 500));
  assert.deepEqual((await server.request("ping")).result, {});
  await server.send({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: "hang" } });
  assert.equal((await server.ok("extract_text", { document_id })).text, "Text of sheet 1");
  assert.equal(await server.close(), 0);
});

Deno.test("a stream that inflates past the limit fails its own call only", async () => {
  await using server = await Session.start();
  const packed = deflateSync(deflateSync(new Uint8Array(700 * 1024 * 1024), { level: 1 })).toString("hex");
  const bomb = stream(`${packed}>`, "/Filter[/ASCIIHexDecode/FlateDecode/FlateDecode]");
  const pdf = source([{ content: "", entries: "/Contents @bomb" }], { objects: { bomb } });
  assert.match(await server.error("extract_text", { source: pdf }), /past the limit of 512 MiB/);
  assert.equal((await server.ok("extract_text", { source: source(numberedPages(1)) })).text, "Text of sheet 1");
});

Deno.test("a long call reports its progress", async () => {
  await using server = await Session.start();
  await server.request("tools/call", {
    name: "extract_text",
    arguments: { source: source(numberedPages(30)) },
    _meta: { progressToken: 7 },
  });
  const { params } = server.messages.find(({ method }) => method === "notifications/progress");
  assert.deepEqual([params.progressToken, params.total], [7, 30]);
});

Deno.test("a mutated file gives a result or a plain error, from every reading tool", async () => {
  await using server = await Session.start();
  const random = seeded(5);
  const table = grid([50, 150, 250], [200, 220, 240]) + lines(55, 214, ["a@example.com", "b"]) +
    lines(155, 214, ["1", "2"]);
  const originals = [
    drawnForm(),
    drawnPdf([table + text(300, 100, "あいう", { font: "vertical" }) + image(50, 300, 90, 90)]),
  ];
  const tools =
    "extract_text segment_document redact_pii extract_form_data check_accessibility parse_pdf diagnostic_inspect diagnostic_verify render_page";
  for (let round = 0; round < 40; round++) {
    const pdf = dataUri(random.mutate(random.mutate(random.pick(originals))));
    for (const tool of tools.split(" ")) {
      const { content } = await server.call(tool, { source: pdf, ...tool === "render_page" && { dpi: 10 } });
      assert.doesNotMatch(content.at(-1).text, /failed unexpectedly|crashed/, `${tool} in round ${round}`);
    }
  }
});
