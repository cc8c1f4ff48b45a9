/** How long an answer waits for earlier ones while the client is still connected. */
const PATIENCE_MS = 1000;

interface Slot {
  id: unknown;
  answer?: object;
  /** Shared by the requests that came in one array, and are answered in one. */
  batch?: Slot[];
}

/**
 * Sends answers in the order of their requests, as a script that pipes in a whole exchange expects. A client that is
 * still connected may be pinging during a long call, so there an answer goes ahead after a moment.
 */
export class AnswerQueue {
  #slots: Slot[] = [];
  #openBatch: Slot[] | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #onDrained: (() => void) | undefined;

  constructor(private readonly send: (answer: object) => void) {}

  /** Keeps a place for a request; with `answer`, fills it at once. */
  expect(id: unknown, answer?: object): void {
    const slot = { id, answer, batch: this.#openBatch };
    this.#openBatch?.push(slot);
    this.#slots.push(slot);
    this.#flush();
  }

  /** Whatever is expected during `receive` is answered in one array. */
  batch(receive: () => void): void {
    this.#openBatch = [];
    receive();
    this.#openBatch = undefined;
    this.#flush();
  }

  answer(id: unknown, answer: object): void {
    const slot = this.#waiting(id);
    if (!slot) return this.send(answer);
    slot.answer = answer;
    this.#flush();
  }

  /** A cancelled request gets no answer. */
  forget(id: unknown): void {
    const slot = this.#waiting(id);
    this.#slots = this.#slots.filter((each) => each !== slot);
    slot?.batch?.splice(slot.batch.indexOf(slot), 1);
    this.#flush();
  }

  /** Resolves once every request has been answered, strictly in order from here on. */
  drained(): Promise<void> {
    return new Promise((resolve) => {
      this.#onDrained = resolve;
      this.#flush();
    });
  }

  #waiting(id: unknown): Slot | undefined {
    return this.#slots.find((slot) => slot.id === id && !slot.answer);
  }

  #flush(): void {
    if (this.#openBatch) return;
    while (this.#slots[0] && isReady(this.#slots[0])) this.#sendFrom(0);
    if (this.#slots.length === 0 || this.#onDrained) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      if (this.#slots.length === 0) this.#onDrained?.();
    } else if (this.#slots.length > 1) this.#timer ??= setTimeout(() => this.#sendReady(), PATIENCE_MS);
  }

  #sendReady(): void {
    this.#timer = undefined;
    for (let at = 0; at < this.#slots.length;) {
      if (isReady(this.#slots[at])) this.#sendFrom(at);
      else at += this.#slots[at].batch?.length ?? 1;
    }
  }

  /** A batch's slots stand together. */
  #sendFrom(at: number): void {
    const { answer, batch } = this.#slots[at];
    this.#slots.splice(at, batch?.length ?? 1);
    this.send(batch?.map((slot) => slot.answer) ?? answer!);
  }
}

function isReady(slot: Slot): boolean {
  return (slot.batch ?? [slot]).every(({ answer }) => answer);
}
