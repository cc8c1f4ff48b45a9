import { Failure, quote } from "../base/failure.ts";
import { nearest } from "../base/nearest.ts";
import { COMMON_OPTIONS, type Option, type Usage } from "./command.ts";

export interface ParsedArguments {
  operands: string[];
  /** Each option given, with its values; a switch has none. */
  options: Map<string, string[]>;
}

export function optionsOf(command: Usage): Record<string, Option> {
  return { ...command.options, ...COMMON_OPTIONS };
}

/** By the rules of getopt: `--name VALUE`, `--name=VALUE`, `-o VALUE`, `-oVALUE`, grouped letters, and `--`. */
export function parseArguments(command: Usage, args: string[]): ParsedArguments {
  const known = new Map(Object.entries(optionsOf(command)));
  const parsed: ParsedArguments = { operands: [], options: new Map() };
  const words = [...args];

  function take(name: string, attached: string | undefined): void {
    const [option, typed] = [known.get(name), name.length > 1 ? `--${name}` : `-${name}`];
    if (!option) throw unknownOption(command, typed, known);
    const value = attached ?? (option.value && !/^--./.test(words[0]) ? words.shift() : undefined);
    if (option.value && value === undefined) {
      throw new Failure(`${typed} needs a value`, `write ${typed} ${option.value}`);
    }
    if (!option.value && value !== undefined) throw new Failure(`${typed} takes no value`);
    const values = [...parsed.options.get(name) ?? [], ...value === undefined ? [] : [value]];
    if (!option.multiple && values.length > 1) throw new Failure(`${typed} is given twice`);
    parsed.options.set(name, values);
  }

  function takeLetters(letters: string): void {
    const [name, option] = [...known].find(([, { short }]) => short === letters[0]) ?? [letters[0]];
    const rest = letters.slice(1) || undefined;
    take(name, option?.value && rest);
    if (rest && !option?.value) takeLetters(rest);
  }

  for (let word; (word = words.shift()) !== undefined;) {
    const long = word.match(/^--(.[^=]*)(?:=(.*))?$/s);
    if (word === "--") parsed.operands = parsed.operands.concat(words.splice(0));
    else if (long) take(long[1], long[2]);
    else if (/^-./s.test(word)) takeLetters(word.slice(1));
    else parsed.operands.push(word);
  }
  return parsed;
}

function unknownOption(command: Usage, typed: string, known: Map<string, Option>): Failure {
  const guess = `--${nearest(typed.replace(/^-+/, ""), known.keys())}`;
  return new Failure(
    `unknown option ${quote(typed)} for ${command.name}`,
    /^--pass(word|phrase)$/.test(typed)
      ? `a secret is never an argument, where others could see it; see nextpdf ${command.name} --help`
      : `did you mean ${guess}? See nextpdf ${command.name} --help`,
  );
}
