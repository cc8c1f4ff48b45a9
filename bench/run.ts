// deno task bench [--book FILE.pdf] [--templates FOLDER] [--part NAME] [NAME...]: the built program beside its peers.
// It prints figures and judges nothing.
import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { parseData } from "../src/base/parse_data.ts";
import { compileTemplate } from "../src/template/template.ts";
import { judge, judgePath } from "../tests/support/judges.ts";
import { folderWith, PROGRAM, ROOT, succeed } from "../tests/support/program.ts";
import { growth } from "./growth.ts";
import { footnotes, invoiceRecords, PAGE_MARKDOWN, PAGE_TYPST, TABLE_TYPST, tableCsv, tableHtml } from "./inputs.ts";
import { type Contender, median, race } from "./measure.ts";
import { besideLongJob, invoiceHtml, invoiceRate, soak } from "./rest.ts";
import { memoryOverCycles, roundTrips } from "./server.ts";
import { startUp } from "./start.ts";

const { values: { book, templates, part = [] }, positionals } = parseArgs({
  args: Deno.args,
  options: { book: { type: "string" }, templates: { type: "string" }, part: { type: "string", multiple: true } },
  allowPositionals: true,
});
const own = (path: string): Uint8Array => Deno.readFileSync(join(ROOT, path));
const cwd = folderWith({
  "table.csv": tableCsv(10_000),
  "table.typ": TABLE_TYPST,
  "table.html": tableHtml(10_000),
  "long.csv": tableCsv(100_000),
  "page.md": PAGE_MARKDOWN,
  "page.typ": PAGE_TYPST,
  "invoice.md": own("examples/invoice.md"),
  "invoice.yaml": own("examples/invoice.yaml"),
  "invoice.typ": own("bench/invoice.typ"),
  "invoices.jsonl": invoiceRecords(500),
  "pages.txt": "A page of text.\f".repeat(20_000),
  "invoice.html": invoiceHtml(1),
  "bundle.txt": `${"A line of an exhibit, as long as a line usually is on such a page.\n".repeat(30)}\f`.repeat(2000),
  "mark.txt": "CONFIDENTIAL",
  "empty.js": "",
});

const ours = (...args: string[]): Contender => ({ name: "nextpdf", command: [PROGRAM, ...args] });
const typst = (file: string): Contender => ({
  name: "typst",
  command: [judgePath("typst"), "compile", file, "typst.pdf"],
});
/** The search of the system's fonts is a good part of a short run of typst, and differs from machine to machine. */
const bareTypst = (file: string): Contender => ({
  name: "typst, no system fonts",
  command: [...typst(file).command, "--ignore-system-fonts"],
});
const weasyprint = (file: string): Contender => ({
  name: "WeasyPrint",
  command: [judgePath("weasyprint"), "--quiet", file, "weasyprint.pdf"],
});

const chromium = (file: string): Contender => ({
  name: "Chromium",
  command: [judgePath("chromium"), "--headless", "--no-sandbox", "--print-to-pdf=chromium.pdf", file],
});

function compare(title: string, target: string, rounds: number, contenders: Contender[]): void {
  const measures = race(contenders, rounds, cwd);
  console.log(`\n${title} (target: ${target})`);
  for (const [at, { seconds, megabytes }] of measures.entries()) {
    const factor = seconds / measures[0].seconds;
    const ratio = at === 0
      ? ""
      : factor >= 1
      ? `${factor.toFixed(2)} x as long`
      : `${(1 / factor).toFixed(2)} x as fast`;
    console.log(
      `  ${contenders[at].name.padEnd(24)}${seconds.toFixed(3).padStart(8)} s${
        megabytes.toFixed(0).padStart(7)
      } MB  ${ratio}`,
    );
  }
}

