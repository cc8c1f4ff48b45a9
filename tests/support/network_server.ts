// nextpdf-net serve, on ports of 127.0.0.1 that the system picks.
import assert from "node:assert/strict";
import { join } from "node:path";
import { folderWith, NET_PROGRAM, succeed } from "./program.ts";

export async function makeKey(keys, ...args) {
  return (await succeed(["api-key", "--keys", keys, ...args])).stdout.trim();
}

export const idOf = (key) => key.split("_")[2];

/** Use as `await using server = await startServer()`. */
export async function startServer({ args = [], env = {}, cwd = folderWith(), grpc = false } = {}) {
  const keys = join(folderWith(), "keys.jsonl"), key = await makeKey(keys);
  const child = new Deno.Command(NET_PROGRAM, {
    args: ["serve", "--keys", keys, "--rest", "0", ...grpc ? ["--grpc", "0"] : [], ...args],
    cwd,
    env: { NO_COLOR: "1", NEXTPDF_WORKER_COUNT: "2", ...env },
    stdin: "null",
    stdout: "null",
    stderr: "piped",
  }).spawn();
  let log = "", hasEnded = false;
  const ended = (async () => {
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) log += text;
    const { code } = await child.status;
    hasEnded = true;
    return code;
  })();
  const logged = async (pattern) => {
    await until(() => pattern.test(log) || hasEnded);
    return pattern.exec(log) ?? assert.fail(`no ${pattern} in:\n${log}`);
  };
  const [, url] = await logged(/REST on (\S+)\n/);

  /** A path without a leading slash stands under /api/v1. A plain object is sent as JSON. */
  const send = (method, path, body = undefined, { as = key, headers = {}, ...more } = {}) => {
    const isJson = body?.constructor === Object;
    return fetch(`${url}${path.startsWith("/") ? "" : "/api/v1/"}${path}`, {
      method,
      body: isJson ? JSON.stringify(body) : body,
      headers: {
        ...as && { authorization: `Bearer ${as}` },
        ...isJson && { "content-type": "application/json" },
        ...headers,
      },
      ...more,
    });
  };
  return {
    url,
    grpc: grpc && (await logged(/gRPC on (\S+)\n/))[1],
    key,
    keys,
    pid: child.pid,
    logged,
    log: () => log,
    forgetLog: () => void (log = ""),
    audit: () => log.split("\n").filter((line) => line.startsWith('{"audit"')).map((line) => JSON.parse(line)),
    send,
    get: (path, options = {}) => send("GET", path, undefined, options),
    post: (path, body = undefined, options = {}) => send("POST", path, body, options),
    /** Gives the exit status. */
    stop() {
      if (!hasEnded) child.kill("SIGTERM");
      return ended;
    },
    async [Symbol.asyncDispose]() {
      if (!hasEnded) child.kill("SIGKILL");
      await ended;
      assert.doesNotMatch(log, /Uncaught|failed unexpectedly|deprecat|legacy/i);
    },
  };
}

export async function until(look) {
  for (const end = Date.now() + 120_000; Date.now() < end;) {
    const found = await look();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  assert.fail(`it never came true: ${look}`);
}

export async function jsonOf(pending, status = 200) {
  const response = await pending, text = await response.text();
  assert.equal(response.status, status, text);
  return JSON.parse(text);
}

export async function pdfOf(pending) {
  const response = await pending, bytes = await response.bytes();
  assert.equal(
    response.headers.get("content-type"),
    "application/pdf",
    new TextDecoder().decode(bytes.subarray(0, 500)),
  );
  return bytes;
}

/** Checks an RFC 7807 document, and gives it with the response's headers. */
export async function problemOf(pending, status, slug, detail = /./) {
  const response = await pending, problem = await jsonOf(response, status);
  assert.equal(response.headers.get("content-type"), "application/problem+json");
  assert.deepEqual([problem.type.split("/").at(-1), problem.status], [slug, status]);
  assert.equal(problem.request_id, response.headers.get("x-request-id"));
  assert.match(problem.detail, detail);
  return { ...problem, headers: response.headers };
}

/** Parts are `[name, text]` or `[name, content, file name]`. */
export function formOf(...parts) {
  const form = new FormData();
  for (const [name, content, file] of parts) form.append(name, file ? new File([content], file) : content);
  return form;
}

/** What a tool's result would be over MCP, from the answer of another protocol. */
export function asMcpResult({ fields, challenge }) {
  if (challenge) return { challenge };
  const isText = Object.keys(fields).join() === "text";
  return {
    content: [{ type: "text", text: isText ? fields.text : JSON.stringify(fields) }],
    structuredContent: isText ? undefined : fields,
  };
}
