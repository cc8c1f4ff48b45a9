import { Failure, quote } from "../../base/failure.ts";
import { plural, printable } from "../../base/printable.ts";
import { PII_TYPES } from "../../model/pii_types.ts";
import { type Command, EDITED_OPTIONS, OUTPUT_OPTION } from "../command.ts";
import type { ResultOf } from "../invocation.ts";
import { OCR_OPTIONS, ocrArguments } from "../reading/seeing.ts";

type Listed = ResultOf<"redact_pdf">["data"]["redactions"][number];

function parseArea(text: string): Record<string, number> {
  const numbers = text.normalize("NFKC").trim().split(/\s*[:,]\s*|\s+/).map((part) => part ? Number(part) : NaN);
  if (numbers.length !== 5 || !numbers.every(Number.isFinite)) {
    throw new Failure(
      `--area ${quote(text)} is not PAGE:X,Y,WIDTH,HEIGHT`,
      "write millimetres from the top left, such as 1:20,35,60,8",
    );
  }
  const [page, x, y, width, height] = numbers;
  return { page, x, y, width, height };
}

/** The place is written as --area takes it. */
function describe({ target, where, text, page_index, bbox }: Listed): string {
  const box = bbox ? `:${bbox.x},${bbox.y},${bbox.width},${bbox.height}` : "";
  const place = page_index === undefined
    ? where
    : `${where === "page" ? "page" : `${where} on page`} ${page_index + 1}${box}`;
  return [place, target, text!.replace(/\s+/g, " ")].map(printable).join("\t");
}

export const redact: Command = {
  name: "redact",
  summary: "Remove words, personal data or areas from a PDF for good",
  operands: ["IN.pdf", "[TERM...]"],
  details: "Terms match as in search: in any case, also inside words and across line ends and pages. Redaction marks " +
    "in the PDF are applied. The output is read back, and is not written if a term is left; a warning names what only " +
    "looks like one. Attachments are dropped. A scan without text needs --ocr or --area.",
  options: {
    ...OUTPUT_OPTION,
    term: { short: "t", value: "TEXT", multiple: true, help: "Another way to give a TERM" },
    "terms-file": {
      value: "FILE",
      help: "Read terms from this file, one a line, to keep them out of the shell's history",
    },
    types: {
      value: "LIST",
      multiple: true,
      choices: [...PII_TYPES, "all"],
      help: `Personal data: ${PII_TYPES.join(", ")} or all`,
    },
    area: { value: "PAGE:X,Y,W,H", multiple: true, help: "An area, in millimetres from the top left" },
    ...OCR_OPTIONS,
    "dry-run": { short: "n", help: "List what would be removed, and write nothing" },
    ...EDITED_OPTIONS,
  },
  examples: [
    'nextpdf redact contract.pdf "Project Falcon" --types email,phone --dry-run',
    'nextpdf redact scan.pdf "Ann Lee" --ocr -o public.pdf',
    "nextpdf redact scan.pdf --area 1:20,35,60,8 -o public.pdf",
  ],
  async run(cli): Promise<void> {
    const [source, ...typed] = cli.operands;
    const file = cli.value("terms-file");
    const listed = file ? cli.readText(file).split(/[\r\n]+/).map((line) => line.trim()).filter(Boolean) : [];
    const terms = [...typed, ...cli.values("term"), ...listed];
    const types = cli.values("types").flatMap((list) => list.split(/\s*,\s*/)).filter(Boolean).map((type) =>
      type.toLowerCase()
    );
    const areas = cli.values("area").map(parseArea);
    const dry_run = cli.has("dry-run");
    const args = {
      source,
      terms,
      types,
      areas,
      ...ocrArguments(cli),
      dry_run,
      max_results: 0,
      keep_encryption: cli.has("keep-encryption"),
      file_path: dry_run ? undefined : cli.outputPath(),
    };
    const result = await cli.withPassword((password) => cli.call("redact_pdf", { ...args, password }));
    if (dry_run) return await cli.report(result, () => result.data.redactions.map(describe));
    await cli.reportWritten(
      result,
      `made ${plural(result.data.redaction_count, "redaction")} in ${args.file_path}`,
    );
  },
};
