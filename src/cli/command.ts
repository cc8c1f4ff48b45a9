import type { Invocation } from "./invocation.ts";

/** 0: done. 1: the check said no. 2 (it could not be done) comes from throwing a Failure. */
export type ExitCode = 0 | 1;

export interface Option {
  help: string;
  /** The placeholder for its value, such as FILE. Without one the option is a switch. */
  value?: string;
  short?: string;
  /** May be given more than once. */
  multiple?: boolean;
  /** Offered by shell completion. */
  choices?: readonly string[];
}

/** How a command is typed. */
export interface Usage {
  name: string;
  /** One line, for the list of commands. */
  summary: string;
  /** The operands as the help shows them: `IN.pdf`, `[OPTIONAL]`, `SEVERAL...`. Their number is checked from this. */
  operands: string[];
  /** More for the command's own help. */
  details?: string;
  options: Record<string, Option>;
  examples: string[];
}

export interface Command extends Usage {
  run(cli: Invocation): Promise<ExitCode | void>;
}

/** Every command has these. */
export const COMMON_OPTIONS: Record<string, Option> = {
  json: { help: "Print the tool's result as JSON" },
  strict: { help: "On any warning, exit 1 and write nothing" },
  config: { value: "FILE", help: "Read this configuration file" },
  audit: { help: "Write audit lines to stderr" },
  help: { short: "h", help: "Show this help" },
};

/** For a command that makes a PDF; read with `cli.outputPath()`. */
export const OUTPUT_OPTION: Record<string, Option> = {
  output: { short: "o", value: "FILE", help: "Write the PDF here; - is stdout" },
};

/** For a command that opens a PDF; read with `cli.withPassword()`. */
export const PASSWORD_OPTION: Record<string, Option> = {
  "password-file": { value: "FILE", help: "Read the PDF's password from this file (or set NEXTPDF_PASSWORD)" },
};

/** For a command that changes a PDF, in place of `PASSWORD_OPTION`; pass it on as `keep_encryption`. */
export const EDITED_OPTIONS: Record<string, Option> = {
  ...PASSWORD_OPTION,
  "keep-encryption": { help: "Give the output the input's passwords and permissions" },
};

/** Passed on as `drop_signatures`. */
export const DROP_SIGNATURES_OPTION: Record<string, Option> = {
  "drop-signatures": { help: "Go ahead on a signed PDF, though its signatures are lost" },
};
