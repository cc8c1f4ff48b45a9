import { assemblePdf } from "./assemble_pdf.ts";
import { editPdf } from "./edit_pdf.ts";
import { fillForm } from "./fill_form.ts";
import { ocrPdf } from "./ocr_pdf.ts";
import { optimizePdf } from "./optimize_pdf.ts";
import { protectPdf } from "./protect_pdf.ts";
import { redactPdf } from "./redact_pdf.ts";

export const EDITING_TOOLS = [assemblePdf, editPdf, fillForm, redactPdf, ocrPdf, optimizePdf, protectPdf];
