// The shared kinds of argument. Declaring one is all that a tool does: resolving, gating and masking follow from it.
import * as z from "zod";

/** How an argument appears in the audit log. Unmarked text is logged by its length only. */
export type Exposure = "plain" | "source" | "secret";

const exposures = new WeakMap<z.ZodType, Exposure>();

function mark<Schema extends z.ZodType>(schema: Schema, exposure: Exposure): Schema {
  exposures.set(schema, exposure);
  return schema;
}

/** Never shown in the audit log or in a validation error. */
export function secret<Schema extends z.ZodType>(schema: Schema): Schema {
  return mark(schema, "secret");
}

/** Text that is a setting, not content, and so is logged as it is. */
export function plain<Schema extends z.ZodType>(schema: Schema): Schema {
  return mark(schema, "plain");
}

export function exposureOf(schema: z.ZodType): Exposure | undefined {
  const def = schema.def as { type: string; innerType?: z.ZodType; element?: z.ZodType };
  const inner = def.innerType ?? def.element;
  if (["number", "boolean", "enum"].includes(def.type)) return exposures.get(schema) ?? "plain";
  return exposures.get(schema) ?? (inner && exposureOf(inner));
}

/** Bytes that a call names: a `data:` URI, a path, long base64 or, for a PDF, a document id. */
export class Source {
  constructor(readonly text: string) {}
}

/** Read with `context.file` or `context.pdf`. An approval is bound to its content, at any depth in the arguments. */
export function source(description?: string): z.ZodType<Source, string> {
  const text = z.string().min(1);
  return mark((description ? text.describe(description) : text).transform((value) => new Source(value)), "source");
}

export const documentId = plain(z.string());

export const password = secret(z.string()).optional();

/** Spread into a tool's input; read with `context.pdf(args)`. */
export const pdfInput = {
  document_id: documentId.optional(),
  source: source("PDF path, data: URI or base64").optional(),
  password,
};

/** Spread into the input of a tool that returns a `pdf`. A call that gives it needs approval. */
export const outputPath = {
  file_path: plain(z.string().min(1).describe("Write here, under temp_dir")).optional(),
};

/** Spread into the input of a tool that returns `files`. Its calls need approval. */
export const outputFolder = {
  output_dir: plain(z.string().min(1)),
};
/** Spread, in place of `pdfInput`, into the input of a tool that changes a PDF. */
export const editedInput = { ...pdfInput, keep_encryption: z.boolean().optional() };
