import { Failure, quote } from "../base/failure.ts";
import { elapsedSeconds } from "../host/clock.ts";
import { randomHex } from "../host/random.ts";
import type { Draft } from "../model/draft.ts";

/** A draft can be added to; a PDF made from another PDF is finished. */
export type Stored = Draft | Uint8Array;

export function isDocumentId(text: string): boolean {
  return /^doc_[0-9a-f]{24}$/.test(text);
}

/** Holds documents until they are closed or lie idle for `ttl` seconds. It never evicts a live one. */
export class Store {
  #slots = new Map<string, { document: Stored; lastUsed: number }>();

  constructor(private readonly capacity: number, private readonly ttl: number) {}

  get size(): number {
    return this.#slots.size;
  }

  get isFull(): boolean {
    return this.size >= this.capacity;
  }

  /** Runs between calls, so that a document cannot expire under a slow one. */
  dropExpired(): void {
    const oldest = elapsedSeconds() - this.ttl;
    for (const [id, slot] of this.#slots) if (slot.lastUsed < oldest) this.#slots.delete(id);
  }

  add(document: Stored): string {
    if (this.isFull) {
      throw new Failure(
        `the store is full: it holds ${this.capacity} documents`,
        "free a place with close_document or output_pdf",
      );
    }
    const id = `doc_${randomHex(24)}`;
    this.#slots.set(id, { document, lastUsed: elapsedSeconds() });
    return id;
  }

  get(id: string): Stored {
    const slot = this.#slots.get(id);
    if (!slot) {
      throw new Failure(
        `unknown document_id ${quote(id)}: it was closed, has expired or never existed`,
        "create a document first, with create_pdf",
      );
    }
    slot.lastUsed = elapsedSeconds();
    return slot.document;
  }

  remove(id: string): void {
    this.#slots.delete(id);
  }
}
