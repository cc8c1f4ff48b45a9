import type { Hono } from "hono";
import { Failure } from "../base/failure.ts";
import { VERSION } from "../base/version.ts";
import { countsOf } from "../executor/listing.ts";
import { RECIPE_INPUTS, RECIPE_TOOLS } from "../service/recipe_inputs.ts";
import { fieldsOf } from "../service/results.ts";
import { RECIPES } from "../service/task.ts";
import { admit, type Env, type Exchange, givenTo } from "./exchange.ts";
import { responseOf, wantsJson } from "./responses.ts";
import { BASE, isSessionRoute, TOOL_ROUTES, type ToolRoute } from "./routes.ts";

export function addToolRoutes(app: Hono<Env>): void {
  app.get(`${BASE}/capabilities`, (c) => {
    const { enabled } = admit(c).registry;
    const tools = enabled.map(({ tool: { name, tier, description }, risk }) => ({ name, tier, risk, description }));
    return c.json({ version: VERSION, ...countsOf(enabled), tools });
  });

  app.post(`${BASE}/tools/:name`, (c) => callTool(c, c.req.param("name")));
  for (const route of TOOL_ROUTES) app[route.method](`${BASE}/${route.path}`, (c) => callTool(c, route.tool, route));

  for (const name of RECIPES) {
    app.post(`${BASE}/${name}`, async (c) => {
      const client = admit(c, RECIPE_TOOLS[name]);
      const work = { name, isRecipe: true, ...await givenTo(c, RECIPE_INPUTS[name].shape) };
      return responseOf(await client.run(work, { signal: c.req.raw.signal }), wantsJson(c.req.raw));
    });
  }
}

async function callTool(c: Exchange, name: string, route?: ToolRoute): Promise<Response> {
  const client = admit(c, name), id = c.req.param("id");
  const { args, uploads } = await givenTo(c, client.require(name).input());
  if (id && (args.document_id ?? id) !== id) throw new Failure("document_id is not this session's", "leave it out");
  const asJson = wantsJson(c.req.raw);
  const work = {
    name,
    args: { ...route?.defaults, ...args, ...id && { document_id: id } },
    uploads,
    // Asked for JSON, a tool answers as it does over MCP, and so stores its PDF. The named routes never store one.
    returnsPdf: !asJson || route !== undefined,
  };
  const result = await client.run(work, { signal: c.req.raw.signal });
  if (!route || !isSessionRoute(route) || result.pdf) return responseOf(result, asJson);

  const session_id = id ?? result.data!.document_id;
  if (!id) c.header("Location", `${BASE}/sessions/${session_id}`);
  return c.json({ id: session_id, session_id, ...fieldsOf(result) }, id ? 200 : 201);
}
