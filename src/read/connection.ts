import { Failure } from "../base/failure.ts";
import type { PdfInput } from "./document.ts";
import { EngineThread } from "./engine_thread.ts";
import type { AnswerTo, ArgumentsOf, Question, Request } from "./operations.ts";

export interface ReadCall {
  /** Runs the engine in workers, which leaves this thread free and lets `signal` stop a step halfway. */
  isolated: boolean;
  signal: AbortSignal;
  progress(done: number, total: number): void;
}

/** One document, open in one engine. */
export interface Connection {
  opened: Promise<unknown>;
  ask<Q extends Question>(question: Q, ...args: ArgumentsOf<Q>): Promise<AnswerTo<Q>>;
  close(): Promise<void>;
}

/** Started on first use and kept for later calls; one that has been ended is replaced. */
const threads: EngineThread[] = [];
let documentsOpened = 0;

function threadAt(slot: number): EngineThread {
  if (!threads[slot]?.alive) threads[slot] = new EngineThread();
  return threads[slot];
}

async function sendHere(request: Request): Promise<unknown> {
  return (await import("./operations.ts")).answer(request);
}

export function connect({ isolated, signal }: ReadCall, { bytes, password, name }: PdfInput, slot: number): Connection {
  const document = ++documentsOpened;
  const thread = isolated ? threadAt(slot) : undefined;
  const send = (request: Request): Promise<unknown> => thread ? thread.send(request) : sendHere(request);
  const cancelled = (): Failure => new Failure("the call was cancelled");
  const cancel = (): void => thread?.end(cancelled());
  signal.addEventListener("abort", cancel);
  return {
    opened: send({ kind: "open", document, input: { bytes, password, name } }),
    ask<Q extends Question>(question: Q, ...args: ArgumentsOf<Q>) {
      if (signal.aborted) return Promise.reject(cancelled());
      return send({ kind: "ask", document, question, args }) as Promise<AnswerTo<Q>>;
    },
    async close() {
      // An engine that has ended holds nothing to close.
      await send({ kind: "close", document }).catch(() => {});
      signal.removeEventListener("abort", cancel);
    },
  };
}
