import { Failure } from "../base/failure.ts";
import { coreCount, startWorker } from "../host/workers.ts";
import type { GreyPicture, RecognizedLine } from "../model/recognition.ts";
import type { Languages } from "./languages.ts";
import type { Reply, Request } from "./worker.ts";

type Recognize = (picture: GreyPicture) => Promise<RecognizedLine[]>;

/** Each holds some 300 MB. */
const MOST_THREADS = 16;

/** One engine a core, each started when there is work for it. */
export class Recognizer {
  readonly threads: number = Math.min(coreCount(), MOST_THREADS);
  readonly #workers: Worker[] = [];
  readonly #idle: Recognize[] = Array.from({ length: this.threads }, () => this.#engine());
  readonly #waiting: ((recognize: Recognize) => void)[] = [];
  readonly #ended = Promise.withResolvers<never>();
  #reason?: Error;

  constructor(private readonly languages: Languages) {
    // Nothing may be waiting when it ends.
    this.#ended.promise.catch(() => {});
  }

  /** Waits for a free engine, so that no more pictures are held than are being read. */
  async withEngine<T>(use: (recognize: Recognize) => Promise<T>): Promise<T> {
    const recognize = this.#idle.pop() ??
      await this.#unlessEnded(new Promise<Recognize>((take) => this.#waiting.push(take)));
    try {
      return await use(recognize);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(recognize);
      else this.#idle.push(recognize);
    }
  }

  /** Fails all work that is under way or waiting. */
  end(reason: Error): void {
    this.#ended.reject(this.#reason ??= reason);
    for (const worker of this.#workers) worker.terminate();
  }

  #unlessEnded<T>(work: Promise<T>): Promise<T> {
    return Promise.race([this.#ended.promise, work]);
  }

  #replyOf(worker: Worker): Promise<Reply> {
    return this.#unlessEnded(new Promise((resolve) => worker.onmessage = ({ data }) => resolve(data)));
  }

  #start(): Worker {
    const worker = startWorker("ocr");
    worker.onerror = (event) => {
      event.preventDefault();
      this.end(new Failure(`the OCR engine crashed (${event.message})`));
    };
    this.#workers.push(worker);
    return worker;
  }

  #engine(): Recognize {
    let worker: Worker | undefined;
    return async ({ width, height, data }) => {
      if (this.#reason) throw this.#reason;
      const request: Request = { picture: { width, height, data }, languages: worker ? undefined : this.languages };
      if (!worker) await this.#replyOf(worker = this.#start());
      worker.postMessage(request, [data.buffer]);
      const reply = await this.#replyOf(worker);
      if ("lines" in reply) return reply.lines;
      // The engine was left halfway through something.
      worker.terminate();
      worker = undefined;
      throw new Failure(reply.message, reply.hint);
    };
  }
}
