// What the other commands are given.
import { drawnPdf, text } from "../../tests/support/drawn_pdf.ts";
import { letterPdf } from "../../tests/support/scans.ts";
import { tableCsv } from "../inputs.ts";
import { each, type Input, report, words } from "./input.ts";

const KEY = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=Bench -days 2";
const SIGN = "--cert cert.pem --key key.pem";
const PASSWORD = "a long enough password";

function request(id: number, method: string, params: object): string {
  return `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`;
}

export const PDFS: Input[] = [{
  usual: 30,
  unit: "sections",
  files: (n) => ({
    "in.md": report(n),
    "new.md": report(n).replaceAll("harbour gauge", "river gauge"),
    "other.md": report(n).split(" ").map((word) => /^[a-z]+$/.test(word) ? `${word}s` : word).join(" "),
    "terms.txt": each(n, (at) => `K${at}X\n`),
    "edits.yaml": each(n, (at) => `- { op: text, text: Seen, x: 9, y: 9, pages: "${1 + (at >> 1)}" }\n`) +
      "- { op: highlight, find: harbour }",
    "finds.yaml": each(n / 10, (at) => `- { op: highlight, find: K${at}X }\n`),
    "password.txt": PASSWORD,
  }),
  prepare: () => [
    "nextpdf create in.md --title Report --language en --conformance pdfa-4,pdfua-2 -o in.pdf",
    "nextpdf create new.md -o new.pdf",
    "nextpdf create other.md -o other.pdf",
    "nextpdf encrypt in.pdf --new-password-file password.txt -o locked.pdf",
    "nextpdf edit in.pdf edits.yaml -o marked.pdf",
    KEY,
    `nextpdf sign in.pdf ${SIGN} -o signed.pdf`,
  ],
  commands: {
    "text": "nextpdf text in.pdf",
    "hidden-text": "nextpdf text in.pdf --hidden mark --format markdown",
    "segments": "nextpdf segments in.pdf --json",
    "export": "nextpdf export in.pdf --to xlsx -o sheets",
    "chunks": "nextpdf export in.pdf --to chunks -o chunks",
    "search": "nextpdf search in.pdf 'harbour gauge'",
    "comments": "nextpdf comments marked.pdf",
    "compare": "nextpdf compare in.pdf new.pdf -o out.pdf; test $? = 1",
    "compare-unlike": "nextpdf compare in.pdf other.pdf; test $? = 1",
    "pii": "nextpdf pii in.pdf; test $? = 1",
    "check": "nextpdf check in.pdf",
    "check-ai": "nextpdf check in.pdf --ai",
    "validate": "nextpdf validate in.pdf --standard pdfua-2",
    "inspect": "nextpdf inspect in.pdf",
    "render": "nextpdf render in.pdf -o out.png",
    "edit": "nextpdf edit in.pdf edits.yaml -o out.pdf",
    "edit-finds": "nextpdf edit in.pdf finds.yaml -o out.pdf",
    "stamp": "nextpdf stamp in.pdf --text '{bates}' -o out.pdf",
    "replace": "nextpdf replace in.pdf code mode -o out.pdf",
    "redact": "nextpdf redact in.pdf harbour --types email -o out.pdf",
    "redact-terms": "nextpdf redact in.pdf --terms-file terms.txt -o out.pdf",
    "pages": "nextpdf pages in.pdf even --rotate 90 -o out.pdf",
    "split": "nextpdf pages in.pdf -o 'pages/{page}.pdf'",
    "optimize": "nextpdf optimize in.pdf -o out.pdf",
    "encrypt": "nextpdf encrypt in.pdf --new-password-file password.txt -o out.pdf",
    "decrypt": "nextpdf decrypt locked.pdf --password-file password.txt -o out.pdf",
    "sign": `nextpdf sign in.pdf ${SIGN} --visible -o out.pdf`,
    "timestamp": "nextpdf timestamp signed.pdf --request out.tsq",
    "call": `nextpdf call parse_pdf '{"source": "in.pdf"}'`,
  },
}, {
  usual: 2000,
  unit: "words on a page",
  files: (n) => {
    const word = (at: number): string =>
      text(10 + at % 80 * 7, 10 + Math.floor(at / 80) * 3, words(1, at), { size: 1 });
    return { "in.pdf": drawnPdf([each(n, word)]) };
  },
  commands: { "dense-text": "nextpdf text in.pdf", "dense-redact": "nextpdf redact in.pdf harbour -o out.pdf" },
}, {
  usual: 300,
  unit: "rows",
  files: (n) => ({ "in.csv": tableCsv(n) }),
  prepare: () => ["nextpdf create in.csv -o in.pdf"],
  commands: {
    "export-table": "nextpdf export in.pdf --to csv -o out",
    "split-table": "nextpdf pages in.pdf -o 'pages/{page}.pdf'",
  },
}, {
  usual: 200,
  unit: "fields",
  files: (n) => ({
    "in.html": each(n, (at) => `<p><label>Field ${at} <input name=f${at}></label>`),
    "values.yaml": each(n, (at) => `f${at}: ${words(2, at)}\n`),
  }),
  prepare: () => ["nextpdf create in.html --form -o in.pdf"],
  commands: {
    "list-fields": "nextpdf fields in.pdf",
    "fill": "nextpdf fill in.pdf values.yaml -o out.pdf",
    "flatten": "nextpdf fill in.pdf values.yaml --flatten -o out.pdf",
    "merge-forms": "nextpdf merge in.pdf in.pdf -o out.pdf",
  },
}, {
  usual: 30,
  unit: "files",
  files: (n) => ({ "in.md": `# {{ id }}\n\n${report(1)}`, "in.csv": `id\n${each(n, (at) => `${at}\n`)}` }),
  prepare: () => ["nextpdf create in.md --each in.csv -o 'in/{{ id }}.pdf'", KEY],
  commands: {
    "merge": "nextpdf merge in/*.pdf --bookmarks --toc -o out.pdf",
    "search-folder": "nextpdf search in 'harbour keeper0' --all-words",
    "stamp-files": "nextpdf stamp in/*.pdf --text '{bates}' -o 'stamped/{file}'",
    "sign-files": `nextpdf sign in/*.pdf ${SIGN} -o 'signed/{file}'`,
  },
}, {
  usual: 2,
  unit: "signatures",
  files: () => ({ "in.md": report(10) }),
  prepare: (n) => [
    KEY,
    "nextpdf create in.md -o in.pdf",
    ...Array(n).fill(`nextpdf sign in.pdf ${SIGN} -o in.pdf`),
  ],
  commands: { "verify": "nextpdf verify in.pdf --trust cert.pem", "forensics": "nextpdf forensics in.pdf" },
}, {
  usual: 1,
  unit: "scans",
  files: () => ({ "letter.pdf": letterPdf() }),
  prepare: (n) => [
    "nextpdf render letter.pdf --dpi 200 -o scan.png",
    `nextpdf merge ${"scan.png ".repeat(n)} -o in.pdf`,
  ],
  commands: { "ocr": "nextpdf ocr in.pdf -o out.pdf" },
}, {
  usual: 300,
  unit: "calls",
  files: (n) => ({
    "in.jsonl": request(0, "initialize", {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "bench", version: "1" },
    }) + each(n, (at) => request(at + 1, "tools/call", { name: "diagnostic_capabilities", arguments: {} })),
  }),
  commands: { "mcp": "nextpdf mcp < in.jsonl" },
}];