const BENCHMARKS: Record<string, () => Promise<void> | void> = {
  table(): void {
    const jspdf = [
      Deno.execPath(),
      "run",
      "--allow-read",
      "--allow-write=.",
      "--allow-env",
      "--no-config",
    ];
    compare("A tagged table of 10,000 rows", "6 x as fast as typst, 3 x jspdf-autotable; 250 MB; under 3 MB", 3, [
      ours("create", "table.csv", "-o", "table.pdf"),
      typst("table.typ"),
      { name: "jspdf-autotable", command: [...jspdf, join(ROOT, "bench/jspdf_table.ts"), "table.csv", "jspdf.pdf"] },
    ]);
    console.log(`  our output: ${(Deno.statSync(join(cwd, "table.pdf")).size / 1e6).toFixed(2)} MB`);
  },
  long: () =>
    compare("Ten times the rows", "at most 12 x the time, under 1 GB", 3, [
      { ...ours("create", "table.csv", "-o", "table.pdf"), name: "10,000 rows" },
      { ...ours("create", "long.csv", "-o", "long.pdf"), name: "100,000 rows" },
    ]),
  html: () =>
    compare("An HTML table of 10,000 rows, styled by classes", "10 x as fast as WeasyPrint; 400 MB", 1, [
      ours("create", "table.html", "-o", "table.pdf"),
      weasyprint("table.html"),
      chromium("table.html"),
    ]),
  templates(): void {
    if (!templates) {
      return console.log("\nTemplates: not measured; name a folder of NAME/in.html with --templates FOLDER");
    }
    console.log("\nHTML templates (target: at the median, 4 x as fast as WeasyPrint)");
    const factors = [...Deno.readDirSync(templates)].filter(({ isDirectory }) => isDirectory).map(({ name }) => {
      const folder = join(cwd, "templates", name);
      cpSync(join(templates, name), folder, { recursive: true });
      const contenders = [ours("create", "in.html", "-o", "out.pdf"), weasyprint("in.html"), chromium("in.html")];
      const times = race(contenders, 7, folder).map(({ seconds }) => seconds);
      const each = contenders.map(({ name }, at) => `${name} ${times[at].toFixed(3)} s`);
      console.log(`  ${name.padEnd(24)}${each.join(", ")}`);
      return times.slice(1).map((seconds) => seconds / times[0]);
    });
    const [first, second] = [0, 1].map((peer) => median(factors.map((each) => each[peer])).toFixed(2));
    console.log(`  median: ${first} x as fast as WeasyPrint, and ${second} x as fast as Chromium`);
  },
  page: () =>
    compare("One page from Markdown, cold", "within 5 x typst's time", 21, [
      ours("create", "page.md", "-o", "page.pdf"),
      typst("page.typ"),
      bareTypst("page.typ"),
    ]),
  each: () =>
    compare("500 invoices", "8 x as fast as 500 runs of typst", 3, [
      ours("create", "invoice.md", "--data", "invoice.yaml", "--each", "invoices.jsonl", "-o", "out/{{ number }}.pdf"),
      { ...typst("invoice.typ"), times: 500 },
      { ...bareTypst("invoice.typ"), times: 500 },
    ]),
  async styled(): Promise<void> {
    cpSync(join(ROOT, "examples/branded"), join(cwd, "branded"), { recursive: true });
    // WeasyPrint is handed its pages filled, and is not timed for that.
    const fill = compileTemplate(Deno.readTextFileSync(join(cwd, "branded/invoice.html")), "invoice.html", String);
    const shared = await parseData(Deno.readTextFileSync(join(cwd, "invoice.yaml")), "invoice.yaml") as object;
    for (const [at, line] of invoiceRecords(500).split("\n").entries()) {
      Deno.writeTextFileSync(join(cwd, `branded/filled-${at}.html`), fill({ ...shared, ...JSON.parse(line) }));
    }
    const each = ["--data", "invoice.yaml", "--each", "invoices.jsonl", "-o", "styled/{{ number }}.pdf"];
    const python = join(judgePath("weasyprint"), "../python");
    compare("500 invoices styled with CSS", "10 x as fast as one WeasyPrint process", 1, [
      ours("create", "branded/invoice.html", ...each),
      { name: "WeasyPrint, in a loop", command: [python, join(ROOT, "bench/weasyprint_loop.py"), "branded"] },
    ]);
  },
  text(): void {
    if (!book) return console.log("\nText of a book: not measured; name one with --book FILE.pdf");
    Deno.copyFileSync(resolve(book), join(cwd, "book.pdf"));
    compare("Text of a book", "as fast as pdftotext", 9, [
      ours("text", "book.pdf"),
      { name: "pdftotext", command: [judgePath("pdftotext"), "book.pdf", "-"] },
    ]);
  },
  async ocr(): Promise<void> {
    if (!book) return console.log("\nOCR: not measured; name a PDF of twenty pages or more with --book FILE.pdf");
    await judge("pdftoppm", ["-r", "300", "-gray", "-png", "-f", "11", "-l", "20", resolve(book), "scan"], { cwd });
    await judge("convert", ["scan-*.png", "-compress", "lzw", "scan.tif"], { cwd });
    compare("Ten scanned pages made searchable", "at most 1.5 x the time of one tesseract thread", 3, [
      ours("ocr", "scan.tif", "-o", "scan.pdf"),
      { name: "tesseract", command: ["env", "OMP_THREAD_LIMIT=1", judgePath("tesseract"), "scan.tif", "peer", "pdf"] },
    ]);
  },
  async sign(): Promise<void> {
    const request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=Bench -days 2";
    await judge("openssl", request.split(" "), { cwd });
    for (
      const [input, title, target] of [["page.md", "one page", "3 x as fast as"], [
        "pages.txt",
        "20,000 pages",
        "level with",
      ]]
    ) {
      await succeed(["create", input, "-o", "unsigned.pdf"], { cwd });
      const pyhanko =
        "sign addsig --field S --use-pades pemder --no-pass --key key.pem --cert cert.pem unsigned.pdf peer.pdf";
      compare(`Sign ${title}`, `${target} pyHanko`, 9, [
        ours("sign", "unsigned.pdf", "--cert", "cert.pem", "--key", "key.pem", "-o", "signed.pdf"),
        { name: "pyHanko", command: [judgePath("pyhanko"), ...pyhanko.split(" ")] },
      ]);
    }
  },
  async stamp(): Promise<void> {
    await succeed(["create", "bundle.txt", "-o", "bundle.pdf"], { cwd });
    await succeed(["create", "mark.txt", "-o", "mark.pdf"], { cwd });
    compare("Stamp 2,000 pages", "none; qpdf can only repeat a page that is already made", 9, [
      { ...ours("stamp", "bundle.pdf", "--text", "ACME-{bates}", "-o", "stamped.pdf"), name: "nextpdf, Bates numbers" },
      { ...ours("stamp", "bundle.pdf", "--over", "mark.pdf", "-o", "stamped.pdf"), name: "nextpdf, one page" },
      {
        name: "qpdf, one page",
        command: [judgePath("qpdf"), ..."bundle.pdf --overlay mark.pdf --repeat=1 -- peer.pdf".split(" ")],
      },
    ]);
  },
  async split(): Promise<void> {
    await succeed(["create", "bundle.txt", "-o", "bundle.pdf"], { cwd });
    await succeed(["pages", "bundle.pdf", "1-200", "-o", "tenth.pdf"], { cwd });
    compare(
      "Split 2,000 tagged pages into single files",
      "linear, and within 3 x qpdf's time",
      5,
      [
        ours("pages", "bundle.pdf", "-o", "split/{page}.pdf"),
        { name: "qpdf", command: [judgePath("qpdf"), "--split-pages", "bundle.pdf", "split/peer-%d.pdf"] },
        { ...ours("pages", "tenth.pdf", "-o", "split/{page}.pdf"), name: "nextpdf, 200 pages" },
      ].map((each) => ({ ...each, fills: "split" })),
    );
  },
  async merge(): Promise<void> {
    const files = Array.from({ length: 1000 }, (_, at) => `parts/2026-${at + 1}.pdf`);
    Deno.writeTextFileSync(join(cwd, "parts.jsonl"), invoiceRecords(files.length));
    const each = ["--data", "invoice.yaml", "--each", "parts.jsonl", "-o", "parts/{{ number }}.pdf"];
    await succeed(["create", "invoice.md", ...each], { cwd });
    compare("Merge 1,000 tagged invoices", "300 MB", 3, [
      ours("merge", ...files, "-o", "merged.pdf"),
      { name: "qpdf, without tags", command: [judgePath("qpdf"), "--empty", "--pages", ...files, "--", "peer.pdf"] },
    ]);
  },
  footnotes: () =>
    compare(
      "Ten times the footnotes",
      "at most 10 x the time",
      3,
      [1000, 10_000].map((count) => {
        Deno.writeTextFileSync(join(cwd, `notes-${count}.md`), footnotes(count));
        return {
          ...ours("create", `notes-${count}.md`, "-o", "notes.pdf"),
          name: `${count.toLocaleString("en")} notes`,
        };
      }),
    ),
  refusal(): void {
    Deno.writeTextFileSync(join(cwd, "endless.csv"), `Number,Name,Level\n${"1234,harbour,5.6\n".repeat(1_200_000)}`);
    compare("Refuse a CSV of 1,200,000 rows, which is past the page limit", "2 s and 300 MB", 3, [
      { ...ours("create", "endless.csv", "-o", "endless.pdf"), status: 2 },
    ]);
  },
  growth: () => growth(part),
  start: () => startUp(cwd),
  async call(): Promise<void> {
    const [early, late] = await roundTrips([200, 5000]);
    console.log("\nadd_text round trip (target: under 2 ms, and as fast at call 5,000 as at call 200)");
    console.log(`  ${early.toFixed(2)} ms at call 200, ${late.toFixed(2)} ms at call 5,000`);
  },
  async memory(): Promise<void> {
    console.log("\nServer memory after each 1,000 of 10,000 cycles of create, output and read (target: it levels off)");
    console.log(`  ${(await memoryOverCycles(10_000)).map(Math.round).join(", ")} MB`);
  },
  async rest(): Promise<void> {
    const [{ seconds }] = race([weasyprint("invoice.html")], 7, cwd), rate = await invoiceRate();
    console.log("\nOne-page HTML invoices over REST (target: 100 x the rate of starting WeasyPrint for each)");
    console.log(`  ${rate.toFixed(0)} a second, against ${(1 / seconds).toFixed(2)}: ${(rate * seconds).toFixed(0)} x`);
  },
  async soak(): Promise<void> {
    const { made, lost, memory } = await soak(32, 120);
    console.log("\n32 REST clients for two minutes (target: nothing is lost, and memory levels off)");
    console.log(`  ${made} invoices, ${lost} lost; ${memory.map(Math.round).join(", ")} MB`);
  },
  async busy(): Promise<void> {
    const { count, ...times } = await besideLongJob(500);
    console.log(`\nBeside a job of 500 pages, ${count} times each (target: prompt answers)`);
    for (const [name, [middle, longest]] of Object.entries(times)) {
      console.log(`  ${name.padEnd(24)}${middle.toFixed(1)} ms at the median, ${longest.toFixed(1)} ms at most`);
    }
  },
};

const unknown = positionals.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown) throw new Error(`unknown benchmark ${unknown}; there are ${Object.keys(BENCHMARKS).join(", ")}`);
for (const name of positionals.length ? positionals : Object.keys(BENCHMARKS)) await BENCHMARKS[name]();
