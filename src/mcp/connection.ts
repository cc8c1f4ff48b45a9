import type { RequestId } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { Executor } from "../executor/executor.ts";
import { serverPaths } from "../executor/path_policy.ts";
import type { Registry } from "../executor/registry.ts";
import type { Tool } from "../executor/tool.ts";
import type { Config } from "../host/config.ts";
import type { NarrowReading } from "../host/confine.ts";
import { sizeOf } from "./results.ts";
import { Roots } from "./roots.ts";
import { createServer, type LocalHost } from "./server.ts";
import { Tokens } from "./tokens.ts";
import { LineTransport } from "./transport.ts";

/** The server for one host that shares its disk, and speaks in lines. */
export class Connection {
  readonly registry: Registry;
  readonly #executor: Executor;
  readonly #host: Omit<LocalHost, "transport">;

  constructor(tools: readonly Tool[], config: Config, { narrow, strict }: { narrow: NarrowReading; strict: boolean }) {
    const pathsFor = serverPaths(config);
    this.#host = { roots: new Roots(config.host_roots, narrow), pathsFor };
    this.#executor = new Executor(tools, config, { paths: pathsFor({ roots: [] }), audit: true, strict, sizeOf });
    this.registry = this.#executor.registry;
  }

  /** The requests in `answered` are heard, for the state that they set, but not answered again. */
  serve(
    input: AsyncIterable<Uint8Array>,
    output: (line: string) => Promise<void>,
    answered: RequestId[] = [],
  ): Promise<void> {
    const transport = new LineTransport(output, answered);
    const local = { ...this.#host, transport };
    serveStdio(() => createServer({ executor: this.#executor, tokens: new Tokens(), local }), { transport });
    return transport.serve(input);
  }
}
