import { lazy } from "../base/lazy.ts";
import { dirname, extname } from "../base/path.ts";
import { documentDate } from "../host/clock.ts";
import { shield } from "../model/shield.ts";
import type { Locales } from "../template/locales.ts";
import { compileTemplate, type Template } from "../template/template.ts";
import type { Look } from "./look.ts";
import { type Input, nameOf, type Plan, planOf } from "./plan.ts";

export type Planner = (data: object) => Promise<Plan>;

/**
 * The one way from a template and a document's data to its plan. The template is parsed once. `read` gives the text of
 * a file that it includes.
 */
export function plannerOf(input: Input, flags: Look, read: (path: string) => string): Planner {
  const { path, name = nameOf(path) } = input;
  const partials = { folder: dirname(path), extension: extname(path.replace(/\.liquid$/i, "")), read };
  const options = { now: documentDate(), partials };
  const first = compileTemplate(input.text, name, shield, options);
  const more = input.more?.map((chapter) =>
    [chapter, compileTemplate(chapter.text, chapter.path, shield, options)] as const
  );
  const isTemplate = input.text.trim() !== "";
  const fill = (...given: Parameters<Template>): Input => ({
    ...input,
    isTemplate,
    text: first(...given),
    more: more?.map(([chapter, template]) => ({ ...chapter, text: template(...given) })),
  });
  // A document names its locale in text that is itself filled. So it is filled with the last one's, and again if the
  // filters used that and it proves wrong.
  let assumed: Locales = {};
  const planFor: Planner = async (data) => {
    let isUsed = false;
    const plan = await planOf(fill(data, () => (isUsed = true, assumed)), flags);
    const [before, locales] = [assumed, plan.look as Locales];
    assumed = locales;
    if (!isUsed || (before.locale === locales.locale && before.language === locales.language)) return plan;
    return planOf(fill(data, () => locales), flags);
  };
  const file = flags.invoice;
  if (!file) return planFor;
  const invoicer = lazy(async () => (await import("./invoices.ts")).invoicerOf(file));
  return async (data) => {
    const { invoice, argument } = await (await invoicer())(data);
    const plan = await planFor({ ...data, invoice });
    return { ...plan, settings: { ...plan.settings, invoice: argument } };
  };
}
