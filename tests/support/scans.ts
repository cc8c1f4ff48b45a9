// Scans made by rendering a page of our own, so that what they say is known.
import { drawnPdf, lines } from "./drawn_pdf.ts";
import { folderWith, succeed } from "./program.ts";

export const LETTER = [
  "Dear Marisol Quillfeather,",
  "The goods will be delivered to the harbour store",
  "before the end of March. Please write to",
  "orders@example.com if that does not suit you.",
];

/** A small page, which is quick to read. */
export function letterPdf(content = lines(30, 40, LETTER, { size: 12 })) {
  return drawnPdf([{ content, entries: "/CropBox[0 680 340 800]" }]);
}

/** A PNG of the first page. */
export async function scanOf(pdf, dpi = 200) {
  const cwd = folderWith({ "page.pdf": pdf });
  await succeed(["render", "page.pdf", "--dpi", `${dpi}`, "-o", "page.png"], { cwd });
  return Deno.readFileSync(`${cwd}/page.png`);
}

/** A PDF with a picture and no text layer, and perhaps a typed line above it. */
export async function picturePdf(png, typed = "") {
  const cwd = folderWith({ "scan.png": png, "page.md": `${typed}\n\n![A scan](scan.png)` });
  await succeed(["create", "page.md", "-o", "page.pdf"], { cwd });
  return Deno.readFileSync(`${cwd}/page.pdf`);
}
