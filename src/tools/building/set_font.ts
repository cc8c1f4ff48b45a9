import * as z from "zod";
import { documentId, plain } from "../../executor/fields.ts";
import { defineTool } from "../../executor/tool.ts";
import { requireColor } from "../../model/color.ts";
import { color, fontSize } from "./shared.ts";

export const setFont = defineTool({
  name: "set_font",
  tier: "core",
  risk: "caution",
  description: "Set the font for what is added next. Every family takes every script.",
  input: () => ({
    document_id: documentId,
    family: plain(z.string().describe("helvetica, times, courier or installed")).optional(),
    style: plain(
      z.string().refine((style) => /^[biu]*$/i.test(style), "must be any of B, I and U, or empty").describe(
        "Any of B, I, U",
      ),
    ).default(""),
    size: fontSize.optional(),
    color: color.optional(),
  }),
  result: () => ({ text: z.string() }),
  async run(args, context) {
    const { style: current, settings } = context.draft(args.document_id);
    const { requireFamily } = await import("../../fonts/families.ts");
    const letters = args.style.toUpperCase();
    const style = {
      family: args.family === undefined ? current.family : requireFamily(args.family, settings.fontPaths),
      size: args.size ?? current.size,
      color: args.color === undefined ? current.color : requireColor(args.color),
      bold: letters.includes("B"),
      italic: letters.includes("I"),
      underline: letters.includes("U"),
    };
    return {
      change: { state: { style } },
      text: `Font set to ${style.family} ${letters} ${style.size}pt on document ${args.document_id}.`,
    };
  },
});
