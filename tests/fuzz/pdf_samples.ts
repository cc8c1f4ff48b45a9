// PDFs as objects by number, each `{ syntax }` or, for a stream, `{ syntax, data }`.
import { canDecode, decodeStream, openPdf, PDFRawStream, serialize, streamEntries } from "../../src/pdf/mod.ts";
import { form, line, onePage } from "../support/edit_samples.ts";
import { type1 } from "../support/font_files.ts";
import { pdfOf, stream, textOf } from "../support/revisions.ts";

/** Its catalog becomes object 1, where `pdfOf` looks for it. */
export function objectsOf(pdf) {
  const file = openPdf(pdf), objects = {};
  const root = file.storedRefs().find((ref) => file.load(ref) === file.catalog).objectNumber;
  const renumber = (number) => ({ 1: root, [root]: 1 })[number] ?? number;
  const linked = (syntax) => syntax.replace(/\b\d+(?= 0 R)/g, renumber);
  for (const ref of file.storedRefs()) {
    const object = file.load(ref), number = renumber(ref.objectNumber);
    if (!(object instanceof PDFRawStream)) objects[number] = { syntax: linked(serialize(object)) };
    else {
      const entries = linked(streamEntries(object)),
        isPacked = /Filter ?\/FlateDecode/.test(entries) && canDecode(object);
      if (/\/(ObjStm|XRef)\b/.test(entries)) continue;
      objects[number] = isPacked
        ? { syntax: entries.replace(/\/Filter ?\/\w+|\/DecodeParms ?<<.*?>>/g, ""), data: textOf(decodeStream(object)) }
        : { syntax: entries, data: textOf(object.contents) };
    }
  }
  return objects;
}

export function pdfFrom(objects, kind = "table") {
  const bodies = Object.entries(objects).map((
    [number, { syntax, data }],
  ) => [number, data === undefined ? syntax : stream(data, syntax)]);
  return pdfOf(Object.fromEntries(bodies), { kind });
}

export const CONTENT = `/G gs /OC /L BDC /Span<</ActualText(Alpha)/MCID 0>>BDC ${line("Alpha beta")}EMC EMC /X Do
q /Pattern cs /P scn 80 80 m 100 100 110 120 120 100 c 200 90 l 9 9 8 8 v h W f /S sh Q 2 w [3 1] 0 d 10 10 200 90 re S
q 50 0 0 50 100 100 cm /I Do /J Do /K Do BI /W 2/H 2/CS/G/BPC 8 ID abcd EI BI /W 8/H 1/IM true/F/AHx ID f0> EI Q
BT /C 9 Tf 1 0 0 1 30 60 Tm [<00410042> 5]TJ /T 10 Tf 2 Tc 3 Tw 90 Tz 12 TL 1 Ts 2 Tr (aa) ' 1 2 (a) " T*
/O 12 Tf 0 Tr 5 -9 TD (Zqxjw a cold) Tj /F 8 Tf 40 0 Td [(ann@example.com al) -20 (pha)]TJ ET`;

const note = (entries) => `<</Type/Annot/Rect[20 140 90 165]/P 3 0 R/C[1 0 0]/Contents(alpha)${entries}>>`;
const image = (data, entries) => stream(data, `/Subtype/Image/Width 4/Height 4${entries}`);

