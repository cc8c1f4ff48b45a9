import { dirname } from "node:path";
import { decodeText } from "../../base/decode_text.ts";
import { bringsSheet } from "../../css/mod.ts";
import type { Source } from "../../executor/fields.ts";
import type { Context, Outcome } from "../../executor/tool.ts";
import { documentDate } from "../../host/clock.ts";
import { splitFrontMatter } from "../../markup/front_matter.ts";
import type { Element } from "../../model/element.ts";
import { shield } from "../../model/shield.ts";
import type { Theme } from "../../model/style.ts";
import { addContent } from "./add_content.ts";

/** The arguments that `add_markdown` and `add_html` share. One of `text` and `source` is given. */
export interface Markup {
  document_id: string;
  text: string | undefined;
  source?: Source;
  format: keyof typeof READERS;
  css?: string;
  theme?: Theme;
  data?: object;
  toc?: boolean;
  form?: boolean;
  base_dir?: string;
  name?: string;
}

const READERS = {
  async markdown(text: string, { warn }: Context): Promise<Element> {
    const { yaml, body } = splitFrontMatter(text);
    if (yaml) warn("the front matter is ignored; give its settings to create_pdf and set_header_footer");
    return (await import("../../markup/markdown.ts")).parseMarkdown(body, warn);
  },
  html: async (text: string): Promise<Element> => (await import("../../markup/dom.ts")).parseHtml(text),
  text: async (text: string): Promise<Element> => (await import("../../markup/plain_text.ts")).parseText(text),
};

export async function addMarkup(args: Markup, context: Context): Promise<Outcome> {
  const { document_id, format, css, toc } = args;
  const file = args.source && context.file(args.source);
  let text = file ? decodeText(file.bytes, file.name) : args.text!;
  if (args.data) {
    const { compileTemplate } = await import("../../template/template.ts");
    text = compileTemplate(text, args.name ?? file?.name ?? "the template", shield, documentDate())(args.data);
  }
  const root = await READERS[format](text, context);
  return addContent(document_id, context, {
    root,
    theme: args.theme ?? (format === "html" && (css?.trim() || bringsSheet(root)) ? "browser" : "house"),
    css,
    toc,
    form: args.form,
    folder: args.base_dir ?? (file?.path && dirname(file.path)),
    name: args.name ?? (file?.path && file.name),
    hasLines: format === "html",
  });
}
