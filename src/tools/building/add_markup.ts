import { decodeText } from "../../base/decode_text.ts";
import { Failure } from "../../base/failure.ts";
import { basename, dirname, join } from "../../base/path.ts";
import { bringsSheet } from "../../css/mod.ts";
import { Source } from "../../executor/fields.ts";
import type { Positioned } from "../../executor/result_fields.ts";
import type { Context, Outcome } from "../../executor/tool.ts";
import { emojiFor } from "../../markup/emoji.ts";
import { type Chapter, chapterOf } from "../../markup/formats.ts";
import { splitFrontMatter } from "../../markup/front_matter.ts";
import type { Element } from "../../model/element.ts";
import { holdsData } from "../../model/shield.ts";
import type { Theme } from "../../model/style.ts";
import { addContent } from "./add_content.ts";
import type { DataArguments } from "./template_data.ts";

/** The arguments that `add_markdown` and `add_html` share. One of `text` and `source` is given. */
export interface Markup extends DataArguments {
  document_id: string;
  text: string | undefined;
  source?: Source;
  format: keyof typeof READERS;
  more?: (Source | { name: string; text: string; format?: Chapter["format"] })[];
  css?: string;
  theme?: Theme;
  toc?: boolean;
  form?: boolean;
  base_dir?: string;
  name?: string;
}

const ASKS_FOR_INVOICE = /\{[{%][^{}]*\binvoice\./;

const READERS = {
  async markdown(text: string, { warn }: Context): Promise<Element> {
    return (await import("../../markup/markdown.ts")).parseMarkdown(text, warn, await emojiFor(text));
  },
  html: async (text: string): Promise<Element> => (await import("../../markup/dom.ts")).parseHtml(text),
  text: async (text: string): Promise<Element> => (await import("../../markup/plain_text.ts")).parseText(text),
};

export async function addMarkup(args: Markup, context: Context): Promise<Outcome<Positioned>> {
  const { document_id, format, css, toc } = args;
  const file = args.source && context.file(args.source);
  const text = file ? decodeText(file.bytes, file.name) : args.text!;
  const more = (args.more ?? []).map((each) => chapterIn(each, context));
  // What `nextpdf create` hands in is already filled.
  if (context.draft(document_id).settings.invoice && ASKS_FOR_INVOICE.test(text) && !holdsData(text)) args.data ??= {};
  if (args.data || args.records || (format !== "text" && splitFrontMatter(text).yaml)) {
    return (await import("./add_template.ts")).addTemplate(args, text, file, more, context);
  }
  if ((args.group_by ?? args.input_locale) !== undefined) {
    throw new Failure("group_by and input_locale need data or records");
  }
  const root = await READERS[format](text, context);
  const folder = args.base_dir ?? (file?.path && dirname(file.path));
  const name = args.name ?? (file?.path && file.name);
  const files = [{ root, path: join(folder ?? ".", basename(name ?? "-")) }];
  for (const chapter of more) {
    const warn = (message: string): void => context.warn(`${chapter.path}: ${message}`);
    const { yaml, body } = chapter.format === "text"
      ? { yaml: "", body: chapter.text }
      : splitFrontMatter(chapter.text);
    if (yaml) warn("the front matter is ignored; the first file's holds for all");
    files.push({ root: await READERS[chapter.format](body, { ...context, warn }), path: chapter.path });
  }
  const fileLinks = more.length ? (await import("../../markup/join_files.ts")).joinFiles(files) : [];
  return addContent(document_id, context, {
    root,
    fileLinks,
    theme: args.theme ?? (format === "html" && (css?.trim() || bringsSheet(root)) ? "browser" : "house"),
    css,
    toc,
    form: args.form,
    folder,
    name,
    hasLines: format === "html",
  });
}

function chapterIn(given: NonNullable<Markup["more"]>[number], context: Context): Chapter {
  if (!(given instanceof Source)) return chapterOf(given.name, given.text, given.format);
  const { bytes, name, path } = context.file(given);
  return chapterOf(path ?? name, decodeText(bytes, name));
}
