import { createHash } from "node:crypto";
import type { Hono } from "hono";
import * as z from "zod";
import { validate } from "../base/validate.ts";
import { type Idempotency, isFinished, type Job } from "../service/jobs.ts";
import { RECIPE_INPUTS, RECIPE_TOOLS } from "../service/recipe_inputs.ts";
import type { Work } from "../service/task.ts";
import { admit, type Env, type Exchange, givenTo } from "./exchange.ts";
import { problemOf, responseOf, wantsJson } from "./responses.ts";
import { BASE } from "./routes.ts";

/** The other form of a job is the body of `render`. */
export const TOOL_JOB = z.strictObject({ tool: z.string(), arguments: z.record(z.string(), z.unknown()).default({}) });

export function addJobRoutes(app: Hono<Env>): void {
  app.post(`${BASE}/jobs`, async (c) => {
    const named = c.req.query("tool"), client = admit(c, named);
    const { args, uploads } = await givenTo(c, named ? client.require(named).input() : RECIPE_INPUTS.render.shape);
    const { tool: _, ...rest } = args;
    const call = named
      ? { tool: named, arguments: rest }
      : "tool" in args
      ? validate(TOOL_JOB, args, { noun: "field" })
      : undefined;
    client.require(call?.tool ?? RECIPE_TOOLS.render);
    const work: Work = call
      ? { name: call.tool, args: call.arguments, uploads, returnsPdf: true }
      : { name: "render", isRecipe: true, args, uploads };
    const job = client.holdings.jobs.add(
      (watch) => client.run(work, { ...watch, isJob: true }),
      idempotencyOf(c.req.header("idempotency-key"), work),
    );
    c.header("Location", `${BASE}/jobs/${job.id}`);
    return describe(c, job, 202);
  });

  app.get(`${BASE}/jobs/:id`, (c) => describe(c, admit(c).holdings.jobs.get(c.req.param("id")), 200));
  app.delete(`${BASE}/jobs/:id`, async (c) => describe(c, await admit(c).holdings.jobs.remove(c.req.param("id")), 200));

  app.get(`${BASE}/jobs/:id/result`, (c) => {
    const { jobs } = admit(c).holdings, id = c.req.param("id");
    const result = jobs.fetch(id);
    return result ? responseOf(result, wantsJson(c.req.raw)) : describe(c, jobs.get(id), 202);
  });
}

/** Of the request as it was understood, since a multipart body has a new boundary each time. */
function idempotencyOf(key: string | undefined, { name, args, uploads = new Map() }: Work): Idempotency | undefined {
  if (!key) return undefined;
  const hash = createHash("sha256");
  hash.update(JSON.stringify([name, args, [...uploads].map(([file, bytes]) => [file, bytes.length])]));
  for (const bytes of uploads.values()) hash.update(bytes);
  return { key, fingerprint: hash.digest("hex") };
}

function describe(c: Exchange, job: Job, status: 200 | 202): Response {
  const { id, progress, failure } = job;
  if (!isFinished(job)) c.header("Retry-After", "1");
  return c.json({ id, job_id: id, status: job.status, progress, ...failure && { error: problemOf(failure) } }, status);
}
