import { setImmediate } from "node:timers";
import {
  isJSONRPCErrorResponse,
  isJSONRPCNotification,
  isJSONRPCRequest,
  isJSONRPCResultResponse,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type RequestId,
  type Transport,
} from "@modelcontextprotocol/server";
import { LIMITS, mebibytes } from "../base/limits.ts";
import { isRecord } from "../base/parse_data.ts";
import { elapsedSeconds, nextTurn } from "../host/clock.ts";
import { AnswerQueue } from "./answer_queue.ts";
import { lines, TOO_LONG } from "./lines.ts";
import { ENVELOPE_KEYS } from "./opening.ts";

const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;
const INTERNAL_ERROR = -32603;
/** A call that ends this soon after the input was last read is not worth a timer, which would double its time. */
const FRESH_SECONDS = 0.02;
/** On a busy machine input that is waiting takes a while to arrive. This share of the time unheard is spent listening. */
const LISTENING_SHARE = 0.02;
/** How long the rest of a line that has begun is waited for. */
const REST_OF_LINE_SECONDS = 0.5;
const LINE_FEED = 0x0a;
/** The one revision that has JSON-RPC batches. */
const BATCHING_REVISION = "2025-03-26";
export const NEWEST_REVISION = "2026-07-28";
const DISCOVERY_ENVELOPE = { [ENVELOPE_KEYS.revision]: NEWEST_REVISION, [ENVELOPE_KEYS.capabilities]: {} };

/** JSON-RPC, one message a line. Unlike the SDK's transport it answers bad lines, and finishes its work at the end. */
export class LineTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;
  #answers = new AnswerQueue((answer) => this.#writeOnce(answer));
  #written: Promise<void> = Promise.resolve();
  /** Our own requests, which the client has yet to answer. */
  #asked = new Set<RequestId>();
  #inputEnded = false;
  #takesBatches = false;
  #chunksRead = 0;
  #lastRead = 0;
  #listenUntil = 0;
  #decoder = new TextDecoder("utf-8", { fatal: true });

  /** `answered` are requests at the start of the input that have had their answers. */
  constructor(private readonly output: (line: string) => Promise<void>, private readonly answered: RequestId[] = []) {}

  async start(): Promise<void> {}

  close(): Promise<void> {
    return this.#written;
  }

  send(message: JSONRPCMessage): Promise<void> {
    if (!("method" in message)) this.#answers.answer(message.id, message);
    else {
      this.#write(message);
      if ("id" in message) this.#asked.add(message.id);
      if (this.#inputEnded) this.#abandonQuestions();
    }
    return Promise.resolve();
  }

  /** Resolves when the input has ended and everything read has been answered. */
  async serve(input: AsyncIterable<Uint8Array>): Promise<void> {
    for await (const line of lines(this.#counted(input), LIMITS.protocolLineBytes)) {
      if (line !== TOO_LONG) this.#receive(line);
      else this.#reject(null, INVALID_REQUEST, `a line is past the limit of ${mebibytes(LIMITS.protocolLineBytes)}`);
    }
    this.#inputEnded = true;
    this.#abandonQuestions();
    await this.#answers.drained();
    await this.#written;
  }

  /** Resolves once all that the client has sent is read: a cancellation may lie behind other messages. */
  async catchUp(): Promise<void> {
    const unheard = elapsedSeconds() - this.#lastRead, isFresh = unheard < FRESH_SECONDS;
    const leastEnd = elapsedSeconds() + LISTENING_SHARE * Math.min(unheard, 5);
    const mayHearMore = (): boolean =>
      !isFresh && !this.#inputEnded && elapsedSeconds() < Math.max(leastEnd, this.#listenUntil);
    for (let seen = -1; seen !== this.#chunksRead || mayHearMore();) {
      seen = this.#chunksRead;
      await (isFresh ? new Promise((resolve) => setImmediate(resolve)) : nextTurn());
    }
    if (!isFresh) this.#lastRead = elapsedSeconds();
  }

  async *#counted(input: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of input) {
      [this.#chunksRead, this.#lastRead] = [this.#chunksRead + 1, elapsedSeconds()];
      this.#listenUntil = chunk.at(-1) === LINE_FEED ? 0 : this.#lastRead + REST_OF_LINE_SECONDS;
      yield chunk;
    }
  }

  #receive(line: Uint8Array): void {
    let message: unknown;
    try {
      const text = this.#decoder.decode(line);
      if (!/\S/.test(text)) return;
      message = JSON.parse(text);
    } catch {
      return this.#reject(null, PARSE_ERROR, "Parse error: the line is not JSON in UTF-8");
    }
    if (!Array.isArray(message) || message.length === 0) return this.#dispatch(message);
    if (!this.#takesBatches) {
      return this.#reject(null, INVALID_REQUEST, `Invalid Request: only revision ${BATCHING_REVISION} has batches`);
    }
    this.#answers.batch(() => {
      for (const member of message) {
        if (member?.method !== "initialize") this.#dispatch(member);
        else this.#reject(member.id ?? null, INVALID_REQUEST, "Invalid Request: initialize cannot be part of a batch");
      }
    });
  }

  #dispatch(message: unknown): void {
    if (isJSONRPCRequest(message)) {
      // Taken from the request, since a script sends its batch before the answer; a known revision is served as itself.
      if (message.method === "initialize") this.#takesBatches = message.params?.protocolVersion === BATCHING_REVISION;
      // A subscription stays open for as long as the connection does.
      if (message.method !== "subscriptions/listen") this.#answers.expect(message.id);
      this.onmessage?.(withDiscoveryEnvelope(message));
    } else if (isJSONRPCNotification(message)) {
      if (message.method === "notifications/cancelled") this.#answers.forget(message.params?.requestId);
      this.onmessage?.(message);
    } else if (isJSONRPCResultResponse(message) || isJSONRPCErrorResponse(message)) {
      this.#asked.delete(message.id!);
      this.onmessage?.(message);
    } else {
      const id = isRecord(message) && ["string", "number"].includes(typeof message.id) ? message.id : null;
      this.#reject(id, INVALID_REQUEST, "Invalid Request: send one JSON-RPC 2.0 object a line, with a method");
    }
  }

  #reject(id: unknown, code: number, message: string): void {
    this.#answers.expect(id, { jsonrpc: "2.0", id, error: { code, message } });
  }

  #abandonQuestions(): void {
    for (const id of this.#asked) {
      this.onmessage?.({ jsonrpc: "2.0", id, error: { code: INTERNAL_ERROR, message: "the client has gone" } });
    }
    this.#asked.clear();
  }

  #writeOnce(answer: object): void {
    const at = "id" in answer ? this.answered.indexOf(answer.id as RequestId) : -1;
    if (at < 0) this.#write(answer);
    else this.answered.splice(at, 1);
  }

  #write(message: object): void {
    const line = `${JSON.stringify(message)}\n`;
    this.#written = this.#written.then(() => this.output(line));
  }
}

/** Discovery is how a client learns the revision, so one that names none is still told. */
function withDiscoveryEnvelope(request: JSONRPCRequest): JSONRPCRequest {
  if (request.method !== "server/discover") return request;
  return { ...request, params: { ...request.params, _meta: { ...DISCOVERY_ENVELOPE, ...request.params?._meta } } };
}
