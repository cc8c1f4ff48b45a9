import { applyChange, type Draft } from "../model/draft.ts";
import type { Destination } from "./path_policy.ts";
import type { Store } from "./store.ts";
import type { Outcome } from "./tool.ts";

export interface Result {
  /** Includes `warnings` where there are any. */
  data?: Record<string, unknown>;
  text?: string;
  png?: Uint8Array;
  warnings: string[];
}

interface Target {
  store: Store;
  /** The call's `document_id`. */
  id: string;
  destination?: Destination;
  warnings: Set<string>;
}

/** Makes an outcome real. What can fail comes first, so that a failure leaves the store as it was. */
export async function commit(outcome: Outcome, { store, id, destination, warnings }: Target): Promise<Result> {
  const { pdf, draft, text, png } = outcome;
  let added: Record<string, unknown> = {};
  if (pdf && destination) {
    await destination.write(pdf);
    added = { file_path: destination.path, file_size: pdf.length };
  } else if (outcome.pdfIsInline && store.isFull) {
    warnings.add("the store is full, so this PDF has no document_id; free a place with close_document");
  } else if (pdf ?? draft) {
    added = { document_id: store.add((pdf ?? draft)!) };
  }
  if (outcome.change) applyChange(store.get(id) as Draft, outcome.change);
  if (outcome.close) store.remove(id);

  const data = outcome.data && { ...added, ...outcome.data, ...warnings.size ? { warnings: [...warnings] } : {} };
  return { data, text, png, warnings: [...warnings] };
}
