// Small PDFs for the editing tests, written out as syntax.
import { join } from "node:path";
import { folderWith } from "./program.ts";
import { pdfOf, stream } from "./revisions.ts";
import { dataUri } from "./session.ts";

export const FONTS = "/Font<</F 5 0 R>>";

export function line(text, x = 20, y = 150) {
  return `BT /F 12 Tf ${x} ${y} Td (${text}) Tj ET `;
}

export function form(content, entries = "", resources = FONTS) {
  return stream(content, `/Type/XObject/Subtype/Form/BBox[0 0 300 200]/Resources<<${resources}>>${entries}`);
}

/** One page of 300 by 200 points, with Helvetica as /F. Further objects are numbered from 10. */
export function onePage(content, { resources = "", page = "", catalog = "", objects = {}, trailer = "" } = {}) {
  return pdfOf({
    1: `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    2: "<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 300 200]>>",
    3: `<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<<${
      resources.includes("/Font") ? "" : FONTS
    }${resources}>>${page}>>`,
    4: stream(content),
    5: "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ...objects,
  }, { trailer });
}

/** An area of `onePage`, from user space to what redact_pdf takes. */
export function area(left, bottom, right, top) {
  const [x, y, width, height] = [left, 200 - top, right - left, top - bottom].map((points) => points * 25.4 / 72);
  return { page: 1, x, y, width, height };
}

const widget = (entries, rectangle) => `<</Type/Annot/Subtype/Widget/F 4/P 3 0 R/Rect[${rectangle}]${entries}>>`;
const BORDER = "/MK<</BC[0]/BG[1 1 0.9]>>";

/** A field of every kind, with no appearances. */
export const EVERY_FIELD = onePage(line("Application", 20, 185), {
  page: "/Annots[11 0 R 12 0 R 13 0 R 14 0 R 16 0 R 17 0 R 18 0 R 19 0 R 20 0 R 21 0 R]",
  catalog: "/AcroForm<</Fields[10 0 R 12 0 R 13 0 R 14 0 R 15 0 R 18 0 R 19 0 R 20 0 R 21 0 R]/NeedAppearances true" +
    "/DA(/Helv 10 Tf 0 g)/DR<</Font<</Helv 5 0 R>>>>>>",
  objects: {
    10: "<</T(person)/Kids[11 0 R]>>",
    11: widget(`/FT/Tx/T(name)/Parent 10 0 R${BORDER}`, "20 160 140 178"),
    12: widget(`/FT/Tx/T(notes)/Ff 4096${BORDER}`, "20 105 140 155"),
    13: widget(`/FT/Tx/T(zip)/Ff 16777216/MaxLen 5${BORDER}`, "20 80 120 100"),
    14: `<</Type/Annot/Subtype/Widget/F 4/Rect[20 55 36 71]/FT/Btn/T(agree)${BORDER}>>`,
    15: "<</FT/Btn/T(size)/Ff 49152/Opt[(small)(large)]/Kids[16 0 R 17 0 R]>>",
    16: widget(`/Parent 15 0 R${BORDER}`, "50 55 66 71"),
    17: widget(`/Parent 15 0 R${BORDER}`, "80 55 96 71"),
    18: widget(`/FT/Ch/T(allergy)/Ff 131072/Opt[[(y)(yes)][(n)<FEFF006E006F00207121>]]${BORDER}`, "160 160 280 178"),
    19: widget(`/FT/Ch/T(days)/Ff 2097152/Opt[(Mon)(Tue)(Wed)]${BORDER}`, "160 105 280 155"),
    20: widget("/FT/Tx/T(side)/Q 1/MK<</R 90/BC[0]>>", "260 20 280 95"),
    21: widget("/FT/Sig/T(signature)", "160 20 250 50"),
  },
});

const chapter = (word, number) => ({
  [number]: `<</Type/Page/Parent 2 0 R/Contents ${number + 1} 0 R/StructParents ${number}/Annots[${number + 2} 0 R ${
    number + 3
  } 0 R]>>`,
  [number + 1]: stream(`/P<</MCID 0>>BDC ${line(`${word} text`)}EMC /${word} Do`),
  [number + 2]: `<</Type/Annot/Subtype/Link/Rect[20 145 80 162]/Dest(${word === "Gamma" ? "Alpha" : "Gamma"})>>`,
  [number + 3]: `<</Type/Annot/Subtype/Widget/Rect[20 20 120 40]/P ${number} 0 R/FT/Tx/T(${word})/V(${word} value)>>`,
  [number + 4]: form(line(`${word} figure`, 20, 100)),
  [number + 5]: `<</Title(${word} title)/Parent 6 0 R/Dest[${number} 0 R/Fit]${
    number < 30 ? `/Next ${number + 15} 0 R` : ""
  }>>`,
  [number + 6]: `<</S/P/P 8 0 R/Pg ${number} 0 R/K 0/Alt(${word} alt)>>`,
});

/** Pages Alpha, Beta and Gamma, each with a link, a field, a figure, a bookmark and a tag, and sharing their resources. */
export const THREE_CHAPTERS = pdfOf({
  1: "<</Type/Catalog/Pages 2 0 R/Outlines 6 0 R/StructTreeRoot 7 0 R/MarkInfo<</Marked true>>" +
    "/AcroForm<</Fields[13 0 R 23 0 R 33 0 R]/DA(/F 10 Tf)>>/PageLabels<</Nums[0<</S/r>>1<</S/D>>]>>" +
    "/Names<</Dests<</Names[(Alpha)[10 0 R/Fit](Beta)[20 0 R/Fit](Gamma)[30 0 R/Fit]]>>>>>>",
  2: "<</Type/Pages/Kids[10 0 R 20 0 R 30 0 R]/Count 3/MediaBox[0 0 300 200]" +
    `/Resources<<${FONTS}/XObject<</Alpha 14 0 R/Beta 24 0 R/Gamma 34 0 R>>>>>>`,
  5: "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
  6: "<</Type/Outlines/First 15 0 R/Last 35 0 R/Count 3>>",
  7: "<</Type/StructTreeRoot/K 8 0 R/ParentTree<</Nums[10[16 0 R]20[26 0 R]30[36 0 R]]>>>>",
  8: "<</S/Document/P 7 0 R/K[16 0 R 26 0 R 36 0 R]>>",
  ...chapter("Alpha", 10),
  ...chapter("Beta", 20),
  ...chapter("Gamma", 30),
});

/** Runs an editing tool on a PDF, and gives its result with the paths of the files before and after. */
export async function edit(server, tool, pdf, args) {
  const input = tool === "assemble_pdf"
    ? { parts: args.parts.map((part) => ({ source: dataUri(pdf), ...part })) }
    : { source: dataUri(pdf), ...args };
  const after = join(server.tempDir, `${crypto.randomUUID()}.pdf`);
  const result = await server.approved(tool, { ...input, file_path: after });
  return { warnings: [], ...result, bytes: Deno.readFileSync(after), before: fileOf(pdf), after };
}

export function fileOf(pdf) {
  return join(folderWith({ "a.pdf": pdf }), "a.pdf");
}
