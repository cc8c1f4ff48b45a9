import { Buffer } from "node:buffer";
import { type BaseBlock, BaseStringBlock, fromBER, ObjectIdentifier, UTCTime } from "asn1js";
import { concatBytes, toHex } from "../base/bytes.ts";
import { Failure } from "../base/failure.ts";
import { LIMITS } from "../base/limits.ts";

/** Identifier octets (X.690, 8.1.2). */
export const TAG = {
  boolean: 1,
  integer: 2,
  bits: 3,
  octets: 4,
  null: 5,
  oid: 6,
  enumerated: 10,
  sequence: 0x30,
  set: 0x31,
} as const;

/** The tag of a constructed `[number]`. */
export function tagged(number: number): number {
  return 0xa0 + number;
}

/** Its message never quotes the input, which may be a key. */
export class Malformed extends Failure {
  constructor() {
    super("its ASN.1 encoding is malformed");
  }
}

/** A parsed element. Asking for what it does not hold throws `Malformed`. */
export class Asn1 {
  private constructor(private readonly block: BaseBlock) {}

  /** Reads the first element, in BER; what follows it, such as the padding of a signature, is ignored. */
  static parse(bytes: Uint8Array): Asn1 {
    try {
      // Some signatures embed whole revocation lists, hence the room for many nodes.
      const options = { parseEmbedded: false, maxDepth: LIMITS.nesting, maxNodes: 300_000 };
      const { offset, result } = fromBER(new Uint8Array(bytes), options);
      if (offset >= 0) return new Asn1(result);
    } catch {
      // asn1js throws on some bad strings and dates, and returns an offset of -1 for other faults.
    }
    throw new Malformed();
  }

  /** The whole encoding, as it was read. */
  get raw(): Uint8Array {
    return this.block.valueBeforeDecodeView;
  }

  get tag(): number {
    return this.raw[0];
  }

  get items(): Asn1[] {
    const value = (this.block.valueBlock as { value?: unknown } | undefined)?.value;
    // The library keeps an identifier's numbers in a list too.
    if (!Array.isArray(value) || !this.block.idBlock.isConstructed) throw new Malformed();
    return value.map((block) => new Asn1(block)).filter((item) => item.tag !== 0);
  }

  at(index: number): Asn1 {
    const item = this.items.at(index);
    if (!item) throw new Malformed();
    return item;
  }

  find(tag: number): Asn1 | undefined {
    return this.items.find((item) => item.tag === tag);
  }

  /** The content octets; BER may split them into pieces. */
  get bytes(): Uint8Array {
    const { idBlock, lenBlock } = this.block;
    if (idBlock.isConstructed) return concatBytes(this.items.map((item) => item.bytes));
    return this.raw.subarray(idBlock.blockLength + lenBlock.blockLength);
  }

  /** A BIT STRING's bytes, without its count of unused bits. */
  get bits(): Uint8Array {
    return this.bytes.subarray(1);
  }

  get number(): number {
    if (this.tag !== TAG.integer || this.bytes.length === 0) throw new Malformed();
    return parseInt(toHex(this.bytes), 16);
  }

  get oid(): string {
    if (!(this.block instanceof ObjectIdentifier) || this.raw.length > 128) throw new Malformed();
    return this.block.getValue();
  }

  get date(): Date {
    const date = this.block instanceof UTCTime ? this.block.toDate() : undefined;
    if (!date || Number.isNaN(date.getTime())) throw new Malformed();
    return date;
  }

  get text(): string {
    return this.block instanceof BaseStringBlock ? this.block.getValue() : `#${toHex(this.raw)}`;
  }
}

/** The encodings of the items in a DER sequence. It looks no deeper, so it is quick however much they hold. */
export function splitSequence(bytes: Uint8Array): Uint8Array[] {
  const spanAt = (at: number): [start: number, end: number] => {
    const count = bytes[at + 1] < 0x80 ? 0 : bytes[at + 1] - 0x80;
    const start = at + 2 + count;
    const length = count ? bytes.subarray(at + 2, start).reduce((sum, byte) => sum * 256 + byte, 0) : bytes[at + 1];
    if (bytes[at + 1] === 0x80 || !(start + length <= bytes.length)) throw new Malformed();
    return [start, start + length];
  };
  if (bytes?.[0] !== TAG.sequence) throw new Malformed();
  const items: Uint8Array[] = [];
  for (let [at, end] = spanAt(0); at < end;) items.push(bytes.subarray(at, at = spanAt(at)[1]));
  if (items.length === 0) throw new Malformed();
  return items;
}

/** One element in DER. */
export function der(tag: number, ...contents: Uint8Array[]): Uint8Array {
  const content = concatBytes(contents);
  const length: number[] = [];
  for (let rest = content.length; rest > 0; rest >>>= 8) length.unshift(rest & 0xff);
  const head = content.length < 0x80 ? [tag, content.length] : [tag, 0x80 + length.length, ...length];
  return concatBytes([Uint8Array.from(head), content]);
}

export function sequence(...items: Uint8Array[]): Uint8Array {
  return der(TAG.sequence, ...items);
}

/** X.690, 11.6: DER orders a SET OF by its encodings. */
export function setOf(items: Uint8Array[], tag: number = TAG.set): Uint8Array {
  return der(tag, ...items.toSorted(Buffer.compare));
}

export function oid(dotted: string): Uint8Array {
  return new Uint8Array(new ObjectIdentifier({ value: dotted }).toBER());
}

/** For 0 to 127. */
export function smallInteger(value: number): Uint8Array {
  return der(TAG.integer, Uint8Array.of(value));
}
