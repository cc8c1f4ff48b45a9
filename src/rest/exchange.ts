import type { Context } from "hono";
import type * as z from "zod";
import type { Client } from "../service/client.ts";
import type { Service } from "../service/service.ts";
import { argumentsOf } from "./arguments.ts";
import { readBody } from "./body.ts";

/** What every handler is given. `client` is set once the key is known. */
export interface Env {
  Bindings: { service: Service; peer: string };
  Variables: { requestId: string; client: Client };
}

export type Exchange = Context<Env>;

/** The body is not read before the key has passed its checks. `tool` is the one that the route needs. */
export function admit(c: Exchange, tool?: string): Client {
  const client = c.get("client");
  if (tool) client.require(tool);
  c.env.service.admit(client, c.req.method === "POST" || c.req.method === "PUT");
  return client;
}

export function bodyOf(c: Exchange): Promise<Uint8Array<ArrayBuffer>> {
  return readBody(c.req.raw, c.env.service.options);
}

export async function givenTo(c: Exchange, shape: z.ZodRawShape): ReturnType<typeof argumentsOf> {
  return argumentsOf(c.req.raw, await bodyOf(c), shape);
}