/** Every kind of font, picture, paint and annotation, on one page. */
export function busyPage(jpeg, content = CONTENT) {
  return onePage(content, {
    resources: "/Font<</F 5 0 R/C 13 0 R/T 16 0 R/O 18 0 R>>/XObject<</X 10 0 R/I 11 0 R/J 21 0 R/K 22 0 R>>" +
      "/Pattern<</P 12 0 R>>/Shading<</S 23 0 R>>/Properties<</L 24 0 R>>" +
      "/ExtGState<</G<</ca 1/Font[5 0 R 9]/SMask<</S/Alpha/G 10 0 R>>>>>>",
    page: "/CropBox[5 5 295 195]/Rotate 0/UserUnit 1/Annots[25 0 R 26 0 R 27 0 R 28 0 R]",
    catalog: "/OCProperties<</OCGs[24 0 R]/D<</Order[24 0 R]/OFF[]>>>>/OpenAction<</S/JavaScript/JS(alpha)>>" +
      "/Names<</EmbeddedFiles<</Kids[29 0 R]>>>>",
    objects: {
      10: form(line("an alpha"), "/Matrix[1 0 0 1 0 -9]/Group<</S/Transparency>>"),
      11: image(
        "\0\x01\0\x01".repeat(4),
        "/ColorSpace[/Indexed/DeviceRGB 1<000000ffffff>]/BitsPerComponent 8/SMask 22 0 R",
      ),
      12: stream("0 0 2 2 re f", "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 4 4]/XStep 4/YStep 4/Resources<<>>"),
      13:
        "<</Type/Font/Subtype/Type0/BaseFont/C/Encoding 14 0 R/ToUnicode 15 0 R/DescendantFonts[<</Subtype/CIDFontType2" +
        "/DW 500/W[65[600]66 70 500]/W2[65[-900 1 2]66 70 -5 1 2]>>]>>",
      14: stream(
        "/WMode 0 def 1 begincodespacerange <0000> <ffff> endcodespacerange 1 begincidrange <0000> <00ff> 0 endcidrange",
      ),
      15: stream(
        "1 beginbfchar <0041> <0061> endbfchar 2 beginbfrange <0042> <0044> <006c> <0045> <0046> [<61> <62>] endbfrange",
      ),
      16:
        "<</Type/Font/Subtype/Type3/FontBBox[0 0 9 9]/FontMatrix[0.1 0 0 0.1 0 0]/FirstChar 97/LastChar 97/Widths[9]" +
        "/Encoding<</Differences[97/a]>>/CharProcs<</a 17 0 R>>>>",
      17: stream("9 0 0 0 9 9 d1 0 0 8 8 re f"),
      18: `<</Type/Font/Subtype/Type1/BaseFont/Sample/FirstChar 32/LastChar 122/Widths[${
        "600 ".repeat(91)
      }]/FontDescriptor 19 0 R>>`,
      19:
        "<</Type/FontDescriptor/FontName/Sample/Flags 32/Ascent 800/Descent -200/FontBBox[0 -200 1000 900]/FontFile 20 0 R>>",
      20: stream(type1("Zqxjw")),
      21: stream(
        textOf(jpeg),
        "/Subtype/Image/Width 12/Height 10/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode",
      ),
      22: image(
        "13 0012345678 0212345678 0112345678 0412345678 80>",
        "/ColorSpace/DeviceGray/BitsPerComponent 8/Decode[1 0]/Filter[/ASCIIHexDecode/RunLengthDecode]",
      ),
      23: "<</ShadingType 2/ColorSpace/DeviceGray/Coords[0 0 200 0]/Function<</FunctionType 2/Domain[0 1]/N 1>>>>",
      24: "<</Type/OCG/Name(alpha)>>",
      25: note(
        "/Subtype/Highlight/QuadPoints[20 165 90 165 20 140 90 140]/T(Ann)/M(D:20240229100000+02'00')/AP<</N 10 0 R>>",
      ),
      26: note("/Subtype/Text/IRT 25 0 R/State(Accepted)/StateModel(Review)/RC(<p>alpha</p>)"),
      27: note("/Subtype/Link/A<</S/URI/URI(https://example.com/alpha)/Next<</S/GoTo/D[3 0 R/XYZ 0 9 1]>>>>"),
      28: note("/Subtype/FileAttachment/FS 30 0 R"),
      29: "<</Limits[(a)(a)]/Names[(a) 30 0 R]>>",
      30: "<</Type/Filespec/F(a.txt)/UF(a.txt)/EF<</F 31 0 R>>>>",
      31: stream("alpha", "/Type/EmbeddedFile/Params<</Size 5>>"),
    },
  });
}
