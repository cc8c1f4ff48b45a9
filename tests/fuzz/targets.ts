// Each target makes a damaged input from a seeded generator, and hands it to what reads it.
import { Buffer } from "node:buffer";
import { unzipSync, zipSync } from "fflate";
import { lazy } from "../../src/base/lazy.ts";
import { cffProgram } from "../../src/edit/subset/cff_program.ts";
import { writeCff } from "../../src/edit/subset/cff_font.ts";
import { sfntProgram } from "../../src/edit/subset/sfnt_program.ts";
import { type1Program } from "../../src/edit/subset/type1_program.ts";
import { Failure } from "../../src/base/failure.ts";
import { subset } from "../../src/fonts/subset.ts";
import { prepareInvoice } from "../../src/invoice/mod.ts";
import { parseXfdf } from "../../src/markup/xfdf.ts";
import { EVERY_FIELD, THREE_CHAPTERS } from "../support/edit_samples.ts";
import { asCollection, asWoff, bundled, interFiles, type1 } from "../support/font_files.ts";
import { FULLEST } from "../support/invoices.ts";
import { bytesOf, FORM, pdfOf, textOf, updated } from "../support/revisions.ts";
import { dataUri } from "../support/session.ts";
import { signedData, token, withSignature, withTimestamp } from "../support/signed_data.ts";
import { pem } from "../support/signers.ts";
import { workbook } from "../support/workbook.ts";
import { call, documentOf } from "./calls.ts";
import * as odd from "./mutations.ts";
import { busyPage, CONTENT, objectsOf, pdfFrom } from "./pdf_samples.ts";
import { CONTENT_USES, PDF_USES } from "./pdf_uses.ts";
import { signingSamples } from "./signing_samples.ts";

const SAMPLES = new URL("samples/", import.meta.url);
const sample = (name) => Deno.readFileSync(new URL(name, SAMPLES));
const sampleText = (name) => new TextDecoder().decode(sample(name));
const PICTURES = [...Deno.readDirSync(SAMPLES)].map(({ name }) => name)
  .filter((name) => /\.(png|jpg|gif|webp|tiff)$/.test(name)).sort();
const { severalTimes } = odd;

const pdfs = lazy(async () => {
  const settings = { title: "Alpha", language: "en", conformance: ["pdfa-4", "pdfua-2"] };
  const made = await documentOf(
    "add_markdown",
    { markdown: "# Alpha\n\n- [a](#alpha)\n\n|b|c|\n|-|-|\n|1|2|" },
    settings,
  );
  const busy = busyPage(sample("plain.jpg"));
  return [busy, busy, EVERY_FIELD, THREE_CHAPTERS, made].map(objectsOf);
});

const revised = lazy(async () => [
  ...["table", "stream", "hybrid"].map((kind) => updated(pdfOf(FORM, { kind }), { 7: FORM[7], 8: null }, { kind })),
  await call("protect_pdf", { source: dataUri(pdfOf(FORM)), owner_password: "a", permissions: ["print"] }),
  await withSignature(pdfOf(FORM), (bytes) => signedData(signingSamples().signer, bytes)),
]);

const smallFont = lazy(() => Buffer.from(subset(bundled("Tinos-Regular"), [], Array(90).keys())));

/** Each glyph calls a local subroutine, which calls a global one. */
const SMALL_CFF = writeCff({
  name: bytesOf("Sample"),
  top: new Map(),
  strings: [bytesOf("own")],
  subroutines: [Uint8Array.of(200, 6, 200, 7, 11)],
  subfonts: [{ dict: new Map(), hints: new Map(), subroutines: [Uint8Array.of(32, 29, 11)] }],
  glyphs: [0, 34, 391].map((id) => ({
    id,
    code: id & 127,
    subfont: 0,
    outline: Uint8Array.of(139, 150, 18, 19, 128, 139, 139, 21, 32, 10, 14),
  })),
  furtherCodes: [{ code: 9, id: 34 }],
});

