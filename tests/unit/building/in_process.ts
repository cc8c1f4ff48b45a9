import assert from "node:assert/strict";
import { commandExecutor } from "../../../src/cli/invocation.ts";
import { loadConfig } from "../../../src/host/config.ts";
import { TOOLS } from "../../../src/tools/tiers.ts";

export const executor = commandExecutor(TOOLS, await loadConfig(undefined, "command"), false);

/** The result's data, or the failure's message as a string. No call may fail unexpectedly. */
export async function attempt(name, args) {
  const { result, failure } = await executor.execute({ name, args });
  assert.doesNotMatch(
    failure?.message ?? "",
    /unexpectedly/,
    `${failure?.message}: ${JSON.stringify(args).slice(0, 2000)}`,
  );
  return failure?.message ?? result.data ?? {};
}

/** Makes a document of these calls. Gives its bytes, or the first failure's message. */
export async function documentOf(settings, calls) {
  const { document_id } = await attempt("create_pdf", settings);
  for (const [name, args] of calls) {
    const outcome = await attempt(name, { document_id, ...args });
    if (typeof outcome !== "string") continue;
    await attempt("close_document", { document_id });
    return outcome;
  }
  const output = await attempt("output_pdf", { document_id });
  return typeof output === "string" ? output : Uint8Array.fromBase64(output.base64);
}
