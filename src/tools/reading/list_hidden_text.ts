import { hiddenTextOf } from "../../analyze/hidden_text.ts";
import { Failure } from "../../base/failure.ts";
import type { Context } from "../../executor/tool.ts";
import { toBbox } from "../../model/box.ts";
import type { PdfReader } from "../../read/mod.ts";

/** A file with a page that cannot be read is still worth describing. */
export async function listHiddenText(reader: PdfReader, context: Context): Promise<Record<string, unknown>[]> {
  const listed = [];
  let read = 0;
  try {
    for await (const page of reader.pages()) {
      read++;
      for (const { box, ...hidden } of hiddenTextOf(page)) listed.push({ page: read, ...hidden, bbox: toBbox(box) });
    }
  } catch (error) {
    if (!(error instanceof Failure) || context.signal.aborted) throw error;
    context.warn(`from page ${read + 1} on, hidden text was not looked for: ${error.message}`);
  }
  return listed;
}