const SHEET = workbook({
  One:
    '<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="inlineStr"><is><t>b</t></is></c><c r="C1" t="str"><v>c</v></c></row>' +
    '<row r="3"><c r="A3" s="1"><v>45000.5</v></c><c r="B3" s="2"><f>1+1</f><v>0.25</v></c><c r="C3" s="3"><v>12</v></c></row>' +
    '<row><c t="b"><v>1</v></c><c t="e"><v>#N/A</v></c><c t="d"><v>2024-02-29</v></c></row>',
}, { strings: ["<r><t>a</t></r>"], formats: [0, 22, "0.00%", "00000"], properties: 'date1904="0"' });

const XFDF = '<xfdf xmlns="http://ns.adobe.com/xfdf/"><fields><field name="a"><field name="b"><value>1</value>' +
  '<value>&#50;</value></field></field><field name="c"><value-richtext><p>d</p></value-richtext></field></fields></xfdf>';

const invoiceXml = lazy(async () => new TextDecoder().decode((await prepareInvoice(FULLEST, "a")).xml()));

/** Where declarations may stand in a sheet for page.html. */
const PLACES = [
  "* html body header h1 p b span img svg .note .flex .flex>* .grid .grid>* .columns h2 ol li pre fieldset legend input",
  "table caption col thead tr td a::after li::marker td::before p::first-letter p::first-line .note::footnote-call",
].join(" ").split(" ").map((selector) => `${selector} { & }`)
  .concat("@page { & }", "@page { @bottom-center { & } }", "@page { @top-left { & } }", "@page { @footnote { & } }");

const textTarget = (text, mutation, use) => ({ make: (random) => severalTimes(text, random, mutation), use });

