// Work that is slow, too large or too much costs only itself.
import assert from "node:assert/strict";
import { jsonOf, pdfOf, problemOf, startServer, until } from "../support/network_server.ts";

const PAGE = { markdown: "A page" };
/** Minutes of work with no pause in it. */
const ENDLESS = {
  markdown: `${"{% for n in list %}".repeat(5)}${"{% endfor %}".repeat(5)}x`,
  data: { list: Array(100).fill(0) },
};
const LONG = { markdown: "{% for n in (1..1500) %}Page {{ n }}\n\n\\newpage\n\n{% endfor %}", data: {} };

const metric = async (server, name) =>
  Number(new RegExp(`^nextpdf_${name} (\\d+)`, "m").exec(await (await server.get("/metrics")).text())[1]);

Deno.test("beside a long job small requests are answered; a full queue says when to come back; a job can be cancelled", async () => {
  await using server = await startServer({ args: ["--queue", "1"] });
  const { get, post, send } = server;
  const running = await jsonOf(post("jobs", ENDLESS), 202), waiting = await jsonOf(post("jobs", PAGE), 202);
  assert.deepEqual([running.status, waiting.status], ["running", "pending"]);
  assert.equal(
    (await problemOf(post("jobs", PAGE), 429, "client-rate-exceeded", /queue/)).headers.get("retry-after"),
    "1",
  );

  await jsonOf(get("/healthz"));
  await pdfOf(post("render", PAGE));
  const unfinished = await get(`jobs/${running.id}/result`);
  assert.deepEqual([unfinished.headers.get("retry-after"), (await jsonOf(unfinished, 202)).status], ["1", "running"]);

  assert.equal((await jsonOf(send("DELETE", `jobs/${running.id}`))).status, "cancelled");
  await until(async () => (await jsonOf(get(`jobs/${waiting.id}`))).status === "completed");
  assert.equal(await metric(server, "workers_lost_total"), 1);
});

Deno.test("a request past its time gets 504", async () => {
  await using server = await startServer({ args: ["--timeout", "0.3", "--workers", "1"] });
  await problemOf(server.post("render", ENDLESS), 504, "timeout", /within 0.3 s/);
});

Deno.test("a request that runs out of memory costs no other document, and a client that leaves frees its worker", async () => {
  await using server = await startServer({ args: ["--memory", "64", "--workers", "1"] });
  const { post } = server, { session_id } = await jsonOf(post("sessions"), 201);
  await problemOf(post("render", { html: "<p>a</p>".repeat(1_000_000) }), 500, "internal-error", /memory/);
  await pdfOf(post(`sessions/${session_id}/render`));
  await server.logged(/"tool":"render"[^\n]*"outcome":"failed"/);

  const leave = new AbortController(), left = post("render", ENDLESS, { signal: leave.signal }).catch(() => {});
  await until(() => metric(server, "tasks_running"));
  leave.abort();
  await left;
  await pdfOf(post("render", PAGE));
});

Deno.test({
  name: "SIGTERM finishes what is in flight, takes nothing new, and exits 0",
  ignore: Deno.build.os === "windows",
}, async () => {
  await using server = await startServer({ grpc: true });
  const inFlight = server.post("render", LONG);
  await until(() => metric(server, "tasks_running"));
  const stopped = server.stop();
  await server.logged(/stopping/);
  await jsonOf(server.get("/readyz"), 503);
  await problemOf(server.post("render", PAGE), 503, "unavailable");
  const response = await inFlight;
  assert.equal(JSON.parse(response.headers.get("nextpdf-result")).page_count >= 1500, true);
  assert.match(new TextDecoder().decode((await pdfOf(response)).subarray(-10)), /%%EOF/);
  assert.equal(await stopped, 0);
});
