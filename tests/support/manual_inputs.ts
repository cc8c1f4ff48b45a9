// The files that the manual's commands name without making them.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { drawnPdf, lines, text } from "./drawn_pdf.ts";
import { judge } from "./judges.ts";
import { blocksOf } from "./manual.ts";
import { folderWith, ROOT, succeed } from "./program.ts";
import { ledger } from "./reviewed_pdf.ts";
import { rowsOf, workbook } from "./workbook.ts";

const read = (...path) => Deno.readFileSync(join(...path));
const named = (names, content) => Object.fromEntries(names.split(" ").map((name) => [name, content]));

const CLAUSES = [
  "Project Falcon starts on 3 March.",
  "The notice period is one month.",
  "Disputes over the indemnity go to arbitration.",
  "Write to ann@example.com.",
];
const REPORT = Array.from({ length: 8 }, (_, at) => `# Part ${at + 1}\n\n${CLAUSES.join(" ")}\n`).join(
  "\n\\newpage\n\n",
);
const FORM = `<p>Name:</p><p style="margin-bottom: 20mm">Signed:</p><p>Pay within 30 days.</p>
  <p><input name="city"> <input name="agree" type="checkbox"> <input name="Buyer" type="signature"></p>
  <p style="break-before: page">${CLAUSES.join(" ")}</p>`;

const FOLDERS = ["tessdata", "Documents", ".local/share/bash-completion/completions", ".config/fish/completions"];

function writtenInputs(authority) {
  const key = (name) => Deno.readTextFileSync(join(authority.cwd, name));
  const chain = key("signer.pem") + key("issuing.pem");
  const block = (page, language) => blocksOf(`docs/${page}.md`, language)[0];
  return {
    ...named(
      "report.md cover.md setup.md care.md notes.md payslip.md",
      `---\ntitle: Report\nlanguage: en\n---\n${REPORT}`,
    ),
    ...named("in.html page.html invoice.html", "<h1>Invoice</h1>"),
    "form.html": FORM,
    "brand.css": block("writing", "css"),
    "letter.md": "Dear {{ name }}",
    ...named("customers.csv sales.csv data.csv", "id,name\n1,Ada\n2,Bo\n"),
    ...Object.fromEntries(["invoice.md", "invoice.yaml"].map((name) => [name, read(ROOT, "examples", name)])),
    "lines.xlsx": workbook({ Lines: rowsOf([["invoice", "price"], ["A", 5], ["B", 7]]) }),
    "lines.csv": "no,customer,country,item,qty,price,vat\nR-1,Muster KG,DE,Consulting,8,95,19\n",
    "fields.yaml": block("invoices", "liquid") +
      "date: 2026-03-02\ncurrency: EUR\nseller: { name: Beispiel GmbH, country: DE, vat_id: DE123456789 }\n",

    ...named("a.pdf b.pdf cover.pdf claim.pdf draft.pdf deed.pdf letterhead.pdf", drawnPdf([text(50, 50, "One"), ""])),
    ...named("final.pdf letter.pdf contracts/a.pdf exhibits/a.pdf", drawnPdf([lines(50, 100, CLAUSES)])),
    "statement.pdf": ledger(5),
    "page.pdf": drawnPdf([{
      content: text(10, 20, "The notice period of Ann Lee"),
      entries: "/CropBox[0 670 230 800]",
    }]),
    "ops.yaml": block("operations", "yaml"),
    "data.xfdf": '<xfdf><fields><field name="city"><value>Oslo</value></field></fields></xfdf>',

    "user.txt": "open\n",
    "owner.txt": "own\n",
    ...named("key.pem keys/accounts.key", key("signer.key")),
    ...named("cert.pem chain.pem keys/accounts.pem", chain),
    ...named("root.pem keys/root.pem", key("root.pem")),
    "ca.crl": key("root.crl.pem") + key("issuing.crl.pem"),
    "signing.yaml": block("signing", "yaml"),
    "nextpdf-mcp.yaml": block("configuration", "yaml"),
    "keys.jsonl": `${JSON.stringify({ id: "3fa85f64", sha256: "0".repeat(64) })}\n`,
    "arguments.json": JSON.stringify({ source: "a.pdf", certificate: chain, private_key: key("signer.key") }),
  };
}

/** A folder with all of them. The keys are issued by `authority`, which is one from `startAuthority`. */
export async function manualInputs(authority) {
  const cwd = folderWith(writtenInputs(authority));
  const make = (line) => succeed(line.split(" "), { cwd });
  const copy = (from, to) => cpSync(join(cwd, from), join(cwd, to));

  // These are large, and the folder is copied often.
  const link = (asset, name) =>
    Deno.symlinkSync(join(folderWith({ asset: read(ROOT, "assets", asset) }), "asset"), join(cwd, name));

  await make("create report.md --conformance pdfa-4 -o report.pdf");
  await make("create report.md --attach sales.csv -o in.pdf");
  await make("create form.html --form -o form.pdf");
  await make("encrypt a.pdf --new-password-file user.txt -o locked.pdf");
  await make("sign a.pdf --cert chain.pem --key key.pem -o signed.pdf");
  copy("report.pdf", "book.pdf");
  copy("form.pdf", "contract.pdf");

  await judge("mutool", ["draw", "-q", "-r", "150", "-c", "gray", "-o", "scan.png", "page.pdf"], { cwd });
  for (const name of ["photo.jpg", "fax.tiff"]) await judge("convert", ["scan.png", name], { cwd });
  await make("merge scan.png a.pdf:1 -o scan.pdf");
  copy("scan.png", "signature.png");

  const p12 = "pkcs12 -export -inkey key.pem -in chain.pem -passout pass: -out me.p12";
  await judge("openssl", p12.split(" "), { cwd });
  for (const folder of FOLDERS) Deno.mkdirSync(join(cwd, folder), { recursive: true });
  link("fonts/Tinos-Regular.ttf", "brand.ttf");
  // English stands in for German: the file has only to be found and loaded.
  link("ocr/eng.traineddata.gz", "tessdata/deu.traineddata.gz");
  return cwd;
}
