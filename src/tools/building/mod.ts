import { addHtml } from "./add_html.ts";
import { addImage } from "./add_image.ts";
import { addMarkdown } from "./add_markdown.ts";
import { addPage } from "./add_page.ts";
import { addTable } from "./add_table.ts";
import { addText } from "./add_text.ts";
import { closeDocument } from "./close_document.ts";
import { createPdf } from "./create_pdf.ts";
import { generateBarcode } from "./generate_barcode.ts";
import { outputPdf } from "./output_pdf.ts";
import { previewLayout } from "./preview_layout.ts";
import { setFont } from "./set_font.ts";
import { setHeaderFooter } from "./set_header_footer.ts";

export const BUILDING_TOOLS = [
  createPdf,
  setFont,
  addText,
  addTable,
  addImage,
  addPage,
  generateBarcode,
  addMarkdown,
  addHtml,
  setHeaderFooter,
  previewLayout,
  outputPdf,
  closeDocument,
];
