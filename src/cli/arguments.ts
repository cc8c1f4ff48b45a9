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
    { type: value ? "string" : "boolean", multiple: true, ...short && { short } },
  ]);
  // Not strict, so that the complaints are ours, with a hint under each.
  const { values, positionals } = parseArgs({ args, options: Object.fromEntries(types), strict: false });

  const options = new Map<string, string[]>();
  for (const [name, given] of Object.entries(values) as [string, (string | true)[]][]) {
    const typed = name.length > 1 ? `--${name}` : `-${name}`;
    const option = known.get(name);
    if (!option) throw unknownOption(command, typed, known);
    const texts = given.filter((value) => value !== true);
    const tookAnOption = texts.some((text) => /^--./.test(text) && args.includes(text));
    if (option.value && (texts.length < given.length || tookAnOption)) {
      throw new Failure(`${typed} needs a value`, `write ${typed} ${option.value}`);
    }
    if (!option.value && texts.length) throw new Failure(`${typed} takes no value`);
    if (!option.multiple && texts.length > 1) throw new Failure(`${typed} is given twice`);
    options.set(name, texts);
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
