// What the main thread and a worker say to each other. All of it is plain data.
import { Failure } from "../base/failure.ts";
import type { FailureCode } from "../base/failure_codes.ts";
import type { Result } from "../executor/commit.ts";
import type { Origin } from "../executor/executor.ts";
import type { Config } from "../host/config.ts";

/** Work that is made of several calls of tools, and that leaves no document behind. */
export const RECIPES = ["render", "split"] as const;
export type Recipe = typeof RECIPES[number];

export interface Work {
  /** A tool's name, or with `isRecipe` a recipe's. */
  name: string;
  isRecipe?: boolean;
  args: Record<string, unknown>;
  /** Files that came with the request. A source, or a URL in a document, names one as it would a path. */
  uploads?: Map<string, Uint8Array>;
  returnsPdf?: boolean;
  /** The result goes into an MCP message, whose size is limited. */
  isForMcp?: boolean;
}

export interface Task extends Work {
  origin: Origin;
}

/** The same for every task of one worker. */
export interface Setup {
  config: Config;
  strict: boolean;
  readDirs: string[];
  writeDir?: string;
  /** Whether documents last from one task to the next. Such a worker serves one key. */
  keepsDocuments: boolean;
}

export interface Question {
  details: string[];
  fingerprint: string;
}

export interface SentFailure {
  message: string;
  hint?: string;
  code: FailureCode;
}

export type ToWorker =
  | { kind: "setup"; setup: Setup }
  | { kind: "task"; task: Task }
  | { kind: "answer"; answer: boolean | SentFailure }
  | { kind: "cancel" }
  | { kind: "ping" };

export type FromWorker =
  | { kind: "ready" }
  | { kind: "out_of_memory" }
  | { kind: "progress"; done: number; total?: number }
  | { kind: "question"; question: Question }
  | { kind: "result"; result: Result }
  | { kind: "pending" }
  | { kind: "failure"; failure: SentFailure };

export function sent({ message, hint, code }: Failure): SentFailure {
  return { message, hint, code };
}

export function received({ message, hint, code }: SentFailure): Failure {
  return new Failure(message, hint, code);
}
