import { optionsOf } from "./arguments.ts";
import type { Usage } from "./command.ts";

/** The words that an operand of a given name can be; any other operand is a file. */
type Words = Record<string, string[] | undefined>;

export const SCRIPTS: Record<string, (commands: readonly Usage[], words: Words) => string> = { bash, zsh, fish };

/** In single quotes, which all three shells read alike as long as there is no backslash. */
function quoted(text: string): string {
  return `'${text.replaceAll("\\", "").replaceAll("'", `'"'"'`)}'`;
}

function bash(commands: readonly Usage[], words: Words): string {
  const cases = commands.map((command) => {
    const options = Object.entries(optionsOf(command));
    const choices = options.flatMap(([name, { choices, short }]) =>
      choices
        ? `case $previous in --${name}${short ? `|-${short}` : ""}) words=${quoted(choices.join(" "))} ;; esac`
        : []
    );
    const operand = words[command.operands[0]];
    return [
      `    ${command.name})`,
      ...operand ? [`((COMP_CWORD == 2)) && words=${quoted(operand.join(" "))}`] : [],
      ...choices,
      `[[ $current == -* ]] && words=${quoted(options.map(([name]) => `--${name}`).join(" "))}`,
      ";;",
    ].join("\n      ");
  });
  return `_nextpdf() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD - 1]} words=
  case \${COMP_WORDS[1]} in
${cases.join("\n")}
  esac
  ((COMP_CWORD == 1)) && words=${quoted([...commands.map(({ name }) => name), "--help", "--version"].join(" "))}
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _nextpdf nextpdf nextpdf-mcp
`;
}

function zsh(commands: readonly Usage[], words: Words): string {
  const cases = commands.map((command) => {
    const options = Object.entries(optionsOf(command)).flatMap(([name, { help, value, short, multiple, choices }]) => {
      const argument = value ? `:${value.replaceAll(":", " ")}:${choices ? `(${choices.join(" ")})` : "_files"}` : "";
      const flags = [`--${name}${value ? "=" : ""}`, ...short ? [`-${short}`] : []];
      return flags.map((flag) => `${multiple ? "*" : ""}${flag}[${help.replace(/[[\]]/g, "")}]${argument}`);
    });
    const operand = words[command.operands[0]];
    const specs = [...options, ...operand ? [`1:${command.operands[0]}:(${operand.join(" ")})`] : [], "*:file:_files"];
    return `    ${command.name}) _arguments ${specs.map(quoted).join(" \\\n      ")} ;;`;
  });
  return `#compdef nextpdf nextpdf-mcp
_nextpdf() {
  if ((CURRENT == 2)); then
    local -a names=(
      ${commands.map(({ name, summary }) => quoted(`${name}:${summary}`)).join("\n      ")}
    )
    _describe command names
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
${cases.join("\n")}
  esac
}
if [[ $funcstack[1] == _nextpdf ]]; then _nextpdf "$@"; else compdef _nextpdf nextpdf nextpdf-mcp; fi
`;
}

function fish(commands: readonly Usage[], words: Words): string {
  const lines = commands.flatMap((command) => {
    const within = `-n ${quoted(`__fish_seen_subcommand_from ${command.name}`)}`;
    const operand = words[command.operands[0]];
    return [
      `-n __fish_use_subcommand -f -a ${command.name} -d ${quoted(command.summary)}`,
      ...operand ? [`${within} -f -a ${quoted(operand.join(" "))}`] : [],
      ...Object.entries(optionsOf(command)).map(([name, { help, value, short, choices }]) =>
        [
          within,
          `-l ${name}`,
          short && `-s ${short}`,
          choices ? `-x -a ${quoted(choices.join(" "))}` : value && "-r",
          `-d ${quoted(help)}`,
        ]
          .filter(Boolean).join(" ")
      ),
    ];
  });
  return `${lines.map((line) => `complete -c nextpdf ${line}\n`).join("")}complete -c nextpdf-mcp --wraps nextpdf\n`;
}
