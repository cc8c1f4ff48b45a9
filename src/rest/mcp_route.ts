import { createMcpHandler } from "@modelcontextprotocol/server";
import type { Hono } from "hono";
import { Failure, quote } from "../base/failure.ts";
import { createServer } from "../mcp/server.ts";
import { admit, bodyOf, type Env } from "./exchange.ts";

/** Streamable HTTP with no MCP session: a client's documents and tokens go with its key. */
export function addMcpRoute(app: Hono<Env>, origins: string[]): void {
  app.all("/mcp", async (c) => {
    const origin = c.req.header("origin");
    // The specification asks for this, against DNS rebinding.
    if (origin && !origins.includes(origin)) {
      throw new Failure(`the origin ${quote(origin)} is not allowed`, "the operator can name it with --cors", "denied");
    }
    const client = admit(c), { url, method, headers, signal } = c.req.raw;
    const body = method === "POST" ? await bodyOf(c) : undefined;
    const handler = createMcpHandler(() => createServer({ executor: client, tokens: client.holdings.tokens }), {
      maxRequestBodySize: c.env.service.options.maxBodyBytes,
      // No list ever changes, and an open stream would keep the server from stopping.
      maxSubscriptions: 0,
    });
    return handler.fetch(new Request(url, { method, headers, signal, body }));
  });
}
