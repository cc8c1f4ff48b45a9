// Calls tools in this process, and throws at whatever a user should never see.
import { inflateSync } from "node:zlib";
import { Failure } from "../../src/base/failure.ts";
import { commandExecutor } from "../../src/cli/invocation.ts";
import { loadConfig } from "../../src/host/config.ts";
import { TOOLS } from "../../src/tools/tiers.ts";
import { bytesOf, textOf } from "../support/revisions.ts";

/** The runtime's words, where they have been wrapped in a message of ours; or a refusal that no input has caused. */
const NOT_OURS =
  /failed unexpectedly|store is full|Cannot (read|set) prop|is not (a function|iterable)|call stack|Invalid (typed )?(array|string|time)|outside the bounds|value is out of range|\bNaN\b/;

let thrown;

/** The executor keeps an error's message alone, and a report needs its stack. A worker would start this script again. */
const watched = TOOLS.map((tool) => ({
  ...tool,
  async run(args, context) {
    try {
      return await tool.run(args, { ...context, isolated: false });
    } catch (error) {
      throw thrown = error;
    }
  },
}));
const executor = commandExecutor(watched, await loadConfig(undefined, "command"), false);

export function checkMessage(message) {
  if (NOT_OURS.test(message)) throw new Error(`told the user: ${message}`);
}

/** Gives the result's data, or throws the `Failure`. */
export async function call(name, args) {
  thrown = undefined;
  const { result, failure } = await executor.execute({ name, args, returnsPdf: true });
  if (failure) throw thrown instanceof Failure ? failure : thrown ?? failure;
  result.warnings?.forEach(checkMessage);
  // A full store would refuse every later input.
  const stored = !args.document_id && name !== "create_pdf" && result.data?.document_id;
  if (stored) await call("close_document", { document_id: stored });
  if (result.pdf) checkNumbers(result.pdf);
  return result.pdf ?? result.data;
}

/** PDF has no way to write these, so a reader would drop the rest of the page. */
function checkNumbers(pdf) {
  const text = textOf(pdf);
  const streams = [...text.matchAll(/FlateDecode[^]*?stream\r?\n([^]*?)endstream/g)].map(([, data]) => {
    try {
      return textOf(inflateSync(bytesOf(data)));
    } catch {
      return "";
    }
  });
  const found = [text, ...streams].join("\n").match(
    /[ -~]{0,40}[ [\n]-?(NaN|Infinity|undefined|\d(\.\d+)?e[+-]\d+)[ \]/>][ -~]{0,40}/,
  );
  if (found) throw new Error(`wrote what is no number: ${found[0]}`);
}

/** The PDF that one call makes of a new document. */
export async function documentOf(name, args, settings = {}) {
  const { document_id } = await call("create_pdf", settings);
  try {
    await call(name, { document_id, ...args });
    return await call("output_pdf", { document_id, destroy: false });
  } finally {
    await call("close_document", { document_id });
  }
}
