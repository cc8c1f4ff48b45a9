import { checkAccessibility } from "./check_accessibility.ts";
import { comparePdfs } from "./compare_pdfs.ts";
import { diagnosticInspect } from "./diagnostic_inspect.ts";
import { diagnosticVerify } from "./diagnostic_verify.ts";
import { exportPdf } from "./export_pdf.ts";
import { extractFormData } from "./extract_form_data.ts";
import { extractText } from "./extract_text.ts";
import { listPdfs } from "./list_pdfs.ts";
import { parsePdf } from "./parse_pdf.ts";
import { redactPii } from "./redact_pii.ts";
import { renderPage } from "./render_page.ts";
import { searchPdf } from "./search_pdf.ts";
import { segmentDocument } from "./segment_document.ts";

export const READING_TOOLS = [
  renderPage,
  parsePdf,
  diagnosticInspect,
  diagnosticVerify,
  extractText,
  segmentDocument,
  comparePdfs,
  redactPii,
  extractFormData,
  checkAccessibility,
  searchPdf,
  listPdfs,
  exportPdf,
];
