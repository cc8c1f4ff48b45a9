import { Failure, quote } from "../base/failure.ts";
import { elapsedSeconds } from "../host/clock.ts";
import { randomHex } from "../host/random.ts";
import type { Draft } from "../model/draft.ts";

/** A draft can be added to; a PDF made from another PDF is finished. */
export type Stored = Draft | Uint8Array;

export function isDocumentId(text: string): boolean {
  return /^doc_[0-9a-f]{24}$/.test(text);
}

interface Slot {
  document: Stored;
  lastUsed: number;
  /** The real paths of the files that it was made from. */
  origins: Set<string>;
  isSpare: boolean;
}

/** Holds documents until they are closed or lie idle for `ttl` seconds. It never evicts a live one. */
export class Store {
  #slots = new Map<string, Slot>();

  constructor(private readonly capacity: number, private readonly ttl: number) {}

  get size(): number {
    return this.#slots.size;
  }

  get isFull(): boolean {
    return this.size >= this.capacity && this.#oldestSpare() === undefined;
  }

  /** Runs between calls, so that a document cannot expire under a slow one. */
  dropExpired(): void {
    const oldest = elapsedSeconds() - this.ttl;
    for (const [id, slot] of this.#slots) if (slot.lastUsed < oldest) this.#slots.delete(id);
  }

  add(document: Stored, origins: string[]): string {
    if (this.isFull) {
      throw new Failure(
        `the store is full: it holds ${this.capacity} documents`,
        "free a place with close_document or output_pdf",
        "conflict",
      );
    }
    if (this.size >= this.capacity) this.remove(this.#oldestSpare()!);
    const id = `doc_${randomHex(24)}`;
    this.#slots.set(id, { document, lastUsed: elapsedSeconds(), origins: new Set(origins), isSpare: false });
    return id;
  }

  get(id: string): Stored {
    return this.#use(id).document;
  }

  originsOf(id: string): Set<string> {
    return this.#use(id).origins;
  }

  /** Keeps a document that its owner asked to close, until it is used again or its place is needed. */
  spare(id: string): void {
    this.#use(id).isSpare = true;
  }

  remove(id: string): void {
    const document = this.#slots.get(id)?.document;
    if (!(document instanceof Uint8Array)) document?.release?.();
    this.#slots.delete(id);
  }

  #oldestSpare(): string | undefined {
    return this.#slots.entries().find(([, slot]) => slot.isSpare)?.[0];
  }

  #use(id: string): Slot {
    const slot = this.#slots.get(id);
    if (!slot) {
      throw new Failure(
        `unknown document_id ${quote(id)}: it was closed, has expired or never existed`,
        "create a document first, with create_pdf",
        "not_found",
      );
    }
    return Object.assign(slot, { lastUsed: elapsedSeconds(), isSpare: false });
  }
}