export const TARGETS = {
  "pdf-objects": {
    make: async (random) => pdfFrom(severalTimes(random.pick(await pdfs()), random, odd.withOddObject)),
    use: (pdf, random) => random.pick(PDF_USES)(dataUri(pdf), random),
  },
  "pdf-file": {
    async make(random) {
      const pdf = random.pick(await revised());
      return random.int(0, 1) ? random.mutate(pdf) : bytesOf(severalTimes(textOf(pdf), random, odd.withOddValue));
    },
    use: (pdf, random) => random.pick(PDF_USES)(dataUri(pdf), random),
  },
  "pdf-content": {
    make: (random) =>
      busyPage(sample("plain.jpg"), severalTimes(CONTENT, random, random.pick([odd.withOddValue, odd.withOddToken]))),
    use: (pdf, random) => random.pick(CONTENT_USES)(dataUri(pdf), random),
  },
  svg: textTarget(
    sampleText("drawing.svg"),
    odd.withOddMarkup,
    (svg) => documentOf("add_image", { source: dataUri(svg, "image/svg+xml") }),
  ),
  html: {
    make: (random) => severalTimes(sampleText("page.html"), random, random.pick([odd.withOddMarkup, odd.withOddToken])),
    use: (html, random) => documentOf("add_html", { html, form: !random.int(0, 1) }),
  },
  css: {
    make(random) {
      const declarations = sampleText("declarations.txt").trim().split("\n");
      const rule = () => {
        const values = random.pick([String, odd.withOddNumber, odd.withOddToken])(random.pick(declarations), random);
        return random.pick(PLACES).replace("&", () => `${random.pick(declarations)}; ${values}`);
      };
      return Array.from({ length: random.int(1, 6) }, rule).join("\n");
    },
    use: (css, random) =>
      documentOf("add_html", {
        html: sampleText("page.html"),
        css,
        theme: random.pick(["browser", "browser", "house"]),
      }),
  },
  markdown: textTarget(
    sampleText("notes.md"),
    odd.withOddToken,
    (markdown) => documentOf("add_markdown", { markdown }),
  ),
  template: textTarget(
    sampleText("letter.liquid"),
    (text, random) => random.pick([odd.withOddNumber, odd.withOddToken])(text, random),
    (markdown) =>
      documentOf("add_markdown", { markdown, data: { rows: [{ name: "a", price: 1.5 }, { name: "b", price: "2" }] } }),
  ),
  image: {
    make(random) {
      const name = random.pick(PICTURES), bytes = severalTimes(sample(name), random, odd.withOddBytes);
      return name.endsWith(".png") ? odd.withChecksums(bytes) : bytes;
    },
    use: (bytes) => call("assemble_pdf", { parts: [{ source: dataUri(bytes, "image/png") }] }),
  },
  font: {
    make(random) {
      const font = smallFont(), woff2 = interFiles()["files/inter-cyrillic-wght-normal.woff2"];
      if (random.int(0, 2) === 0) return odd.withOddTables(woff2, random);
      return severalTimes(
        random.pick([font, font, woff2, asWoff(font), asCollection([font], 0)]),
        random,
        odd.withOddBytes,
      );
    },
    use: (font) =>
      documentOf("add_html", {
        html: `<style>@font-face { font-family: A; src: url(${
          dataUri(font, "font/ttf")
        }) }</style><p style="font: 9pt A; text-shadow: 1px 1px">Alpha <u>да</u>`,
      }),
  },
  "embedded-font": {
    make: (random) =>
      severalTimes(random.pick([smallFont(), bytesOf(type1("Z")), SMALL_CFF]), random, odd.withOddBytes),
    use(bytes) {
      try {
        const program = [sfntProgram, (cff) => cffProgram(cff, { isComposite: false })][bytes[0]]?.(bytes) ??
          type1Program(bytes);
        program.withBars(() => ({ right: 1, bottom: 0, top: 1 }));
        program.withOnly(new Set([1, 2]));
      } catch (error) {
        throw error instanceof RangeError ? new Failure("the font is damaged") : error;
      }
    },
  },
  xlsx: {
    make(random) {
      if (random.int(0, 3) === 0) return odd.withOddBytes(SHEET, random);
      const parts = unzipSync(SHEET), name = random.pick([...Object.keys(parts), ...Array(5).fill("xl/sheets/0.xml")]);
      return zipSync({ ...parts, [name]: bytesOf(severalTimes(textOf(parts[name]), random, odd.withOddMarkup)) });
    },
    use: (bytes) =>
      documentOf("add_markdown", { markdown: "{{ a }} {{ b }}", records: dataUri(bytes, "application/zip") }),
  },
  csv: textTarget(
    'Name;Price;Day\r\n"a ""b""";1.234,50;2024-02-29\r\n"c\nd";-3;\r\n',
    odd.withOddToken,
    (csv) => documentOf("add_table", { source: dataUri(csv, "text/csv") }),
  ),
  xfdf: textTarget(XFDF, odd.withOddMarkup, parseXfdf),
  invoice: {
    make: async (random) => severalTimes(await invoiceXml(), random, odd.withOddMarkup),
    use: (xml) => prepareInvoice(new TextEncoder().encode(xml), "a.xml"),
  },
  cms: {
    make(random) {
      const { signer, clock } = signingSamples(), damaged = (bytes) => severalTimes(bytes, random, odd.withOddNode);
      const stamps = (value) => [token(clock, value)];
      return random.int(0, 3)
        ? withSignature(pdfOf(FORM), (bytes) => damaged(signedData(signer, bytes, { stamps })))
        : withTimestamp(pdfOf(FORM), (bytes) => damaged(token(clock, bytes)));
    },
    use: (pdf, random) =>
      call(random.pick(["verify_signatures", "ltv_health_check"]), {
        source: dataUri(pdf),
        trust_roots: [signingSamples().root.certificate],
      }),
  },
  revocation: {
    make: (random) => severalTimes(random.pick(signingSamples().evidence), random, odd.withOddNode),
    use: async (bytes) =>
      call("verify_signatures", {
        source: dataUri((await revised()).at(-1)),
        trust_roots: [signingSamples().root.certificate],
        revocation: [dataUri(bytes, "application/octet-stream")],
      }),
  },
  key: {
    make(random) {
      const [label, bytes] = random.pick(signingSamples().keyFiles),
        damaged = severalTimes(bytes, random, odd.withOddNode);
      return label ? pem(label, damaged) : damaged.toBase64();
    },
    use(file) {
      const { key, chain } = signingSamples().signer;
      const credentials = file.includes("CERTIFICATE")
        ? { private_key: key, certificate: file }
        : { private_key: file, certificate: file.includes("KEY-") ? chain : undefined, passphrase: "a" };
      return call("sign_pdf", { source: dataUri(pdfOf(FORM)), ...credentials });
    },
  },
};
