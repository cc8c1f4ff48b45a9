import { Hono } from "hono";
import { cors } from "hono/cors";
import { requestId } from "hono/request-id";
import { routePath } from "hono/route";
import { Failure, quote } from "../base/failure.ts";
import { unexpected } from "../executor/executor.ts";
import { elapsedSeconds } from "../host/clock.ts";
import { type Endpoint, type Listener, listenHttp } from "../host/listen.ts";
import type { Service } from "../service/service.ts";
import { tooLarge } from "./body.ts";
import { admit, type Env } from "./exchange.ts";
import { addJobRoutes } from "./job_routes.ts";
import { addMcpRoute } from "./mcp_route.ts";
import { openApiOf } from "./openapi.ts";
import { problemResponse, RESULT_HEADER } from "./responses.ts";
import { BASE } from "./routes.ts";
import { addToolRoutes } from "./tool_routes.ts";

/** The checks run in this order: request id, size, CORS, key; then, in a route, capability, rate, idempotency, time. */
export function serveRest(service: Service, endpoint: Endpoint, origins: string[]): Listener {
  const app = new Hono<Env>();
  app.use(requestId(), async (c, next) => {
    const start = elapsedSeconds();
    await next();
    c.header("X-Request-Id", c.get("requestId"));
    const route = routePath(c, -1);
    service.metrics.observe("http", route.includes("*") ? "unknown" : route, c.res.status, elapsedSeconds() - start);
  }, (c, next) => {
    if (Number(c.req.header("content-length")) > service.options.maxBodyBytes) throw tooLarge(service.options);
    return next();
  });
  if (origins.length > 0) {
    app.use(cors({ origin: origins, exposeHeaders: [RESULT_HEADER, "Location", "Retry-After", "X-Request-Id"] }));
  }

  app.get("/healthz", (c) => c.json({ status: "ok" }));
  app.get("/readyz", (c) => service.isReady ? c.json({ status: "ready" }) : c.json({ status: "not_ready" }, 503));

  app.use((c, next) => {
    c.set("client", service.authenticate(c.req.header("authorization"), c.env.peer, c.get("requestId")));
    return next();
  });
  app.get("/metrics", (c) => c.body(service.metricsText(), 200, { "Content-Type": "text/plain; version=0.0.4" }));
  app.get(`${BASE}/openapi.json`, (c) => c.json(openApiOf(admit(c).registry.enabled)));
  addToolRoutes(app);
  addJobRoutes(app);
  addMcpRoute(app, origins);

  app.notFound((c) => {
    const failure = new Failure(
      `there is no ${c.req.method} ${quote(c.req.path)}`,
      `see ${BASE}/openapi.json`,
      "not_found",
    );
    return problemResponse(failure, c.get("requestId"));
  });
  app.onError((error, c) =>
    problemResponse(error instanceof Failure ? error : unexpected("the request", error), c.get("requestId"))
  );
  return listenHttp(endpoint, (request, peer) => app.fetch(request, { service, peer }));
}
