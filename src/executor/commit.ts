import { Failure } from "../base/failure.ts";
import { inOnePiece, outputSize } from "../base/output.ts";
import { applyChange, type Draft } from "../model/draft.ts";
import type { OutputFolder } from "./output_folder.ts";
import type { Destination } from "./path_policy.ts";
import type { Store } from "./store.ts";
import type { Outcome } from "./tool.ts";

export interface Result {
  /** Includes `warnings` where there are any. */
  data?: Record<string, unknown>;
  text?: string;
  png?: Uint8Array;
  /** Where the call asked for its PDF as bytes. */
  pdf?: Uint8Array;
  warnings: string[];
}

interface Target {
  store: Store;
  /** The call's `document_id`. */
  id: string;
  destination?: Destination;
  /** Where the call writes several files. */
  destinations?: Destination[];
  folder?: OutputFolder;
  warnings: Set<string>;
  /** The files that the call's content came from. */
  origins: string[];
  /** The result may not arrive whole, so it must not be the only copy of anything. */
  mayBeCut: boolean;
}

/** Warnings come first, where a host that cuts a long result leaves them. */
export function resultOf({ data, text, png }: Outcome, found: Set<string>, added: object = {}): Result {
  const warnings = [...found];
  const listed = warnings.length > 0 && { warnings };
  return { data: data && { ...listed, ...added, ...data, ...listed }, text, png, warnings };
}

/** Makes an outcome real. What can fail comes first, so that a failure leaves the store as it was. */
export async function commit(outcome: Outcome, target: Target): Promise<Result> {
  const { store, id, destination, destinations, folder, warnings, origins, mayBeCut } = target;
  const { pdf, pdfs, files, draft, change, close } = outcome;
  let added: Record<string, unknown> = {};
  if (files && folder) {
    added = { output_dir: folder.path, file_count: files.length, files: await folder.write(files) };
  } else if (pdfs && destinations) {
    for (const [at, output] of pdfs.entries()) await destinations[at].write(output);
    added = { files: destinations.map(({ path }) => path) };
  } else if (pdf && destination) {
    await destination.write(pdf);
    added = { file_path: destination.path, file_size: outputSize(pdf) };
  } else if (outcome.pdfIsInline && store.isFull) {
    if (mayBeCut) {
      throw new Failure(
        "the result is too long to be sure of arriving whole, and the store is too full to keep a copy",
        "give file_path, or free a place with close_document",
      );
    }
    warnings.add("the store is full, so this PDF has no document_id; free a place with close_document");
  } else if (pdf ?? draft) {
    added = { document_id: store.add(pdf ? inOnePiece(pdf) : draft!, origins) };
  }
  if (change) {
    applyChange(store.get(id) as Draft, change);
    for (const origin of origins) store.originsOf(id).add(origin);
  }
  if (close && mayBeCut) {
    store.spare(id);
    return resultOf({ ...outcome, data: { ...outcome.data, destroyed: false } }, warnings, added);
  }
  if (close) store.remove(id);
  return resultOf(outcome, warnings, added);
}
