import assert from "node:assert/strict";
import { join } from "node:path";
import { inOnePiece } from "../../src/base/output.ts";
import {
  appendRevision,
  decodeStream,
  get,
  getDict,
  getList,
  listPages,
  openPdf,
  put,
  readPacket,
  textString,
  writePacket,
} from "../../src/pdf/mod.ts";
import { readStructure } from "../../src/standards/structure.ts";
import { folderWith, nextpdf, ROOT, succeed } from "../support/program.ts";
import { bytesOf, textOf } from "../support/revisions.ts";
import { disagreements } from "../support/verdicts.ts";

const page = (file, number = 1) => listPages(file)[number - 1];
const element = (file, role) => readStructure(file, listPages(file)).elements.find((each) => each.role === role).dict;
const link = (file) => getList(page(file).dict, "Annots")[0];
const font = (file) => getList(file.resolve(getDict(page(file).resources, "Font").values()[0]), "DescendantFonts")[0];
const image = (file) => file.resolve(getDict(page(file).resources, "XObject").values()[0]).dict;
const drawing = (content) => (file) => {
  const { dict } = page(file);
  put(
    dict,
    "Contents",
    file.add(file.makeStream({}, bytesOf(`${textOf(decodeStream(get(dict, "Contents")))}\n${content}`))),
  );
};
const replacing = (from, to) => (file) => writePacket(file, readPacket(file).replace(from, to));

/** Each is tried under every standard. Those that break none show that we are no stricter than veraPDF. */
const DAMAGE = {
  "nothing": () => {},
  "no metadata": (file) => put(file.catalog, "Metadata", undefined),
  "broken XML": replacing("</rdf:RDF>", ""),
  "another part": replacing(/(id:part[>="]+)\d/g, "$19"),
  "no title": replacing(/<dc:title>.*<\/dc:title>/s, ""),
  "no output intent": (file) => put(file.catalog, "OutputIntents", undefined),
  "CMYK": drawing("/Artifact BMC 0 0 0 1 k 0 0 9 9 re f EMC"),
  "untagged content": drawing("0 0 9 9 re f"),
  "an unknown operator": drawing("xyz"),
  "deep states": drawing(`${"q ".repeat(30)}${"Q ".repeat(30)}`),
  "an unembedded font": (file) => put(getDict(font(file), "FontDescriptor"), "FontFile2", undefined),
  "no glyph map": (file) => put(font(file), "CIDToGIDMap", undefined),
  "interpolation": (file) => put(image(file), "Interpolate", true),
  "a script": (file) => put(file.catalog, "OpenAction", { S: "JavaScript", JS: textString("1") }),
  "a launch action": (file) => put(file.catalog, "OpenAction", { S: "Launch", F: textString("x") }),
  "an unprinted link": (file) => put(link(file), "F", 0),
  "an undescribed link": (file) => put(link(file), "Contents", undefined),
  "no tab order": (file) => put(page(file).dict, "Tabs", undefined),
  "an Info dictionary": (file) => put(file.trailer, "Info", file.add({ Producer: textString("x") })),
  "no tags": (file) => put(file.catalog, "StructTreeRoot", undefined),
  "no language": (file) => put(file.catalog, "Lang", undefined),
  "a hidden title": (file) => put(file.catalog, "ViewerPreferences", undefined),
  "an undescribed figure": (file) => put(element(file, "Figure"), "Alt", undefined),
  "an unknown role": (file) => put(element(file, "P"), "S", "Blurb"),
  "a skipped level": (file) => put(element(file, "H2"), "S", "H4"),
  "a wide cell": (file) => put(element(file, "TD"), "A", { O: "Table", ColSpan: 3 }),
  "a paragraph in a row": (file) => put(element(file, "TD"), "S", "P"),
};

for (const standards of [["pdfa-2b", "pdfua-1"], ["pdfa-4", "pdfua-2"]]) {
  Deno.test(`validate gives veraPDF's verdict on damaged copies under ${standards.join(" and ")}`, async () => {
    const cwd = folderWith();
    const { bytes } = await succeed(["create", "report.md", "--conformance", standards.join(), "-o", "-"], {
      cwd: join(ROOT, "examples"),
    });
    const paths = Object.entries(DAMAGE).map(([name, damage]) => {
      const [file, path] = [openPdf(bytes), join(cwd, `${name.replaceAll(" ", "_")}.pdf`)];
      damage(file);
      Deno.writeFileSync(path, inOnePiece(appendRevision(file)));
      return path;
    });
    for (const standard of standards) {
      const { tooStrict, tooLenient, passes } = await disagreements(standard, paths);
      console.log(
        `${standard}: veraPDF passes ${passes} of ${paths.length}; we also pass ${
          tooLenient.map((path) => path.slice(cwd.length + 1)).join() || "none"
        }`,
      );
      assert.deepEqual(tooStrict, []);
      assert.ok(passes > 0 && passes < paths.length && tooLenient.length <= 1, tooLenient.join());
    }

    const sound = await nextpdf(["validate", "nothing.pdf", "--standard", standards[0].replace("pdfa", "PDF/A")], {
      cwd,
    });
    assert.equal(sound.code, 0);
    assert.match(sound.stdout, /passes the \d+ rules that were checked[^]*Not checked:\n +font programs/);
    const faulty = await nextpdf(["validate", "an_undescribed_figure.pdf", "--standard", standards[1]], { cwd });
    assert.equal(faulty.code, 1);
    assert.match(faulty.stdout, /^fails [\d.]+: A figure has alternative text\n +page 1: a "Figure" element\n +fix: /);
  });
}
