import { Failure, messageOf, quote } from "../base/failure.ts";
import { inOnePiece } from "../base/output.ts";
import { isAtLeast } from "../base/risk.ts";
import { validate } from "../base/validate.ts";
import type { Config } from "../host/config.ts";
import { audit, type AuditRecord } from "./audit.ts";
import { checkpoints, type Watcher } from "./checkpoints.ts";
import { commit, type Result, resultOf } from "./commit.ts";
import { Inputs } from "./inputs.ts";
import { type OutputFolder, outputFolderOf } from "./output_folder.ts";
import type { Destination, PathPolicy } from "./path_policy.ts";
import { createRegistry, type Entry, type Registry } from "./registry.ts";
import { checkResultSize, type ResultSize } from "./result_size.ts";
import { Store } from "./store.ts";
import { type Context, isSecretArgument, outputArgumentOf, type Tool } from "./tool.ts";

/** What a person is asked to approve. */
export interface ApprovalRequest {
  tool: Tool;
  /** Lines such as "File: /tmp/a.pdf (overwrites)". */
  details: string[];
  /** Stands for the tool, its arguments and the content that they name. */
  fingerprint: string;
}

export interface FrontEnd {
  paths: PathPolicy;
  audit: boolean;
  /** A call that has a warning fails instead, and changes nothing. */
  strict?: boolean;
  /** Where results travel in messages of limited size. */
  sizeOf?(result: Result): ResultSize;
}

export interface Call extends Watcher {
  name: string;
  args: unknown;
  /** In place of the front end's, for this call. */
  paths?: PathPolicy;
  sizeOf?: FrontEnd["sizeOf"];
  /** Decides a gated call: false leaves it pending, a throw refuses it. Without one, making the call is approving it. */
  approve?(request: ApprovalRequest): boolean | Promise<boolean>;
  /** A PDF that is not written to a file comes back in the result, and is not stored. */
  returnsPdf?: boolean;
  /** Who makes the call, where there are several clients. */
  origin?: Origin;
}

export interface Origin {
  key: string;
  request: string;
  /** The only tools that the key may call. */
  tools?: string[];
}

export type Reply =
  | { kind: "result"; result: Result }
  | { kind: "pending"; request: ApprovalRequest }
  | { kind: "failure"; failure: Failure };

/** An executor, or what stands for one on another thread. */
export type Caller = Pick<Executor, "registry" | "config" | "execute">;

const OVERWRITES_NAMED = 10;
const NEVER_ABORTED = new AbortController().signal;

/**
 * The one road to a tool: queue, validate, work out risk, check paths, gate, run, write, commit, audit. Each client has
 * its own, and so its own queue and store.
 */
