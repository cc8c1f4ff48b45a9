import { Failure } from "../../base/failure.ts";
import type { Source } from "../../executor/fields.ts";
import type { Context, InputPdf } from "../../executor/tool.ts";

export interface Skipped {
  file: string;
  error: string;
}

const MOST_WARNINGS = 20;
const LONGEST_NAME = 300;

/** Reads several PDFs, one at a time. A file that cannot be read is named, and the others go on. */
export async function eachPdf(
  sources: readonly Source[],
  password: string | undefined,
  context: Context,
  use: (input: InputPdf, context: Context) => Promise<void>,
): Promise<Skipped[]> {
  const skipped: Skipped[] = [], warnings: string[] = [];
  const quiet = { ...context, progress(): void {}, warn: (message: string): void => void warnings.push(message) };
  for (const [done, source] of sources.entries()) {
    await context.checkpoint(done, sources.length);
    const file = source.text.length > LONGEST_NAME || /^data:/i.test(source.text) ? `source ${done + 1}` : source.text;
    try {
      await use({ ...await context.pdf({ source, password }), name: file }, quiet);
    } catch (error) {
      if (!(error instanceof Failure) || context.signal.aborted) throw error;
      skipped.push({ file, error: error.message });
    } finally {
      context.release(source);
    }
  }
  const failures = skipped.map(({ file, error }) => `skipped ${file}: ${error.replace(`${file} is`, "it is")}`);
  if (skipped.length === sources.length) {
    throw new Failure(["no file could be read", ...failures.slice(0, MOST_WARNINGS)].join("\n- "));
  }
  for (const all of [failures, warnings]) {
    all.slice(0, MOST_WARNINGS).forEach(context.warn);
    if (all.length > MOST_WARNINGS) context.warn(`and ${all.length - MOST_WARNINGS} more like "${all[MOST_WARNINGS]}"`);
  }
  return skipped;
}
