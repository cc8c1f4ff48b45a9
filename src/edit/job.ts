import { Failure, failureAt } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";
import { listPages, openPdf, type Page, type PdfFile } from "../pdf/mod.ts";
import { type PdfInput, type ReadCall, readPdf } from "../read/mod.ts";

/** The call that an edit is made for. */
export interface Job extends ReadCall {
  warn(message: string): void;
}

export interface OpenFile {
  file: PdfFile;
  pages: Page[];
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

/** PDFium is loaded only for a file that is encrypted. */
export async function openDecrypted(job: Job, input: PdfInput): Promise<OpenFile> {
  const name = input.name ?? "the input";
  const file = naming(name, () => openPdf(input.bytes));
  if (file.damage) {
    job.warn(`${name} is damaged (${file.damage}); it was repaired, so check that the output lacks nothing`);
  }
  if (!file.encrypted) return naming(name, () => withPages(file));
  const bytes = await readPdf(job, input, (pdf) => pdf.plainBytes());
  job.warn(`${name} is encrypted; the output is not, and has no password or restrictions`);
  return openPlain(bytes);
}

const PAUSE_EVERY_MS = 100;

/** Holds long work to the time limit, and lets it be cancelled. */
export class Pacer {
  private readonly deadline = performance.now() + LIMITS.engineCallSeconds * 1000;
  private lastPause = performance.now();

  constructor(private readonly job: Job) {}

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