export class Executor {
  readonly registry: Registry;
  #store: Store;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(tools: readonly Tool[], readonly config: Config, private readonly front: FrontEnd) {
    this.registry = createRegistry(tools, config);
    this.#store = new Store(config.max_documents, config.document_ttl);
  }

  /** Calls run in the order they were made, so that pipelined edits are never lost. */
  execute(call: Call): Promise<Reply> {
    const reply = this.#queue.then(() => this.#audited(call));
    this.#queue = reply.then(() => {}, () => {});
    return reply;
  }

  async #audited(call: Call): Promise<Reply> {
    this.#store.dropExpired();
    const inputs = new Inputs(this.#store, call.paths ?? this.front.paths);
    const record: AuditRecord = { tool: call.name.slice(0, 80), risk: "unknown", outcome: "refused" };
    let entry: Entry | undefined;
    try {
      entry = this.registry.find(call.name);
      if (call.origin?.tools?.includes(entry.tool.name) === false) throw notForKey(entry.tool.name);
      return await this.#attempt(entry, call, inputs, record);
    } catch (error) {
      return { kind: "failure", failure: asFailure(error, call) };
    } finally {
      if (this.front.audit && (record.risk === "unknown" || isAtLeast(record.risk, "caution"))) {
        const read = inputs.pathsRead.length ? inputs.pathsRead : undefined;
        audit({ key: call.origin?.key, request: call.origin?.request, ...record, read }, entry?.tool, call.args);
      }
    }
  }

  async #attempt({ tool, risk, schema }: Entry, call: Call, inputs: Inputs, record: AuditRecord): Promise<Reply> {
    const output = outputArgumentOf(tool), writes = output && (call.args as Record<string, unknown>)?.[output] != null;
    Object.assign(record, { tool: tool.name, risk: writes ? "approval_required" : risk });
    const args = validate(schema(), call.args, { noun: "argument", isSecret: (key) => isSecretArgument(tool, key) });
    const destination = writes && output === "file_path" ? inputs.paths.destination(args[output] as string) : undefined;
    const folder = output === "output_dir" ? outputFolderOf(inputs.paths, args[output] as string) : undefined;
    const warnings = new Set<string>();
    const { pass, last } = checkpoints(call);
    const context = this.#context(call, inputs, warnings, pass);

    context.signal.throwIfAborted();
    const several = writes ? await tool.several?.(args, context) : undefined;
    const destinations = several?.paths.map((path) => inputs.paths.destination(path));
    if (record.risk === "approval_required" && call.approve) {
      const explained = await tool.explain?.(args, context) ?? [];
      const sources = [...new Set(inputs.sourcesOf(args))].map((source) => `Source: ${source}`);
      const details = [...explained, ...sources, ...destinationLines(destination, folder, destinations)];
      // What the person was told counts too: a file that appears after the challenge makes the call an overwrite.
      const fingerprint = await inputs.fingerprint({ ...args, "": [tool.name, details] });
      const request = { tool, details, fingerprint };
      if (!await call.approve(request)) {
        record.outcome = "challenged";
        return { kind: "pending", request };
      }
    }

    record.outcome = "failed";
    const made = await (several ? several.run() : tool.run(args, context));
    const returned = call.returnsPdf && !destination ? made.pdf : undefined;
    const outcome = returned ? { ...made, pdf: undefined, pdfIsInline: false } : made;
    const size = (call.sizeOf ?? this.front.sizeOf)?.(resultOf(outcome, warnings));
    const tooLong = size && checkResultSize(size, tool, outcome);
    if (tooLong) warnings.add(tooLong);
    if (this.front.strict && warnings.size > 0) throw strictRefusal(warnings);
    await last();
    const id = args.document_id as string;
    const target = {
      store: this.#store,
      id,
      destination,
      destinations,
      folder,
      warnings,
      origins: inputs.origins,
      mayBeCut: !!tooLong,
    };
    const result = await commit(outcome, target);
    record.outcome = "ok";
    const written = outcome.pdf || outcome.pdfs ? destination : folder;
    if (written) record[written.isHeld ? "held" : "wrote"] = written.path;
    return { kind: "result", result: returned ? { ...result, pdf: inOnePiece(returned) } : result };
  }

  #context(call: Call, inputs: Inputs, warnings: Set<string>, checkpoint: Context["checkpoint"]): Context {
    return {
      config: this.config,
      pdf: (input) => inputs.pdf(input),
      file: (source) => inputs.file(source),
      pdfsIn: (source) => inputs.pdfsIn(source),
      release: (source) => inputs.release(source),
      stored: (id) => this.#store.get(id),
      draft: (id) => inputs.draft(id),
      warn: (message) => void warnings.add(message),
      checkpoint,
      progress: (done, total) => call.progress?.(done, total),
      signal: call.signal ?? NEVER_ABORTED,
      returnsPdf: call.returnsPdf ?? false,
      isolated: true,
      status: () => ({
        tools: this.registry.statuses(),
        documents: this.#store.size,
        warnings: this.registry.warnings,
        roots: inputs.paths.roots ?? [],
        folders: inputs.paths.folders(),
      }),
    };
  }
}

function destinationLines(destination?: Destination, folder?: OutputFolder, several?: Destination[]): string[] {
  if (folder) return [`Folder: ${folder.path} (${folder.exists ? "may overwrite files in it" : "a new folder"})`];
  if (!destination) return [];
  if (several) {
    const existing = several.filter(({ overwrites }) => overwrites).map(({ path }) => path);
    const more = existing.length > OVERWRITES_NAMED ? ` and ${existing.length - OVERWRITES_NAMED} more` : "";
    const fate = existing.length > 0
      ? `overwrites ${existing.slice(0, OVERWRITES_NAMED).join(", ")}${more}`
      : "all new";
    return [`Files: ${several.length}, as ${destination.path} (${fate})`];
  }
  return [`File: ${destination.path} (${destination.overwrites ? "overwrites the existing file" : "a new file"})`];
}

export function notForKey(tool: string): Failure {
  return new Failure(`this API key may not use ${tool}`, "the operator can make a key that does", "denied");
}

export function strictRefusal(warnings: Iterable<string>): Failure {
  return new Failure(
    ["nothing was done, since the server runs with --strict and there were warnings:", ...warnings].join("\n- "),
    "remove their cause and call again",
    "warned",
  );
}

function asFailure(error: unknown, call: Call): Failure {
  if (error instanceof Failure) return error;
  if (call.signal?.aborted) return new Failure("the call was cancelled", undefined, "cancelled");
  return unexpected(quote(call.name), error);
}

export function unexpected(what: string, error: unknown): Failure {
  return new Failure(`${what} failed unexpectedly: ${messageOf(error)}`, "please report this as a bug", "internal");
}
