import { Failure } from "../../base/failure.ts";
import { plural } from "../../base/printable.ts";
import { type Command, OUTPUT_OPTION, PASSWORD_OPTION } from "../command.ts";

/** `report.pdf:1-3` names some pages of a file. */
function partOf(operand: string): { source: string; pages?: string } {
  const [, source, pages] = /^(.*\.pdf|-):([^/\\:]+)(?<!\.pdf)$/is.exec(operand) ?? [];
  return source ? { source, pages } : { source: operand };
}

export const merge: Command = {
  name: "merge",
  summary: "Join PDFs and pictures, keeping their links, outlines, form fields and tags",
  operands: ["IN.pdf..."],
  details: "To take only some pages of a file, write them after a colon: IN.pdf:1-3,7.",
  options: {
    ...OUTPUT_OPTION,
    bookmarks: { help: "Give each part a bookmark, with its own under it" },
    toc: { help: "Open with a linked index of the parts" },
    "toc-title": { value: "TEXT", help: "As --toc, under this heading (default: Contents)" },
    title: {
      value: "TEXT",
      multiple: true,
      help: "Once for each part, in order: its title (default: its file's name)",
    },
    ...PASSWORD_OPTION,
  },
  examples: [
    "nextpdf merge cover.pdf report.pdf -o all.pdf",
    "nextpdf merge a.pdf:1 b.pdf a.pdf:2- -o mixed.pdf",
    "nextpdf merge claim.pdf exhibits/*.pdf photo.jpg --bookmarks --toc -o bundle.pdf",
  ],
  async run(cli): Promise<void> {
    const file_path = cli.outputPath(), titles = cli.values("title");
    if (titles.length > 0 && titles.length !== cli.operands.length) {
      throw new Failure(
        `there are ${plural(cli.operands.length, "part")} and ${plural(titles.length, "title")}`,
        "give --title once for each part",
      );
    }
    const args = { bookmarks: cli.has("bookmarks"), toc: cli.value("toc-title") ?? cli.has("toc"), file_path };
    const result = await cli.withPassword((password) => {
      const parts = cli.operands.map((operand, at) => ({ ...partOf(operand), title: titles[at], password }));
      return cli.call("assemble_pdf", { ...args, parts });
    });
    await cli.reportWritten(result, `wrote ${plural(result.data.page_count, "page")} to ${file_path}`);
  },
};
