import { printable } from "../../base/printable.ts";
import { type Command, PASSWORD_OPTION } from "../command.ts";
import type { ResultOf } from "../invocation.ts";
import { note } from "../messages.ts";
import { callOnPdf } from "./input.ts";

type Detail = ResultOf<"extract_form_data">["data"]["details"][number];

/** JSON is YAML, and leaves no doubt that "No" and "007" are text. */
function literal(value: unknown): string {
  return printable(JSON.stringify(value));
}

/** A tooltip, or the printed words where the name, like "f1_07" or "Text3", says nothing. */
function labelOf({ name, label, printed_label }: Detail): string | undefined {
  return label !== printed_label || /\d[^.]*$|^.{0,2}$/.test(name) ? label : undefined;
}

function describe(detail: Detail, value: unknown): string {
  const { name, type, options, option_labels, read_only, required } = detail, label = labelOf(detail);
  const choices = options.map((option, i) => literal(option) + (option_labels ? ` (${option_labels[i]})` : ""));
  const remarks = [type, read_only && "read-only", required && "required", label, choices.join(" | ")].filter(Boolean);
  const fillable = !read_only && type !== "button" && type !== "signature";
  return `${fillable ? "" : "# "}${literal(name)}: ${literal(value)}  # ${printable(remarks.join("; "))}`;
}

export const fields: Command = {
  name: "fields",
  summary: "List a form's fields and values, as YAML that fill takes",
  operands: ["IN.pdf"],
  details: "Fields that cannot be filled are printed as comments.",
  options: PASSWORD_OPTION,
  examples: ["nextpdf fields form.pdf > values.yaml"],
  async run(cli) {
    const result = await callOnPdf(cli, "extract_form_data", { max_results: 0 });
    const data = result.data;
    if (data.details.length === 0 && !cli.has("json")) note(data.note);
    await cli.report(result, () => data.details.map((detail) => describe(detail, data.fields[detail.name])));
  },
};
