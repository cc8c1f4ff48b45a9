import * as yaml from "js-yaml";
import { Failure, messageOf } from "./failure.ts";
import { LIMITS } from "./limits.ts";

const MAX_EXPANDED_VALUES = 10_000_000;

/** What pasting leaves behind, and the eye does not see. */
const SLIPS: [RegExp, string][] = [
  [/^```/m, "remove the ``` lines around it"],
  [/^[\w -]*:?[\xa0\u3000]/m, "a key has a no-break or full-width space beside it; type a plain space"],
  [/^[\w -]+：/m, "a key ends in a full-width colon; type a plain one"],
  [/^ *\t/m, "indent with spaces, not tabs"],
];

/** A number that would not print as it was typed (a postcode 01234, a price 12.50, a 20-digit id) stays text. */
function lossless(tag: yaml.ScalarTagDefinition<number>): yaml.ScalarTagDefinition<number> {
  return {
    ...tag,
    resolve: (source, explicit, name) => {
      const value = tag.resolve(source, explicit, name);
      return explicit || String(value) === source ? value : yaml.NOT_RESOLVED;
    },
  };
}

const SCHEMA = yaml.CORE_SCHEMA.withTags(yaml.mergeTag, lossless(yaml.intCoreTag), lossless(yaml.floatCoreTag));
const OPTIONS = { schema: SCHEMA, maxDepth: LIMITS.nesting, maxTotalMergeKeys: MAX_EXPANDED_VALUES };

/** The library's limits, in the user's terms. */
const LIMIT_REASONS: [RegExp, string][] = [
  [/^merge keys exceeded/, `its merge keys expand past the limit of ${MAX_EXPANDED_VALUES} values`],
  [/^abnormal merge sequence/, "one merge key lists more than the limit of 100 maps; merge them in two steps"],
  [/^nesting exceeded/, `it is nested past the limit of ${LIMITS.nesting} levels`],
];

/** Undefined for a file with no content. `firstLine` is where the text starts in its file. */
export function parseYaml(text: string, name: string, firstLine = 1): unknown {
  let documents: unknown[];
  try {
    documents = yaml.loadAll(text, OPTIONS).filter((value) => value !== null);
  } catch (error) {
    // The library's own message quotes the neighbouring lines, which may hold secrets.
    const { reason = messageOf(error), mark } = error as yaml.YAMLException;
    const limit = LIMIT_REASONS.find(([pattern]) => pattern.test(reason))?.[1];
    const line = mark ? `, line ${mark.line + firstLine}` : "";
    throw new Failure(`${name}${line}: ${limit ?? reason}`, SLIPS.find(([slip]) => slip.test(text))?.[1]);
  }
  if (documents.length > 1) throw new Failure(`${name} holds ${documents.length} YAML documents`, "keep one");
  if (text.includes("*")) checkAliases(documents[0], name);
  return documents[0];
}

/** Aliases let a few lines stand for billions of values, or for a value that contains itself. */
function checkAliases(root: unknown, name: string): void {
  let values = 0;
  const visit = (value: unknown, depth: number): void => {
    if (++values > MAX_EXPANDED_VALUES || depth > LIMITS.nesting) {
      throw new Failure(`${name}: its aliases expand past ${MAX_EXPANDED_VALUES} values or ${LIMITS.nesting} levels`);
    }
    if (typeof value === "object" && value) { for (const child of Object.values(value)) visit(child, depth + 1); }
  };
  visit(root, 0);
}
