import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readBack } from "./read_back.ts";
import { tokenIn } from "./session.ts";

const PARAGRAPH =
  "Revenue grew in every region this quarter, led by the new service contracts, while costs stayed close to last year's all.";
const TABLE = "<table><tr><th>Region</th><th>Orders</th><th>Revenue</th></tr>" +
  ["North</td><td>120</td><td>4,200", "South</td><td>98</td><td>3,150", "West</td><td>143</td><td>5,020"]
    .map((cells) => `<tr><td>${cells}</td></tr>`).join("") +
  "</table>";

function tokenInText(challenge) {
  assert.equal(challenge.isError, false);
  assert.match(
    challenge.content[0].text,
    /^⚠️ CONFIRMATION REQUIRED\n\nOperation: output_pdf\nDescription: .+\n[^]*\n\nTo proceed, call output_pdf again with parameter _confirmation_token: "confirm_[0-9a-f]+"\nExpires in 300 seconds\.$/,
  );
  return tokenIn(challenge);
}

/**
 * The exchange that Connect clients rely on, checked step by step. `call` gives a tool's whole result, and `tokenOf`
 * checks a challenge and gives its token.
 */
export async function referenceExchange(call, file_path, tokenOf = tokenInText) {
  const data = async (name, args) => {
    const result = await call(name, args);
    assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
    return result.structuredContent;
  };
  const made = await data("create_pdf", { page_size: "A4", orientation: "portrait", title: "Report", author: "Sales" });
  const { document_id } = made;
  assert.match(document_id, /^doc_[0-9a-f]{24}$/);
  assert.deepEqual(made, { document_id, page_count: 1, page_size: "A4", orientation: "portrait" });

  const font = await call("set_font", { document_id, family: "helvetica", style: "B", size: 16 });
  assert.deepEqual(font.content, [{ type: "text", text: `Font set to helvetica B 16pt on document ${document_id}.` }]);
  assert.equal(font.structuredContent, undefined);
  assert.deepEqual(await data("add_text", { document_id, text: "Quarterly report" }), {
    document_id,
    position: { x: 10, y: 16, page: 0 },
  });

  const plain = await call("set_font", { document_id, family: "helvetica", style: "", size: 11 });
  assert.equal(plain.content[0].text, `Font set to helvetica  11pt on document ${document_id}.`);
  const paragraph = await data("add_text", { document_id, text: PARAGRAPH, width: 0, line_height: 6 });
  assert.deepEqual(paragraph.position, { x: 10, y: 28, page: 0 });
  const { position } = await data("add_table", { document_id, html: TABLE });
  assert.ok(position.x === 10 && position.page === 0 && position.y > 50);

  const { remaining_height: _, ...layout } = await data("preview_layout", { document_id });
  assert.deepEqual(layout, {
    document_id,
    total_pages: 1,
    current_page: 0,
    page_dimensions: { width: 595.276, height: 841.89 },
    margins: { top: 10, right: 10, bottom: 10, left: 10 },
    cursor_position: { x: 10, y: position.y },
  });

  const args = { document_id, file_path, destroy: false };
  const challenge = await call("output_pdf", args);
  const token = tokenOf(challenge);
  assert.equal(existsSync(file_path), false);
  const written = await data("output_pdf", { ...args, _confirmation_token: token });
  const bytes = Deno.readFileSync(file_path);
  assert.deepEqual(written, { document_id, file_path, file_size: bytes.length, page_count: 1, destroyed: false });
  assert.ok(bytes.length < 8000);

  const pdf = await readBack(bytes);
  assert.deepEqual([pdf.info.PDFFormatVersion, pdf.info.Title, pdf.info.Author], ["2.0", "Report", "Sales"]);
  assert.deepEqual(pdf.lines.slice(-4), [
    "Region Orders Revenue",
    "North 120 4,200",
    "South 98 3,150",
    "West 143 5,020",
  ]);
  assert.ok(pdf.find("West").y < position.y);
}
