import { dirname } from "node:path";
import { decodeText } from "../../base/decode_text.ts";
import { Failure } from "../../base/failure.ts";
import { bringsSheet } from "../../css/mod.ts";
import type { Source } from "../../executor/fields.ts";
import type { Context, Outcome } from "../../executor/tool.ts";
import { splitFrontMatter } from "../../markup/front_matter.ts";
import type { Element } from "../../model/element.ts";
import type { Theme } from "../../model/style.ts";
import { addContent } from "./add_content.ts";
import type { DataArguments } from "./template_data.ts";

/** The arguments that `add_markdown` and `add_html` share. One of `text` and `source` is given. */
export interface Markup extends DataArguments {
  document_id: string;
  text: string | undefined;
  source?: Source;
  format: keyof typeof READERS;
  css?: string;
  theme?: Theme;
  toc?: boolean;
  form?: boolean;
  base_dir?: string;
  name?: string;
}

const READERS = {
  async markdown(text: string, { warn }: Context): Promise<Element> {
    return (await import("../../markup/markdown.ts")).parseMarkdown(text, warn);
  },
  html: async (text: string): Promise<Element> => (await import("../../markup/dom.ts")).parseHtml(text),
  text: async (text: string): Promise<Element> => (await import("../../markup/plain_text.ts")).parseText(text),
};

export async function addMarkup(args: Markup, context: Context): Promise<Outcome> {
  const { document_id, format, css, toc } = args;
  const file = args.source && context.file(args.source);
  const text = file ? decodeText(file.bytes, file.name) : args.text!;
  if (args.data || args.records || (format !== "text" && splitFrontMatter(text).yaml)) {
    return (await import("./add_template.ts")).addTemplate(args, text, file, context);
  }
  if ((args.group_by ?? args.input_locale) !== undefined) {
    throw new Failure("group_by and input_locale need data or records");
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
