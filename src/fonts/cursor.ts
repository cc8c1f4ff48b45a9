/** Reads the numbers of a WOFF2 stream in turn. Past the end it throws a RangeError. */
export class Cursor {
  #at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  take(count: number): Uint8Array {
    if ((this.#at += count) > this.bytes.length) throw new RangeError("cut short");
    return this.bytes.subarray(this.#at - count, this.#at);
  }

  byte(): number {
    if (this.#at >= this.bytes.length) throw new RangeError("cut short");
    return this.bytes[this.#at++];
  }

  word(): number {
    return this.byte() << 8 | this.byte();
  }

  signedWord(): number {
    return this.word() << 16 >> 16;
  }

  long(): number {
    return this.word() * 0x10000 + this.word();
  }

  /** The specification's 255UInt16. */
  packedWord(): number {
    const code = this.byte();
    return code < 253 ? code : code === 253 ? this.word() : this.byte() + (code === 255 ? 253 : 506);
  }

  base128(): number {
    for (let count = 0, value = 0; count < 5; count++) {
      const byte = this.byte();
      value = value * 128 + (byte & 0x7f);
      if (byte < 0x80) return value;
    }
    throw new RangeError("a number is too long");
  }
}
