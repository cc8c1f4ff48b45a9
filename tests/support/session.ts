// A raw JSON-RPC conversation with the built server.
import assert from "node:assert/strict";
import { join } from "node:path";
import { folderWith, PROGRAM } from "./program.ts";

export const INITIALIZE = {
  protocolVersion: "2025-06-18",
  capabilities: {},
  clientInfo: { name: "test", version: "1" },
};

export function tokenIn(result) {
  return result.content[0].text.match(/_confirmation_token: "(confirm_[0-9a-f]+)"/)?.[1];
}

export function dataUri(bytes, type = "application/pdf") {
  return `data:${type};base64,${(typeof bytes === "string" ? new TextEncoder().encode(bytes) : bytes).toBase64()}`;
}

/** Use as `await using server = await Session.start()`. Its temp_dir is `out` in its start folder. */
export class Session {
  /** Everything that the server has sent, in order. */
  messages = [];
  /** Complete once the session has been closed. */
  stderr = "";
  #waiting = new Map();
  #nextId = 1;
  #child;
  #input;
  #done;
  #closed;

  static async start(options = {}) {
    const session = new Session(options);
    session.initialized = await session.request("initialize", INITIALIZE);
    await session.send({ jsonrpc: "2.0", method: "notifications/initialized" });
    return session;
  }

  constructor({ cwd = folderWith(), env = {}, args = ["mcp"], program = PROGRAM } = {}) {
    this.cwd = cwd;
    this.tempDir = env.NEXTPDF_MCP_TEMP_DIR ?? join(cwd, "out");
    this.spawnedAt = performance.now();
    this.#child = new Deno.Command(program, {
      args,
      cwd,
      env: { NEXTPDF_MCP_TEMP_DIR: this.tempDir, ...env },
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    this.pid = this.#child.pid;
    this.#input = this.#child.stdin.getWriter();
    this.#done = this.#listen();
  }

  async #listen() {
    const stderr = new Response(this.#child.stderr).text();
    let rest = "";
    for await (const chunk of this.#child.stdout.pipeThrough(new TextDecoderStream())) {
      const lines = chunk.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop();
      for (const message of lines.map((line) => JSON.parse(line))) {
        assert.equal(message.jsonrpc, "2.0");
        this.messages.push(message);
        if (!message.method) this.#waiting.get(message.id)?.resolve(message);
      }
    }
    this.stderr = await stderr;
    for (const { reject } of this.#waiting.values()) reject(new Error(`the server ended: ${this.stderr}`));
  }

  send(...messages) {
    return this.#input.write(
      new TextEncoder().encode(messages.map((message) => `${JSON.stringify(message)}\n`).join("")),
    );
  }

  /** Resolves to the whole response. */
  request(method, params, id = this.#nextId++) {
    const response = Promise.withResolvers();
    this.#waiting.set(id, response);
    this.send({ jsonrpc: "2.0", id, method, params }).catch(() => {});
    return response.promise.finally(() => this.#waiting.delete(id));
  }

  /** Resolves to the tool's result, whatever it is. */
  async call(name, args = {}) {
    const { result, error } = await this.request("tools/call", { name, arguments: args });
    assert.equal(error, undefined);
    return result;
  }

  /** The structured data of a call that must succeed. */
  async ok(name, args = {}) {
    const result = await this.call(name, args);
    assert.equal(result.isError, false, result.content[0].text);
    assert.equal(result.content[0].text?.includes("CONFIRMATION REQUIRED") ?? false, false);
    return result.structuredContent;
  }

  /** The message of a call that must fail. */
  async error(name, args = {}) {
    const result = await this.call(name, args);
    assert.equal(result.isError, true, JSON.stringify(result).slice(0, 300));
    assert.doesNotMatch(result.content[0].text, /failed unexpectedly/);
    return result.content[0].text;
  }

  /** A gated call: takes the challenge, and calls again with its token. */
  async approved(name, args) {
    const challenge = await this.call(name, args);
    assert.ok(tokenIn(challenge), challenge.content[0].text);
    return this.ok(name, { ...args, _confirmation_token: tokenIn(challenge) });
  }

  /** The bytes of a stored document, which stays in the store. */
  async bytesOf(document_id) {
    return Uint8Array.fromBase64((await this.ok("output_pdf", { document_id, destroy: false })).base64);
  }

  /** Closes stdin and resolves to the exit code. */
  close() {
    return this.#closed ??= (async () => {
      await this.#input.close().catch(() => {});
      await this.#done;
      return (await this.#child.status).code;
    })();
  }

  /** The audit lines; closes the session. */
  async auditLog() {
    await this.close();
    return this.stderr.split("\n").filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
  }

  async [Symbol.asyncDispose]() {
    await this.close();
  }
}
