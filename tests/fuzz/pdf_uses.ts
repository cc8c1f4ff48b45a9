// What is done with a damaged PDF. Each use takes it as a source, and the generator.
import { THREE_CHAPTERS } from "../support/edit_samples.ts";
import { dataUri } from "../support/session.ts";
import { call } from "./calls.ts";
import { signingSamples } from "./signing_samples.ts";

const OPERATIONS = [
  { op: "replace", find: "alpha", with: "omega" },
  { op: "watermark", text: "Page {page}" },
  { op: "highlight", find: "alpha" },
  { op: "field", name: "new", type: "text", x: 10, y: 10 },
  { op: "attach", source: dataUri("a", "text/plain"), name: "a.txt" },
  { op: "bookmarks", items: [{ title: "A", page: 1 }] },
  { op: "metadata", title: "A" },
  { op: "flatten" },
  { op: "sanitize" },
];
const AREAS = [{ page: 1, x: 30, y: 15, width: 20, height: 25 }];
const redact = (source) => call("redact_pdf", { source, terms: ["alpha", "Zqx"], areas: AREAS });

export const CONTENT_USES = [
  redact,
  (source) => call("edit_pdf", { source, operations: [OPERATIONS[0]] }),
  (source) => call("extract_text", { source, format: "markdown", hidden: "mark" }),
  (source) => call("extract_text", { source }),
  (source) => call("optimize_pdf", { source }),
  (source, random) =>
    call("compliance_check", { source, standard: random.pick(["pdfa-2b", "pdfa-4", "pdfua-1", "pdfua-2"]) }),
];

export const PDF_USES = [
  ...CONTENT_USES,
  ...["parse_pdf", "diagnostic_inspect", "diagnostic_verify", "extract_form_data", "check_accessibility", "redact_pii"]
    .concat("forensic_analyze", "ai_readiness", "verify_signatures", "segment_document")
    .map((name) => (source) => call(name, { source })),
  ...OPERATIONS.map((operation) => (source) => call("edit_pdf", { source, operations: [operation] })),
  (source) => call("render_page", { source, dpi: 20, field_names: true }),
  (source) => call("assemble_pdf", { parts: [{ source, pages: "last,1", rotate: 90 }, { source }], bookmarks: true }),
  (source) => call("protect_pdf", { source, new_password: "a" }),
  (source) => call("compare_pdfs", { source_a: source, source_b: dataUri(THREE_CHAPTERS), redline: true }),
  (source, random) => call("export_pdf", { source, to: random.pick(["images", "attachments"]), output_dir: "out" }),
  (source, random) =>
    call("fill_form", { source, fields: { zip: "12", size: "large", days: ["Tue"] }, flatten: !random.int(0, 1) }),
  (source) => {
    const { key, chain } = signingSamples().signer;
    return call("sign_pdf", { source, private_key: key, certificate: chain, visible: true });
  },
];
