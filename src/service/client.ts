import { Failure } from "../base/failure.ts";
import { audit } from "../executor/audit.ts";
import type { Progress } from "../executor/checkpoints.ts";
import type { Result } from "../executor/commit.ts";
import {
  type ApprovalRequest,
  type Call,
  type Caller,
  notForKey,
  type Origin,
  type Reply,
} from "../executor/executor.ts";
import { TOKEN_ARGUMENT } from "../executor/listing.ts";
import type { Registry } from "../executor/registry.ts";
import type { Tool } from "../executor/tool.ts";
import type { Config } from "../host/config.ts";
import { TOKEN_SECONDS, type Tokens } from "../mcp/tokens.ts";
import type { Jobs } from "./jobs.ts";
import type { Pool } from "./pool.ts";
import type { Work } from "./task.ts";
import type { Ending, Follower } from "./thread.ts";

/** A job has this many times as long as a request. */
const JOB_TIME_FACTOR = 10;

/** All that the server holds for one key. */
export interface Holdings {
  /** One worker, whose executor has the key's documents. */
  lane: Pool;
  tokens: Tokens;
  jobs: Jobs;
}

export interface Watch {
  signal?: AbortSignal;
  progress?: Progress;
  onStart?(): void;
  isJob?: boolean;
}

/** The call did not run. It will if it is made again with the token. */
export class Unconfirmed extends Failure {
  constructor(tool: string, readonly details: string[], readonly token: string) {
    super(
      `${tool} needs approval`,
      `show the details to the person; if they agree, repeat the request within ${TOKEN_SECONDS} seconds with ` +
        `${TOKEN_ARGUMENT}: ${token}`,
      "unconfirmed",
    );
  }
}

/** The server as one request of one key sees it. */
export class Client implements Caller {
  constructor(
    readonly origin: Origin,
    /** Lists only what the key may use. */
    readonly registry: Registry,
    readonly holdings: Holdings,
    readonly config: Config,
    private readonly shared: { pool: Pool; timeout: number },
  ) {}

  /** Throws unless the tool exists, is enabled and is for this key. A refusal is audited, as the executor's is. */
  require(name: string): Tool {
    try {
      const { tool } = this.registry.find(name);
      if (this.origin.tools?.includes(tool.name) === false) throw notForKey(tool.name);
      return tool;
    } catch (error) {
      const { key, request } = this.origin;
      audit({ key, request, tool: name.slice(0, 80), risk: "unknown", outcome: "refused" }, undefined, {});
      throw error;
    }
  }

  /** For MCP, which has its own ways to ask for approval. */
  async execute({ name, args, approve, signal, progress }: Call): Promise<Reply> {
    let request: ApprovalRequest | undefined;
    try {
      const result = await this.#submit(
        { name, args: args as Work["args"], isForMcp: true },
        { signal, progress },
        (question) => approve!(request = { ...question, tool: this.require(name) }),
      );
      return result ? { kind: "result", result } : { kind: "pending", request: request! };
    } catch (error) {
      if (error instanceof Failure) return { kind: "failure", failure: error };
      throw error;
    }
  }

  /** For REST and gRPC. A full queue throws at once; every other failure is the promise's. */
  run(work: Work, watch: Watch): Promise<Result> {
    const { [TOKEN_ARGUMENT]: token, ...args } = work.args;
    const { tokens } = this.holdings;
    let challenge: Unconfirmed | undefined;
    return this.#submit({ ...work, args }, watch, ({ details, fingerprint }) => {
      if (this.config.approval === "elicit") {
        throw new Failure(
          `${work.name} needs the person's approval, and only an MCP host can ask for it`,
          "use /mcp, or have the operator set approval: token",
          "denied",
        );
      }
      if (tokens.spend(token, fingerprint)) return true;
      challenge = new Unconfirmed(work.name, details, tokens.issue(fingerprint));
      return false;
    }).then((result) => result ?? Promise.reject(challenge));
  }

  #submit(
    work: Work,
    { signal, progress, onStart, isJob = false }: Watch,
    approve: Follower["approve"],
  ): Promise<Ending> {
    const stop = new AbortController();
    const cancel = (): void => stop.abort(new Failure("the call was cancelled", undefined, "cancelled"));
    if (signal?.aborted) cancel();
    const pool = this.#usesStore(work) ? this.holdings.lane : this.shared.pool;
    const ending = pool.run(
      { ...work, origin: this.origin },
      { signal: stop.signal, progress, onStart, approve },
      isJob,
    );

    const seconds = this.shared.timeout * (isJob ? JOB_TIME_FACTOR : 1);
    const hint = isJob ? "send less at once" : "send less at once, or make it a job";
    const late = (): void => stop.abort(new Failure(`the work was not done within ${seconds} s`, hint, "timeout"));
    const timer = setTimeout(late, seconds * 1000);
    signal?.addEventListener("abort", cancel);
    return ending.finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    });
  }

  /** Whether the work names a stored document or may leave one. All other work can go to any worker. */
  #usesStore({ name, isRecipe, args, returnsPdf }: Work): boolean {
    if (isRecipe) return false;
    const tool = this.registry.enabled.find((entry) => entry.tool.name === name.replace(".", "_"))?.tool;
    // The worker refuses the call, and audits that.
    if (!tool) return false;
    if (tool.name === "diagnostic_doctor" || /doc_[0-9a-f]{24}/.test(JSON.stringify(args))) return true;
    return tool.makesDraft?.(args) || (!returnsPdf && "file_path" in tool.input());
  }
}
