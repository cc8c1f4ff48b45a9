import { documentDate } from "../host/clock.ts";
import { shield } from "../model/shield.ts";
import { compileTemplate } from "../template/template.ts";
import type { Look } from "./look.ts";
import { type Input, nameOf, type Plan, planOf } from "./plan.ts";

export type Planner = (data: object) => Promise<Plan>;

/** The one way from a template and a document's data to its plan. The template is parsed once. */
export function plannerOf(input: Input, flags: Look): Planner {
  const fill = compileTemplate(input.text, nameOf(input.path), shield, documentDate());
  return (data) => planOf({ ...input, text: fill(data) }, flags);
}
