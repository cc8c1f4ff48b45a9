import assert from "node:assert/strict";
import { Session } from "../support/session.ts";

async function draft(server, markdown, options = {}) {
  const { document_id } = await server.ok("create_pdf", options);
  await server.ok("set_header_footer", { document_id, header: "Quarterly notes", footer: "Page {page} of {pages}" });
  await server.ok("add_markdown", { document_id, markdown });
  return document_id;
}

const REPORT = `# Report

${"A sentence that is long enough to wrap when it is repeated. ".repeat(5).trim()}

## Details

- one
    - nested
- two

| Item | Note | Price |
| --- | --- | --- |
| Tea | ${"A note that wraps in its cell. ".repeat(6).trim()} | ¥2400 |
| 3 | 緑茶 | ¥900 |

\`\`\`
if (a) {
  b();
}
\`\`\``;

Deno.test("a draft made from Markdown reads back as that Markdown, and scores 100 as PDF/UA", async () => {
  await using server = await Session.start();
  const document_id = await draft(server, REPORT, { title: "Report", language: "en", conformance: ["pdfua-2"] });
  // On a lone page nothing shows that the header would recur, so it is kept.
  const { text } = await server.ok("extract_text", { document_id, format: "markdown" });
  assert.equal(text, `Quarterly notes\n\n${REPORT}`);
  const { score, issues, segment_summary } = await server.ok("check_accessibility", { document_id });
  assert.deepEqual([score, issues, segment_summary.heading, segment_summary.table], [100, [], 2, 1]);
  assert.equal((await server.ok("diagnostic_verify", { document_id })).valid, true);
});

Deno.test("text in any script reads back as it was written", async () => {
  await using server = await Session.start();
  const paragraphs = [
    "請求書を送ります。😀",
    "שלום עולם (בסוגריים) 123.45 😀 עם English words בתוך.",
    "السلام عليكم، لا إله إلا الله مَرْحَبًا 2024",
    "हिन्दी किताब क्षत्रिय धर्म",
    "สวัสดีครับ น้ำ ที่นี่",
    "한국어 Ελληνικά Привет a)b\\ x²",
  ];
  const { document_id } = await server.ok("create_pdf");
  for (const text of paragraphs) await server.ok("add_text", { document_id, text });
  assert.deepEqual((await server.ok("extract_text", { document_id })).text.split(/\n+/), paragraphs);
});

Deno.test("two drafts that differ by one paragraph differ by one change, over several pages", async () => {
  await using server = await Session.start();
  const clauses = Array.from({ length: 120 }, (_, i) => `Clause ${i + 1} applies.`);
  const [source_a, source_b] = [
    await draft(server, clauses.join("\n\n")),
    await draft(server, clauses.toSpliced(2, 0, "New").join("\n\n")),
  ];
  const { total_changes, regions, page_count_b } = await server.ok("compare_pdfs", { source_a, source_b });
  assert.deepEqual([total_changes, regions[0].text, page_count_b > 2], [1, "New", true]);
});
