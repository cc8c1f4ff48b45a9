import { Failure, failureAt } from "../../base/failure.ts";
import { plural } from "../../base/printable.ts";
import { CORNERS } from "../../model/page_corners.ts";
import type { Command } from "../command.ts";
import type { Invocation } from "../invocation.ts";
import { outputsOf } from "../output_pattern.ts";
import { applyOperations, EDIT_OPTIONS } from "./edit.ts";

/** Each option that asks for a stamp, with its operation and the key that takes its value. */
const KINDS: [option: string, operation: Record<string, unknown>, key: string][] = [
  ["under", { op: "stamp", under: true }, "source"],
  ["over", { op: "stamp" }, "source"],
  ["watermark", { op: "watermark" }, "text"],
  ["text", { op: "stamp" }, "text"],
];
const LOOK = ["at", "margin", "size", "color", "opacity", "rotate", "width"];

/** The options for the look belong to the last kind that is asked for. */
function operationsOf(cli: Invocation): Record<string, unknown>[] {
  const common = { pages: cli.value("pages"), bates_digits: cli.value("bates-digits") };
  const operations = KINDS.filter(([option]) => cli.has(option))
    .map(([option, operation, key]) => ({ ...operation, ...common, [key]: cli.value(option) }));
  if (operations.length === 0) {
    throw new Failure("there is nothing to stamp", "give --text, --watermark, --over or --under");
  }
  Object.assign(operations.at(-1)!, Object.fromEntries(LOOK.map((option) => [option, cli.value(option)])));
  return operations;
}

export const stamp: Command = {
  name: "stamp",
  summary: "Put page or Bates numbers, a watermark or a letterhead on PDFs",
  operands: ["IN.pdf..."],
  details:
    "Text may hold {page}, {pages}, {file}, {date} and {bates}. Bates numbers run on from file to file, in the " +
    "order given. With several kinds of stamp at once, the options for place and look are those of the text.",
  options: {
    output: { short: "o", value: "FILE", help: "Write the PDF here; {file} is the input's name; - is stdout" },
    text: { value: "TEXT", help: "A line on each page" },
    watermark: { value: "TEXT", help: "Large, faint text across each page" },
    over: { value: "FILE", help: "A picture, or a PDF's first page, over each page" },
    under: { value: "FILE", help: "The same beneath each page, as a letterhead" },
    pages: { value: "RANGES", help: "Only these pages, such as 2-" },
    at: { value: "PLACE", choices: CORNERS, help: "Such as top-left, center or bottom-right (the default for text)" },
    margin: { value: "MM", help: "From the edge of the page (10)" },
    size: { value: "POINTS", help: "Of the text (10)" },
    width: { value: "MM", help: "Of a picture or a page" },
    color: { value: "COLOR", help: "#rrggbb or a CSS name" },
    opacity: { value: "0..1", help: "How much it hides what is beneath" },
    rotate: { value: "DEGREES", help: "Clockwise" },
    "bates-start": { value: "N", help: "The first Bates number (1)" },
    "bates-digits": { value: "N", help: "Pad Bates numbers to this many digits (6)" },
    ...EDIT_OPTIONS,
  },
  examples: [
    "nextpdf stamp *.pdf --text 'ACME-{bates}' --bates-start 1 --at bottom-right -o 'stamped/{file}'",
    "nextpdf stamp in.pdf --watermark DRAFT -o out.pdf",
    "nextpdf stamp letter.pdf --under letterhead.pdf --pages 1 -o out.pdf",
  ],
  async run(cli): Promise<void> {
    const sources = cli.operands, operations = operationsOf(cli), outputs = outputsOf(sources, cli.outputPath());
    const files = [], warnings = [];
    let bates_start: unknown = cli.value("bates-start");
    for (const [at, source] of sources.entries()) {
      const numbered = operations.map((operation) => ({ ...operation, bates_start }));
      const result = await applyOperations(cli, source, numbered, outputs[at]).catch((error) => {
        if (sources.length === 1 || !(error instanceof Failure) || cli.has("strict")) throw error;
        const next = bates_start === undefined ? "" : `, and the next Bates number is ${bates_start}`;
        throw failureAt(`stopped at ${source} (${plural(at, "file")} written${next})`, error);
      });
      const { file_path, page_count, operations: reports } = result.data!;
      const { first_bates, last_bates, next_bates } = Object.assign({}, ...reports as object[]);
      bates_start = next_bates ?? bates_start;
      files.push({ source, file_path, page_count, first_bates, last_bates });
      warnings.push(...result.warnings);
    }
    const [first, last] = [files[0].first_bates, files.at(-1)!.last_bates];
    const data = { ...warnings.length > 0 && { warnings }, files, next_bates: last && bates_start };
    await cli.reportWritten(
      { data, warnings },
      `stamped ${plural(files.length, "file")}${last ? `, ${first} to ${last}` : ""}`,
    );
  },
};
