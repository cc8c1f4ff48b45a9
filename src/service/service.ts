import { Failure, messageOf } from "../base/failure.ts";
import { audit } from "../executor/audit.ts";
import { createRegistry, type Registry } from "../executor/registry.ts";
import type { Tool } from "../executor/tool.ts";
import { elapsedSeconds, sleep } from "../host/clock.ts";
import { residentBytes } from "../host/process.ts";
import { Tokens } from "../mcp/tokens.ts";
import type { ApiKey, Keyring } from "./api_keys.ts";
import { Client, type Holdings } from "./client.ts";
import { Jobs } from "./jobs.ts";
import { Metrics } from "./metrics.ts";
import { Pool, type PoolOptions } from "./pool.ts";
import { BusyFailure, Rate } from "./rate.ts";
import type { Setup, Task } from "./task.ts";

const BAD_KEYS_PER_MINUTE = 60;
const SWEEP_SECONDS = 30;
/** A key's own worker holds its documents, and so is given far longer to stop than one that holds nothing. */
const GRACE_SECONDS = { shared: 0.5, own: 30 };

export interface ServiceOptions extends Omit<Setup, "keepsDocuments"> {
  keyring: Keyring;
  workers: number;
  queue: number;
  heapMegabytes: number;
  /** Seconds for one request, its time in the queue included. */
  timeout: number;
  /** Requests a minute for each key. */
  rate: number;
  maxBodyBytes: number;
}

/** What REST, gRPC and MCP over HTTP share: the keys, the workers, and what is held for each key. */
export class Service {
  readonly metrics = new Metrics();
  readonly registry: Registry;
  readonly #pool: Pool;
  readonly #holdings = new Map<string, Holdings & { lastUsed: number }>();
  readonly #rates: { keys: Rate; badKeys: Rate };
  #workersLost = 0;
  #state: "starting" | "serving" | "stopping" = "starting";

  constructor(tools: readonly Tool[], readonly options: ServiceOptions) {
    this.registry = createRegistry(tools, options.config);
    this.#pool = new Pool(this.#poolOptions(false));
    this.#rates = { keys: new Rate(options.rate), badKeys: new Rate(BAD_KEYS_PER_MINUTE) };
  }

  get isReady(): boolean {
    return this.#state === "serving" && this.options.keyring.isReadable;
  }

  async start(): Promise<void> {
    await this.#pool.startAll();
    this.#state = "serving";
    setInterval(() => this.#sweep(), SWEEP_SECONDS * 1000);
  }

  /** Takes no new work from now on, and resolves when the work that it has is done. */
  async drain(): Promise<void> {
    this.#state = "stopping";
    while (this.#total("running") + this.#total("waiting") > 0) await sleep(0.02);
  }

  /** `peer` is the address that the request came from. */
  authenticate(authorization: string | undefined, peer: string, request: string): Client {
    const key = this.options.keyring.find(/^bearer +(\S+)$/i.exec(authorization ?? "")?.[1] ?? "");
    if (key) return this.#clientOf(key, request);
    // Only bad keys are counted by address, since behind a proxy all clients have the same one.
    const wait = this.#rates.badKeys.count(peer);
    if (wait) throw new BusyFailure("too many requests without a valid key came from this address", wait, "locked_out");
    throw new Failure(
      authorization ? "the API key is unknown or revoked" : "the request has no API key",
      "send Authorization: Bearer npk_live_...",
      "unauthorized",
    );
  }

  /** Counts a request against its key's rate. One that brings no new work is still served while the server stops. */
  admit({ origin }: Client, bringsWork: boolean): void {
    if (this.#state !== "serving" && bringsWork) {
      throw new Failure(`the server is ${this.#state}`, undefined, "unavailable");
    }
    const wait = this.#rates.keys.count(origin.key);
    if (wait) throw new BusyFailure(`this key has made its ${this.options.rate} requests of this minute`, wait);
  }

  metricsText(): string {
    const gauge = (name: string, help: string, value: number) => ({ name, type: "gauge", help, value } as const);
    return this.metrics.text([
      gauge("nextpdf_workers", "Workers that all keys share.", this.options.workers),
      gauge("nextpdf_tasks_running", "Requests and jobs that a worker has.", this.#total("running")),
      gauge("nextpdf_tasks_waiting", "Requests and jobs in a queue.", this.#total("waiting")),
      {
        name: "nextpdf_workers_lost_total",
        type: "counter",
        help: "Workers that crashed or were given up.",
        value: this.#workersLost,
      },
      gauge("process_resident_memory_bytes", "Resident memory size in bytes.", residentBytes()),
    ]);
  }

  #clientOf(key: ApiKey, request: string): Client {
    const { config, timeout } = this.options;
    const holdings = this.#holdings.get(key.id) ?? {
      lane: new Pool(this.#poolOptions(true)),
      tokens: new Tokens(),
      jobs: new Jobs(config.max_documents, config.document_ttl),
    };
    this.#holdings.set(key.id, Object.assign(holdings, { lastUsed: elapsedSeconds() }));
    const tools = key.tools && this.#toolsOf(key.tools);
    const enabled = this.registry.enabled.filter(({ tool }) => tools?.includes(tool.name) ?? true);
    const shared = { pool: this.#pool, timeout };
    return new Client({ key: key.id, request, tools }, { ...this.registry, enabled }, holdings, config, shared);
  }

  #toolsOf(names: string[]): string[] {
    try {
      return this.registry.select(names, "this key's tools").map(({ tool }) => tool.name);
    } catch (error) {
      throw new Failure(messageOf(error), "the operator must mend the keys file", "denied");
    }
  }

  #poolOptions(keepsDocuments: boolean): PoolOptions {
    const { config, strict, readDirs, writeDir, workers, queue, heapMegabytes } = this.options;
    return {
      setup: { config, strict, readDirs, writeDir, keepsDocuments },
      size: keepsDocuments ? 1 : workers,
      graceSeconds: GRACE_SECONDS[keepsDocuments ? "own" : "shared"],
      queue,
      heapMegabytes,
      onLost: (task) => this.#noteLoss(task),
    };
  }

  #noteLoss(task: Task | undefined): void {
    this.#workersLost++;
    if (!task) return;
    const { origin: { key, request }, name, args } = task;
    const entry = this.registry.enabled.find(({ tool }) => tool.name === name);
    audit(
      { key, request, tool: name.slice(0, 80), risk: entry?.risk ?? "unknown", outcome: "failed" },
      entry?.tool,
      args,
    );
  }

  #total(state: "running" | "waiting"): number {
    return this.#holdings.values().reduce((sum, { lane }) => sum + lane[state], this.#pool[state]);
  }

  /** A key that has been silent for `document_ttl` has no document left, and so needs no worker. */
  #sweep(): void {
    for (const holdings of this.#holdings.values()) {
      holdings.jobs.dropExpired();
      if (holdings.lane.running > 0) holdings.lastUsed = elapsedSeconds() + SWEEP_SECONDS;
      else if (elapsedSeconds() - holdings.lastUsed > this.options.config.document_ttl) holdings.lane.endIdle();
    }
  }
}
