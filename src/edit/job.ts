import { Failure, failureAt } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { listPages, openPdf, type Page, type PdfFile, type Security, unlock } from "../pdf/mod.ts";
import type { PdfInput, ReadCall } from "../read/mod.ts";

/** The call that an edit is made for. */
export interface Job extends ReadCall {
  warn(message: string): void;
}

export interface OpenFile {
  file: PdfFile;
  pages: Page[];
  /** What the output is to be encrypted with. */
  security?: Security;
}

export function openPlain(bytes: Uint8Array): OpenFile {
  return withPages(openPdf(bytes));
}

function withPages(file: PdfFile): OpenFile {
  const pages = listPages(file);
  if (pages.length === 0) throw new Failure("the PDF has no pages", "get a fresh copy of the file");
  if (pages.length > LIMITS.pages) {
    throw new Failure(`the PDF has ${pages.length} pages, past the limit of ${LIMITS.pages}`, "split it first");
  }
  return { file, pages };
}

/** Does some work, and says where if it fails. */
export function naming<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Failure ? failureAt(place, error) : error;
  }
}

export interface EditInput extends PdfInput {
  /** Whether the output of an encrypted input has the same passwords and permissions. */
  keepEncryption?: boolean;
}

/** Save it with `rewrite(file, { security })`, or with `appendRevision` if `canAppend`. */
export function openDecrypted(job: Job, input: EditInput): OpenFile {
  const { name = "the input", password, keepEncryption } = input;
  const file = unlock(naming(name, () => openPdf(input.bytes)), { name, password });
  if (file.damage) {
    job.warn(`${name} is damaged (${file.damage}); it was repaired, so check that the output lacks nothing`);
  }
  if (file.encrypted && !keepEncryption) {
    job.warn(`${name} is encrypted; the output is not, and has no password or restrictions`);
  }
  return { ...naming(name, () => withPages(file)), security: keepEncryption ? file.security : undefined };
}

/** An appended revision is encrypted as the file is, and so cannot give a plain output. */
export function canAppend({ file, security }: OpenFile): boolean {
  return file.security === security;
}

const PAUSE_EVERY_MS = 100;

/** Holds long work to the time limit, and lets it be cancelled. */
export class Pacer {
  private readonly deadline: number;
  private lastPause = performance.now();

  constructor(private readonly job: Job, seconds: number = LIMITS.engineCallSeconds) {
    this.deadline = performance.now() + seconds * 1000;
  }

  check(): void {
    if (performance.now() < this.deadline) return;
    throw new Failure(
      `the work went past the limit of ${LIMITS.engineCallSeconds} s`,
      "split the PDF and do it in parts",
    );
  }

  async pause(): Promise<void> {
    this.check();
    if (performance.now() - this.lastPause > PAUSE_EVERY_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      this.lastPause = performance.now();
    }
    if (this.job.signal.aborted) throw new Failure("the call was cancelled");
  }
}
