/** How long an answer waits for earlier ones while the client is still connected. */
const PATIENCE_MS = 1000;

interface Slot {
  id: unknown;
  answer?: object;
}

/**
 * Sends answers in the order of their requests, as a script that pipes in a whole exchange expects. A client that is
 * still connected may be pinging during a long call, so there an answer goes ahead after a moment.
 */
export class AnswerQueue {
  #slots: Slot[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  #onDrained: (() => void) | undefined;

  constructor(private readonly send: (answer: object) => void) {}

  /** Keeps a place for a request; with `answer`, fills it at once. */
  expect(id: unknown, answer?: object): void {
    this.#slots.push({ id, answer });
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
    while (this.#slots[0]?.answer) this.send(this.#slots.shift()!.answer!);
    if (this.#slots.length === 0 || this.#onDrained) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      if (this.#slots.length === 0) this.#onDrained?.();
    } else if (this.#slots.length > 1) this.#timer ??= setTimeout(() => this.#sendReady(), PATIENCE_MS);
  }

  #sendReady(): void {
    this.#timer = undefined;
    for (const { answer } of this.#slots) if (answer) this.send(answer);
    this.#slots = this.#slots.filter((slot) => !slot.answer);
  }
}
