import { parseArgs } from "node:util";
import { Failure, quote } from "../base/failure.ts";
import { nearest } from "../base/nearest.ts";
import { type Command, COMMON_OPTIONS, type Option } from "./command.ts";

export interface ParsedArguments {
  operands: string[];
  /** Each option given, with its values; a switch has none. */
  options: Map<string, string[]>;
}

export function optionsOf(command: Command): Record<string, Option> {
  return { ...command.options, ...COMMON_OPTIONS };
}

export function parseArguments(command: Command, args: string[]): ParsedArguments {
  const known = new Map(Object.entries(optionsOf(command)));
  const types = [...known].map(([name, { value, short }]) => [
    name,
    { type: value ? "string" : "boolean", ...short && { short } },
  ]);
  // Not strict, so that the complaints are ours, with a hint under each.
  const { tokens, positionals } = parseArgs({ args, options: Object.fromEntries(types), strict: false, tokens: true });

  const options = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value } = token;
    const option = known.get(name);
    if (!option) throw unknownOption(command, rawName, known);
    if (option.value && (value === undefined || (!token.inlineValue && /^--./.test(value)))) {
      throw new Failure(`${rawName} needs a value`, `write ${rawName} ${option.value}`);
    }
    if (!option.value && value !== undefined) throw new Failure(`${rawName} takes no value`);
    if (option.value && !option.multiple && options.has(name)) throw new Failure(`--${name} is given twice`);
    options.set(name, [...options.get(name) ?? [], ...value === undefined ? [] : [value]]);
  }
  return { operands: positionals, options };
}

function unknownOption(command: Command, typed: string, known: Map<string, Option>): Failure {
  const guess = `--${nearest(typed.replace(/^-+/, ""), known.keys())}`;
  return new Failure(
    `unknown option ${quote(typed)} for ${command.name}`,
    /^--pass(word|phrase)$/.test(typed)
      ? `a secret is never an argument, where others could see it; see nextpdf ${command.name} --help`
      : `did you mean ${guess}? See nextpdf ${command.name} --help`,
  );
}
