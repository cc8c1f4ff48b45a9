import * as z from "zod";
import { password, source } from "../executor/fields.ts";
import type { Recipe } from "./task.ts";

export const RECIPE_INPUTS = {
  /** Its other keys are those of `create_pdf`, and with `markdown` or `html` those of front matter too. */
  render: z.looseObject({
    operations: z.array(z.looseObject({ op: z.string() })).describe("Each a tool's name under op, and its arguments")
      .optional(),
    markdown: z.string().optional(),
    html: z.string().optional(),
    css: z.string().describe("Style sheet text").optional(),
    data: z.record(z.string(), z.unknown()).describe("Fills the Markdown or HTML as a Liquid template").optional(),
  }),
  split: z.strictObject({
    source: source("An upload's name, a data: URI or base64"),
    pages: z.string().describe("From 1: 1-3,7,10-").optional(),
    password,
  }),
};

/** The tool without which a recipe is refused before its body is read. Each of its calls is checked too. */
export const RECIPE_TOOLS: Record<Recipe, string> = { render: "create_pdf", split: "assemble_pdf" };
