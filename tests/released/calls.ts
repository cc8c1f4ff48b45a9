// Calls to every tool of release 0.1.0. `document_id: LAST` stands for the last one that a call returned.

export const LAST = "the last document";
const on = (name, args = {}) => [name, { document_id: LAST, ...args }];

const PARAGRAPH =
  "The harbour office keeps the tide tables, and it sends a copy to every boat that has a mooring on the quay. ";
const ROWS = [["Quay", "Boats", "Fees"], ["North", "12", "1200.50"], ["South", "7", "640.00"], ["East", "3", "95.25"]];
const MARKDOWN = `# Title\n\n${
  PARAGRAPH.repeat(3)
}\n\n## Part\n\n- One\n- Two\n  1. Inner\n\n> Quoted\n\n    code\n\n---\n\nEnd.`;

export const CALLS = {
  building: [
    ["create_pdf", { page_size: "A4", orientation: "portrait", title: "Report", author: "Office" }],
    on("set_font", { family: "helvetica", style: "B", size: 16 }),
    on("add_text", { text: "Monthly report" }),
    on("set_font", { family: "helvetica", style: "", size: 11 }),
    on("add_text", { text: PARAGRAPH.repeat(2), width: 0, line_height: 6 }),
    on("add_table", {
      html: `<table>${
        ROWS.map((row, at) => `<tr>${row.map((cell) => at ? `<td>${cell}` : `<th>${cell}`).join("")}`).join("")
      }</table>`,
    }),
    on("preview_layout"),
    on("add_text", { text: PARAGRAPH, width: 60, align: "justify", color: "navy", font_size: 9, line_height: 4 }),
    on("add_text", { text: "Large", font_size: 30 }),
    on("add_text", { text: "Heading", heading: 2 }),
    on("add_text", { text: "One\nTwo", link: "https://example.com" }),
    on("add_image", { source: "chart.png", width: 50, alt: "A chart" }),
    on("generate_barcode", { type: "qr", data: "https://example.com" }),
    on("generate_barcode", { type: "ean13", data: "590123412345", width: 40, height: 15 }),
    on("add_text", { text: "Placed", x: 120, y: 250 }),
    on("add_image", { source: "chart.png", x: 100, y: 20, height: 20 }),
    on("add_text", { text: PARAGRAPH.repeat(60) }),
    on("add_page", { page_size: "A5", orientation: "landscape" }),
    on("set_header_footer", { header: "{title}", footer: { left: "Office", right: "{page} / {pages}" } }),
    on("add_table", { rows: ROWS, column_widths: [40, 0, 30], align: ["left", "center", "right"] }),
    on("add_table", { source: "sales.csv", header: false }),
    on("add_table", { rows: [ROWS[0], ...Array(40).fill(ROWS[1])] }),
    on("preview_layout"),
    on("output_pdf", { destroy: false }),
    on("output_pdf", { file_path: "report.pdf" }),
    on("preview_layout"),

    ["create_pdf", { page_size: "letter", margins: { top: 25, left: 30 }, language: "en", accent: "#803000" }],
    on("set_font", { family: "times", size: 10.5, color: "#333333" }),
    on("add_markdown", { markdown: MARKDOWN }),
    on("add_markdown", { markdown: "| A | B |\n|---|--:|\n| x | 1 |\n\n![Chart](chart.png)", base_dir: "." }),
    on("add_markdown", { markdown: "Cited.[^1]\n\n[^1]: The note." }),
    on("preview_layout"),
    on("add_markdown", { source: "page.html", format: "html" }),
    on("add_markdown", { source: "notes.txt", format: "text" }),
    on("add_markdown", { markdown: "# One\n\nText\n\n\\newpage\n\n# Two\n\nText", toc: true }),
    on("add_text", { text: "Привет, 世界" }),
    on("close_document"),

    ["create_pdf", { margins: 20, title: "Archive", language: "en", conformance: ["pdfa-4", "pdfua-2"] }],
    on("add_text", { text: PARAGRAPH.repeat(3) }),
    on("add_text", { txet: "A slip" }),
  ],
  reading: [
    ["render_page", { source: "form.pdf", page: 1, dpi: 24 }],
    ["parse_pdf", { source: "report.pdf", max_results: 1 }],
    ["diagnostic_inspect", { source: "signed.pdf" }],
    ["diagnostic.verify", { source: "locked.pdf", password: "open sesame" }],
    ["diagnostic_capabilities", {}],
    ["extract_text", { source: "report.pdf", page_start: 2, max_chars: 10 }],
    ["segment_document", { source: "report.pdf", page_start: 2, page_end: 2 }],
    ["compare_pdfs", { source_a: "report.pdf", source_b: "final.pdf" }],
    ["redact_pii", { source: "report.pdf" }],
    ["extract_form_data", { source: "form.pdf" }],
    ["check_accessibility", { source: "form.pdf" }],
    ["search_pdf", { source: "report.pdf", query: "falcon", max_results: 1, offset: 1 }],
    ["fill_form", { fields: { Amount: "5" }, pdf_filename: "form.pdf" }],
    ["fill_form", { source: "form.pdf", fields: { Amount: "5" }, flatten: true }],
    on("extract_text"),
    ["assemble_pdf", { parts: [{ source: "report.pdf", pages: "2", rotate: 90 }, { source: "form.pdf" }] }],
    on("redact_pdf", { terms: ["Falcon"], types: ["email"] }),
    on("sign_pdf", { private_key: "@keys/key.pem", certificate: "@keys/chain.pem", signer_name: "Clerk" }),
    on("verify_signatures", { trust_roots: ["@keys/root.pem"] }),
    on("output_pdf", { file_path: "../outside.pdf" }),
  ],
  configured: [
    ["diagnostic_doctor", {}],
    ["create_pdf", {}],
    ["create_pdf", {}],
    on("add_page"),
    ["diagnostic_capabilities", {}],
    ["sign_pdf", { source: "form.pdf", identity: "accounts", file_path: "signed.pdf" }],
    ["verify_signatures", { source: "agent-output/signed.pdf" }],
  ],
};
