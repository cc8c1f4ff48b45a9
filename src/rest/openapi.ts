// The OpenAPI 3.1 document, made from the schemas that the tools validate with and the results that they declare.
import * as z from "zod";
import type { JsonSchema } from "../base/coerce.ts";
import { FAILURE_CODES } from "../base/failure_codes.ts";
import { jsonSchemaOf } from "../base/validate.ts";
import { VERSION } from "../base/version.ts";
import { listingOf, resultSchemaOf } from "../executor/listing.ts";
import type { Entry } from "../executor/registry.ts";
import { JOB_STATUSES } from "../service/jobs.ts";
import { RECIPE_INPUTS } from "../service/recipe_inputs.ts";
import { TOOL_JOB } from "./job_routes.ts";
import { RESULT_HEADER } from "./responses.ts";
import { BASE, TOOL_ROUTES, type ToolRoute } from "./routes.ts";

const PROBLEM = z.object({
  type: z.enum([...new Set(Object.values(FAILURE_CODES).map(({ slug }) => `/problems/${slug}`))]),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  hint: z.string().optional(),
  request_id: z.string().optional(),
  details: z.array(z.string()).optional().describe("With 428: what is to be approved"),
  confirmation_token: z.string().optional().describe("With 428: to be sent as _confirmation_token"),
});
const JOB = z.object({
  id: z.string(),
  status: z.enum(JOB_STATUSES),
  progress: z.int().min(0).max(100),
  error: PROBLEM.optional(),
});
const RENDERED = z.object({ page_count: z.int(), file_size: z.int(), base64: z.string() });
const SPLIT = z.object({ page_count: z.int(), documents: z.array(z.object({ page: z.int(), base64: z.string() })) });

const BYTES = { schema: { type: "string", format: "binary" } };
const ID = [{ name: "id", in: "path", required: true, schema: { type: "string" } }];

function plain(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...rest } = jsonSchemaOf(schema);
  return rest;
}

const ref = (name: string): JsonSchema => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: JsonSchema): object => ({ "application/json": { schema } });
const answer = (description: string, content: object): object => ({ description, content });

function bodyOf(schema: JsonSchema, rawTypes: string[] = []): object {
  const raw = Object.fromEntries(rawTypes.map((type) => [type, BYTES]));
  return { content: { ...json(schema), "multipart/form-data": { schema }, ...raw } };
}

function withBytes(schema: JsonSchema, type: string): object {
  return {
    ...answer("The file, or with Accept: application/json the result", { [type]: BYTES, ...json(schema) }),
    headers: { [RESULT_HEADER]: { description: "With a file: the result, as JSON", schema: { type: "string" } } },
  };
}

function operation(operationId: string, summary: string, responses: object, more: object = {}): object {
  const problem = answer("What went wrong", { "application/problem+json": { schema: ref("Problem") } });
  return { operationId, summary, ...more, responses: { ...responses, default: problem } };
}

function toolOperation(entry: Entry, route?: ToolRoute): object {
  const { name, description, inputSchema } = listingOf(entry), inSession = route?.path.includes(":id");
  const { document_id: _, ...others } = inputSchema.properties ?? {};
  const input = inSession
    ? { ...inputSchema, properties: others, required: inputSchema.required?.filter((key) => key !== "document_id") }
    : ref(`${name}_arguments`);
  const result = ref(`${name}_result`),
    file = name === "render_page" ? "image/png" : "file_path" in others && "application/pdf";
  const id = route ? `${route.method}_${route.path.replace("s/:id", "").replace(/\W/g, "_")}` : name;
  const hasBody = !route || route.method === "post" || route.method === "put";
  return operation(id, description, {
    [route?.path === "sessions" ? 201 : 200]: file ? withBytes(result, file) : answer("The result", json(result)),
  }, {
    tags: [inSession || route?.path === "sessions" ? "sessions" : entry.tool.tier],
    ...inSession && { parameters: ID },
    ...hasBody && { requestBody: bodyOf(input, "source" in others ? ["application/octet-stream"] : []) },
  });
}

function fixedPaths(): Record<string, Record<string, object>> {
  const anything = { 200: answer("OK", json({ type: "object" })) }, job = answer("The job", json(ref("Job")));
  const ofJob = { parameters: ID, tags: ["jobs"] };
  const tool = { name: "tool", in: "query", description: "The body is then this tool's", schema: { type: "string" } };
  const idempotency = { name: "Idempotency-Key", in: "header", schema: { type: "string" } };
  return {
    "/healthz": { get: operation("health", "Whether the server is running", anything, { security: [] }) },
    "/readyz": { get: operation("readiness", "Whether it takes work; 503 if not", anything, { security: [] }) },
    "/metrics": { get: operation("metrics", "For Prometheus", { 200: answer("OK", { "text/plain": {} }) }) },
    [`${BASE}/capabilities`]: { get: operation("capabilities", "The tools that this key may use", anything) },
    [`${BASE}/render`]: {
      post: operation("render", "Make a PDF from operations, Markdown or HTML", {
        200: withBytes(plain(RENDERED), "application/pdf"),
      }, { requestBody: bodyOf(ref("Render"), ["text/markdown", "text/html"]) }),
    },
    [`${BASE}/split`]: {
      post: operation("split", "Make a PDF of each page", { 200: answer("The pages", json(plain(SPLIT))) }, {
        requestBody: bodyOf(plain(RECIPE_INPUTS.split), ["application/pdf"]),
      }),
    },
    [`${BASE}/jobs`]: {
      post: operation("start_job", "Render, or call a tool, in the background", { 202: job }, {
        tags: ["jobs"],
        parameters: [idempotency, tool],
        requestBody: bodyOf({ anyOf: [ref("Render"), plain(TOOL_JOB)] }),
      }),
    },
    [`${BASE}/jobs/{id}`]: {
      get: operation("get_job", "A job's status and progress", { 200: job }, ofJob),
      delete: operation("delete_job", "Cancel a job, or forget one that has finished", { 200: job }, ofJob),
    },
    [`${BASE}/jobs/{id}/result`]: {
      get: operation("get_job_result", "What the request itself would have answered; 202 while unfinished", {
        200: withBytes({ type: "object" }, "application/pdf"),
        202: job,
      }, ofJob),
    },
  };
}

export function openApiOf(entries: Entry[]): object {
  const paths = fixedPaths();
  const schemas: Record<string, JsonSchema> = {
    Problem: plain(PROBLEM),
    Job: plain(JOB),
    Render: plain(RECIPE_INPUTS.render),
  };
  for (const entry of entries) {
    const { name } = entry.tool;
    schemas[`${name}_arguments`] = listingOf(entry).inputSchema;
    schemas[`${name}_result`] = plain(resultSchemaOf(entry.tool));
    paths[`${BASE}/tools/${name}`] = { post: toolOperation(entry) };
    for (const route of TOOL_ROUTES.filter(({ tool }) => tool === name)) {
      (paths[`${BASE}/${route.path.replace(":id", "{id}")}`] ??= {})[route.method] = toolOperation(entry, route);
    }
  }
  return {
    openapi: "3.1.0",
    info: { title: "nextpdf", version: VERSION },
    security: [{ apiKey: [] }],
    paths,
    components: { schemas, securitySchemes: { apiKey: { type: "http", scheme: "bearer" } } },
  };
}
