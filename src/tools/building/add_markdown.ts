import { dirname } from "node:path";
import * as z from "zod";
import { decodeText } from "../../base/decode_text.ts";
import { Failure } from "../../base/failure.ts";
import { documentId, plain, source } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { splitFrontMatter } from "../../markup/front_matter.ts";
import type { Surroundings } from "../../markup/html.ts";
import { withContents } from "../../markup/with_contents.ts";
import type { Block } from "../../model/blocks.ts";

const READERS = {
  async markdown(text: string, surroundings: Surroundings): Promise<Block[]> {
    const { yaml, body } = splitFrontMatter(text);
    if (yaml) surroundings.warn("the front matter is ignored; give its settings to create_pdf and set_header_footer");
    return (await import("../../markup/markdown.ts")).markdownToBlocks(body, surroundings);
  },
  html: async (text: string, surroundings: Surroundings): Promise<Block[]> =>
    (await import("../../markup/html.ts")).htmlToBlocks(text, surroundings),
  text: async (text: string): Promise<Block[]> => (await import("../../markup/plain_text.ts")).textToBlocks(text),
};

export const addMarkdown = defineTool({
  name: "add_markdown",
  tier: "core",
  risk: "caution",
  description: "The best way to write a document: add Markdown with headings, lists, tables, tasks, footnotes, code, " +
    "links and images, in the current font. \\newpage breaks the page.",
  input: () => ({
    document_id: documentId,
    markdown: z.string().optional(),
    source: source("Path or data: URI").optional(),
    format: z.enum(["markdown", "html", "text"]).optional(),
    toc: z.boolean().describe("Open with a linked table of contents").optional(),
    base_dir: plain(z.string().describe("Where its images are")).optional(),
  }),
  async run({ document_id, markdown, source, format = "markdown", toc, base_dir }, context) {
    if ((markdown === undefined) === (source === undefined)) {
      throw new Failure("add_markdown takes one of markdown and source");
    }
    const file = source && context.file(source);
    const text = file ? decodeText(file.bytes, file.name) : markdown!;
    const { addBlocks } = await import("./add_blocks.ts");
    return addBlocks(document_id, context, base_dir ?? (file?.path && dirname(file.path)), async (surroundings) => {
      const blocks = await READERS[format](text, surroundings);
      return toc ? withContents(blocks, context.draft(document_id).settings.language) : blocks;
    });
  },
});
