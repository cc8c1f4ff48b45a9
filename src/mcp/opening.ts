// A host starts every server that it knows, lists their tools, and may never call one. So the first requests are
// answered from a recording of the real server, and the SDK, which takes several times as long to load, comes later.
import type { RequestId } from "@modelcontextprotocol/server";
import { isRecord } from "../base/parse_data.ts";
import { pause } from "../host/clock.ts";

/** After this much silence the server is loaded: it may have to ask for roots, and a call should not wait for it. */
const SILENCE_SECONDS = 0.1;
const LINE_FEED = 0x0a;

export const ENVELOPE_KEYS = {
  revision: "io.modelcontextprotocol/protocolVersion",
  capabilities: "io.modelcontextprotocol/clientCapabilities",
  client: "io.modelcontextprotocol/clientInfo",
};

/** Made by scripts/prepare.ts. */
export interface Recording {
  toolCount: number;
  /** By `keyOf`, a place in `results`. */
  places: Record<string, number>;
  /** As JSON. */
  results: string[];
}

/** Up to 2025-11-25 the revision is agreed by `initialize`; later ones name it in each request's envelope. */
export function keyOf(method: string, revision: string, namedIn: "handshake" | "envelope"): string {
  return `${method} ${revision} ${namedIn}`;
}

/** What the server proper has to go on with. */
export interface Rest {
  /** All of it, from the start. */
  input: AsyncIterable<Uint8Array>;
  answered: RequestId[];
}

/** Answers until a message comes that is not plainly a recorded one. Undefined if the input ends before that. */
export async function answerOpening(
  recording: Recording,
  input: AsyncIterableIterator<Uint8Array>,
  output: (line: string) => Promise<void>,
): Promise<Rest | undefined> {
  const opening = new Opening(recording, output);
  const read: Uint8Array[] = [];
  let next = input.next();
  for (let step; (step = await Promise.race([next, pause(SILENCE_SECONDS)]));) {
    if (step.done) return undefined;
    read.push(step.value);
    const isSettled = await opening.hear(step.value);
    next = input.next();
    if (!isSettled) break;
  }
  async function* again(): AsyncGenerator<Uint8Array> {
    yield* read;
    const { done, value } = await next;
    if (done) return;
    yield value;
    yield* input;
  }
  return { input: again(), answered: opening.answered };
}

class Opening {
  readonly answered: RequestId[] = [];
  #agreed: string | undefined;

  constructor(private readonly recording: Recording, private readonly output: (line: string) => Promise<void>) {}

  /** Whether every message in the chunk has been dealt with. */
  async hear(chunk: Uint8Array): Promise<boolean> {
    if (chunk.at(-1) !== LINE_FEED) return false;
    for (const message of messagesIn(chunk)) {
      if (!isRecord(message) || message.jsonrpc !== "2.0") return false;
      const { jsonrpc: _, id, method, params = {}, ...others } = message;
      if (!isRecord(params) || Object.keys(others).length > 0) return false;
      if (method === "notifications/initialized" && id === undefined && this.#agreed) continue;
      const place = this.recording.places[this.#keyFor(method, params) ?? ""];
      if (place === undefined || !(typeof id === "string" || Number.isSafeInteger(id))) return false;
      if (method === "initialize") this.#agreed = params.protocolVersion as string;
      this.answered.push(id as RequestId);
      await this.output(`{"result":${this.recording.results[place]},"jsonrpc":"2.0","id":${JSON.stringify(id)}}\n`);
    }
    return true;
  }

  #keyFor(method: unknown, { _meta: meta = {}, ...params }: Record<string, unknown>): string | undefined {
    if (typeof method !== "string" || !isRecord(meta)) return undefined;
    const named = meta[ENVELOPE_KEYS.revision];
    if (method === "initialize") {
      const { protocolVersion: revision, capabilities, clientInfo } = params;
      const isPlain = this.answered.length === 0 && named === undefined && isClient(capabilities, clientInfo);
      return isPlain && typeof revision === "string" ? keyOf(method, revision, "handshake") : undefined;
    }
    if (Object.keys(params).length > 0) return undefined;
    if (this.#agreed) return named === undefined ? keyOf(method, this.#agreed, "handshake") : undefined;
    const isPlain = isClient(meta[ENVELOPE_KEYS.capabilities], meta[ENVELOPE_KEYS.client] ?? { name: "", version: "" });
    return isPlain && typeof named === "string" ? keyOf(method, named, "envelope") : undefined;
  }
}

/** Bad text or bad JSON gives one message that is nothing, which the server proper will refuse. */
function messagesIn(chunk: Uint8Array): unknown[] {
  try {
    const lines = new TextDecoder("utf-8", { fatal: true }).decode(chunk).split("\n");
    return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
  } catch {
    return [undefined];
  }
}

function isClient(capabilities: unknown, info: unknown): boolean {
  return isRecord(capabilities) && Object.values(capabilities).every(isRecord) &&
    isRecord(info) && typeof info.name === "string" && typeof info.version === "string";
}
