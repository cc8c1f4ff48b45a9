import { CONFORMANCES } from "../../model/conformance.ts";
import { type Command, OUTPUT_OPTION } from "../command.ts";
import { PROTECTION_OPTIONS } from "../new_passwords.ts";

export const create: Command = {
  name: "create",
  summary: "Make a PDF from Markdown, HTML, CSV, text or an operations file",
  operands: ["INPUT"],
  details: "Markdown and HTML may open with front matter that sets the same things as the options from --title to\n" +
    "--conformance; an option wins, but --css adds. With --data or --each the input is a Liquid template.",
  options: {
    ...OUTPUT_OPTION,
    data: { value: "FILE", multiple: true, help: "Fill the template from this JSON or YAML; CSV and XLSX give rows" },
    each: {
      value: "RECORDS",
      help: "Make one PDF a record of this CSV, XLSX or JSON Lines; -o is then a template too",
    },
    "group-by": { value: "COLUMN", multiple: true, help: "With --each: one PDF a value, with its lines as rows" },
    join: { help: "With --each: put all the records in one PDF, with a bookmark each" },
    sheet: { value: "NAME", help: "Of an XLSX file (default: the first)" },
    "input-locale": { value: "TAG", help: "How the data spells numbers and dates: de reads 1.234,50 and 01.03.2026" },
    shard: { value: "I/N", help: "With --each: make only the I-th of every N records" },
    watch: { help: "Build again whenever the input, its sheets, pictures or data change" },
    format: {
      value: "FORMAT",
      help: "markdown, html, text, csv or operations (default: by the file's name)",
      choices: ["markdown", "html", "text", "csv", "operations"],
    },
    encoding: { value: "NAME", help: "Of the records, else the data, else the input (default: utf-8)" },
    title: { value: "TEXT", help: "The document's title" },
    author: { value: "TEXT", help: "The document's author" },
    language: { value: "TAG", help: "Such as en, de-CH or ja" },
    locale: { value: "TAG", help: "In which a template prints money, numbers and dates" },
    page: { value: "SIZE", help: 'Such as A4, Letter, "A3 landscape" or 62x29mm' },
    margins: { value: "MM", help: "On every side" },
    font: { value: "FONT", multiple: true, help: "A family for the text, or a TTF or OTF file, or a folder of them" },
    size: { value: "PT", help: "Of the body text" },
    accent: { value: "COLOR", help: "Of headings, links and table headers" },
    css: { value: "FILE", multiple: true, help: "Add this style sheet, after the document's own" },
    theme: {
      value: "THEME",
      help: "The look to start from (default: browser for HTML with a style sheet, else house)",
      choices: ["house", "browser"],
    },
    header: { value: "TEXT", help: "On every page; {page}, {pages} and {title} are filled in" },
    footer: { value: "TEXT", help: "As --header" },
    toc: { help: "Open with a linked table of contents" },
    form: { help: "Make <input>, <select> and <textarea> fields that can be filled in" },
    conformance: {
      value: "LIST",
      help: "One of pdfa-2b, pdfa-3b, pdfa-4 and pdfa-4f, one of pdfua-1 and pdfua-2, or one of each with a comma",
      choices: [...CONFORMANCES, "pdfa-4,pdfua-2", "pdfa-2b,pdfua-1", "pdfa-3b,pdfua-1"],
    },
    attach: { value: "FILE", multiple: true, help: "Embed this file" },
    encrypt: { help: "Encrypt it, as nextpdf encrypt does; each of the next four options implies this" },
    ...PROTECTION_OPTIONS,
  },
  examples: [
    "nextpdf create report.md -o report.pdf --conformance pdfa-4,pdfua-2",
    "nextpdf create notes.md --css brand.css --watch -o notes.pdf",
    "nextpdf create sales.csv --page 'A4 landscape' --footer '{page} / {pages}' -o sales.pdf",
    "nextpdf create invoice.md --data invoice.yaml -o invoice.pdf",
    "nextpdf create letter.md --each customers.csv -o 'out/{{ id }}.pdf'",
    "nextpdf create invoice.html --each lines.xlsx --group-by invoice --join -o print.pdf",
    "echo '# Hello' | nextpdf create - -o - > hello.pdf",
  ],
  run: async (cli) => (await import("./run_create.ts")).runCreate(cli),
};
