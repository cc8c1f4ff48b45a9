import { decodeText } from "../base/decode_text.ts";
import { Failure, PasswordFailure, StrictFailure } from "../base/failure.ts";
import type { Result } from "../executor/commit.ts";
import { type ApprovalRequest, Executor } from "../executor/executor.ts";
import { COMMAND_PATHS, type PathPolicy } from "../executor/path_policy.ts";
import type { InputFile, Tool } from "../executor/tool.ts";
import { type Config, loadConfig } from "../host/config.ts";
import { environment } from "../host/environment.ts";
import { startFolder } from "../host/paths.ts";
import { checkSettings } from "../host/settings.ts";
import { isTerminal, writeStderr, writeStdout } from "../host/stdio.ts";
import { ask, askSecret, canAsk } from "../host/terminal.ts";
import type { DeclaredData } from "../tools/tiers.ts";
import type { ParsedArguments } from "./arguments.ts";
import { HeldOutput, holdingPaths } from "./held_output.ts";
import { note, warn, warningCount } from "./messages.ts";
import { progressBar } from "./progress.ts";

/** The result of the named tool, with the fields that it declares. */
export type ResultOf<Name extends string> = Result & { data: DeclaredData<Name> & Record<string, unknown> };

const PASSWORD_TRIES = 3;

export function commandExecutor(
  tools: readonly Tool[],
  config: Config,
  audit: boolean,
  paths: PathPolicy = COMMAND_PATHS,
): Executor {
  return new Executor(tools, config, { paths, audit });
}

export function telling(paths: PathPolicy, onRead: ((path: string) => void) | undefined): PathPolicy {
  if (!onRead) return paths;
  return {
    ...paths,
    read(path): InputFile {
      onRead(path);
      return paths.read(path);
    },
  };
}

/** One run of a command: what was typed, and the ways to act on it. */
export class Invocation {
  readonly operands: string[];
  readonly held = new HeldOutput();
  #executor: Executor | undefined;
  #pdfOnStdout = false;
  readonly #paths: PathPolicy;
  readonly #settings: Partial<Config> = {};

  /** `onRead` is told of each file before it is read. */
  constructor(
    readonly tools: readonly Tool[],
    readonly parsed: ParsedArguments,
    readonly onRead?: (path: string) => void,
  ) {
    this.operands = parsed.operands;
    const paths = this.has("strict") ? holdingPaths((output) => this.held.hold(output)) : COMMAND_PATHS;
    this.#paths = telling(paths, onRead);
  }

  has(option: string): boolean {
    return this.parsed.options.has(option);
  }

  value(option: string): string | undefined {
    return this.values(option)[0];
  }

  values(option: string): string[] {
    return this.parsed.options.get(option) ?? [];
  }

  /** An option that the command cannot do without: a terminal is asked for it. */
  required(option: string, question: string): string {
    const value = this.value(option) ?? (canAsk() ? ask(`${question}: `) : "");
    if (!value) throw new Failure(`--${option} is required`, `${question.toLowerCase()}: pass it with --${option}`);
    return value;
  }

  /** Where the PDF goes, to be passed as `file_path`. It never goes to a terminal. */
  outputPath(): string {
    return this.checkedOutput(this.required("output", "Output file"));
  }

  checkedOutput(path: string): string {
    if (path !== "-") return path;
    if (isTerminal("stdout")) throw new Failure("a PDF is not printed on a terminal", "use -o FILE, or pipe it on");
    this.#pdfOnStdout = true;
    return path;
  }

  /** `-` is stdin. */
  readBytes(path: string): Uint8Array {
    return this.#paths.read(path).bytes;
  }

  readText(path: string, encoding?: string): string {
    const { bytes, name } = this.#paths.read(path);
    return decodeText(bytes, name, encoding);
  }

  /** A secret kept in a file, without the line end that an editor or `echo` adds. */
  readSecret(path: string): string {
    return this.readText(path).replace(/\r?\n$/, "");
  }

  /** Lets an option stand in for keys of the configuration. It must come before the first call. */
  configure(option: string, settings: Record<string, unknown>): void {
    Object.assign(this.#settings, checkSettings(settings, startFolder(), option));
  }

  /** Writes a file that is no PDF; `-` is stdout. */
  async write(path: string, bytes: Uint8Array): Promise<void> {
    await this.#paths.destination(this.checkedOutput(path)).write(bytes);
  }

  async config(): Promise<Config> {
    return (await this.executor()).config;
  }

  async executor(): Promise<Executor> {
    return this.#executor ??= commandExecutor(
      this.tools,
      { ...await loadConfig(this.value("config"), "command"), ...this.#settings },
      this.has("audit"),
      this.#paths,
    );
  }

  /** Under --strict, stops the command if it has warned. One that writes without a tool calls this first. */
  stopIfWarned(): void {
    if (this.has("strict") && warningCount() > 0) throw new StrictFailure(warningCount());
  }

  /** No more warnings can come, so what --strict held back is put in its place, or the command stops. */
  async settle(): Promise<void> {
    this.stopIfWarned();
    await this.held.release();
  }

  /**
   * Runs a tool, printing its warnings and showing its progress; throws its failure. With `confirm`, a person at a
   * terminal is shown what the tool explains and asked first.
   */
  async call<Name extends string>(
    name: Name,
    args: Record<string, unknown>,
    { confirm = false } = {},
  ): Promise<ResultOf<Name>> {
    const progress = progressBar();
    const approve = confirm && canAsk() ? askApproval : undefined;
    const reply = await (await this.executor()).execute({ name, args, approve, progress: progress.update });
    progress.clear();
    if (reply.kind === "failure") throw reply.failure;
    if (reply.kind === "pending") throw new Failure("cancelled; nothing was written");
    reply.result.warnings.forEach(warn);
    this.stopIfWarned();
    return reply.result as ResultOf<Name>;
  }

  /** Hands `attempt` the password from --password-file or the environment. A terminal is asked if it falls short. */
  async withPassword<T>(attempt: (password: string | undefined) => Promise<T>): Promise<T> {
    const file = this.value("password-file");
    let password = file ? this.readSecret(file) : environment("NEXTPDF_PASSWORD");
    for (let tries = 0;; tries++) {
      try {
        return await attempt(password);
      } catch (error) {
        if (!(error instanceof PasswordFailure)) throw error;
        if (!canAsk() || tries === PASSWORD_TRIES) {
          throw new Failure(error.message, "give the password with --password-file FILE or in NEXTPDF_PASSWORD");
        }
        note(error.message);
        password = askSecret("Password: ");
      }
    }
  }

  /** Prints the result's JSON under --json, and otherwise the lines that `describe` gives. */
  async report(result: Result, describe: () => string[] | string): Promise<void> {
    await this.settle();
    const output = this.has("json") ? JSON.stringify(result.data ?? { text: result.text }, null, 2) : describe();
    const text = Array.isArray(output) ? output.map((line) => `${line}\n`).join("") : output.replace(/[^\n]$/, "$&\n");
    if (this.#pdfOnStdout) writeStderr(text);
    else await writeStdout(text);
  }

  /** The report of a command that wrote a PDF: silent in a script, one line for a person. */
  async reportWritten(result: Result, summary: string): Promise<void> {
    await this.settle();
    if (this.has("json")) await this.report(result, () => []);
    else if (isTerminal("stderr")) note(summary);
  }
}

function askApproval({ details }: ApprovalRequest): boolean {
  for (const line of details) note(line);
  return /^y(es)?$/i.test(ask("Go ahead? [y/N] "));
}
