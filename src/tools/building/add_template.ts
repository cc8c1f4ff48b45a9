// Markup that has data or front matter. It is planned as `nextpdf create` plans a file, and built on a copy of the draft.
import * as z from "zod";
import { decodeText } from "../../base/decode_text.ts";
import { Failure, failureAt } from "../../base/failure.ts";
import { lazy } from "../../base/lazy.ts";
import { dirname, extname, join } from "../../base/path.ts";
import { validate } from "../../base/validate.ts";
import { labelsOf } from "../../compose/labels.ts";
import { type Input, type Plan, planOf } from "../../compose/plan.ts";
import { Source } from "../../executor/fields.ts";
import type { Positioned } from "../../executor/result_fields.ts";
import type { Context, InputFile, Outcome, Tool } from "../../executor/tool.ts";
import { positionOf } from "../../layout/cursor.ts";
import type { Chapter } from "../../markup/formats.ts";
import { splitFrontMatter } from "../../markup/front_matter.ts";
import { applyChange, copyOf, type Draft, followedBy, isBlank } from "../../model/draft.ts";
import { DEFAULT_STYLE } from "../../model/style.ts";
import type { Markup } from "./add_markup.ts";
import { BUILDING_TOOLS } from "./mod.ts";

const EXTENSIONS = { markdown: ".md", html: ".html", text: ".txt" };

const tools = lazy(() =>
  new Map(BUILDING_TOOLS.map((tool: Tool) => [tool.name, { tool, schema: lazy(() => z.strictObject(tool.input())) }]))
);

export async function addTemplate(
  { text: _, source: __, more: ___, data, records, group_by, input_locale, ...args }: Markup,
  text: string,
  file: InputFile | undefined,
  more: Chapter[],
  context: Context,
): Promise<Outcome<Positioned>> {
  const { document_id, format } = args;
  const stored = context.draft(document_id);
  const folder = args.base_dir ?? dirname(file?.path ?? ".");
  const name = args.name ?? (file?.path ? file.name : "the markup");
  const path = join(
    folder,
    `template${file?.path ? extname(file.path.replace(/\.liquid$/i, "")) : EXTENSIONS[format]}`,
  );
  const input: Input = { text, format, name, path, more };
  const flags = {
    keepsToolDefaults: true,
    ...stored.asked.language !== undefined && { language: stored.asked.language },
  };

  let draft: Draft = { ...copyOf(stored), ...isBlank(stored) && { bookmark: undefined } };
  const add = async (plan: Plan, part?: { bookmark: string }): Promise<void> => {
    plan.warnings.forEach(context.warn);
    if (part || isBlank(draft)) draft = await started(plan, stored, draft, part, context);
    else if (splitFrontMatter(text).yaml && setsDocument(plan, flags)) {
      context.warn("the front matter is ignored where it sets up the document, which already has content");
    }
    const { args: planned } = plan.operations.at(-1)!;
    const css = [planned.css, args.css].filter(Boolean).join("") || undefined;
    const theme = args.theme ?? (format === "html" && args.css?.trim() && !plan.look.theme ? "browser" : planned.theme);
    await runOn(draft, "add_markdown", { ...planned, document_id, css, theme }, context, { ...args, css, theme });
  };

  if (data === undefined && records === undefined) await add(await planOf(input, flags));
  else {
    const [{ plannerOf }, { templateData }] = await Promise.all([
      import("../../compose/planner.ts"),
      import("./template_data.ts"),
    ]);
    const read = (path: string): string => decodeText(context.file(new Source(path)).bytes, path);
    const planFor = plannerOf(input, flags, read);
    const { shared, list } = await templateData({ data, records, group_by, input_locale }, context);
    const { invoice } = stored.settings;
    if (list && invoice) throw new Failure("an electronic invoice is one document, and takes no records");
    if (!list) await add(await planFor({ ...shared, ...invoice && { invoice } }));
    const labels = list ? labelsOf(list) : [];
    for (const [at, record] of list?.entries() ?? []) {
      try {
        await add(await planFor({ record_number: at + 1, ...shared, ...record.data }), { bookmark: labels[at] });
      } catch (error) {
        throw error instanceof Failure ? failureAt(record.place, error) : error;
      }
      await context.checkpoint(at + 1, labels.length);
    }
  }
  return { change: { whole: draft }, data: { document_id, position: positionOf(draft) } };
}

function setsDocument({ settings, operations }: Plan, flags: Record<string, unknown>): boolean {
  return operations.length > 1 || Object.entries(settings).some(([key, value]) => value !== flags[key]);
}

/** A fresh part, set up by the front matter in whatever the earlier calls on `stored` left open. */
async function started(
  plan: Plan,
  stored: Draft,
  before: Draft,
  part: { bookmark: string } | undefined,
  context: Context,
): Promise<Draft> {
  const fresh = (await run("create_pdf", plan.settings, context, { ...stored.asked, ...part })).draft!;
  const draft = followedBy(before, { ...fresh, asked: stored.asked, bookmark: part?.bookmark ?? stored.bookmark });
  for (const { tool, args } of plan.operations.slice(0, -1)) {
    await runOn(draft, tool, { ...args, document_id: "" }, context);
  }
  // A finished part's look came with it, and is not the next one's.
  if (part && stored.bookmark !== undefined && !isBlank(stored)) return draft;
  if (stored.style !== DEFAULT_STYLE) draft.style = stored.style;
  draft.header = stored.header ?? draft.header;
  draft.footer = stored.footer ?? draft.footer;
  if (stored.header ?? stored.footer) draft.embedsFonts ||= stored.embedsFonts;
  return draft;
}

async function runOn(draft: Draft, name: string, args: object, context: Context, checked?: object): Promise<void> {
  // Progress is counted in records.
  const inner = { ...context, draft: () => draft, checkpoint: () => context.checkpoint() };
  applyChange(draft, (await run(name, args, inner, checked)).change!);
}

/** `checked` are arguments that have been through a schema already. They win. */
async function run(name: string, args: object, context: Context, checked: object = {}): Promise<Outcome> {
  const { tool, schema } = tools().get(name)!;
  return await tool.run({ ...validate(schema(), args, { noun: "front matter key" }), ...checked }, context);
}
