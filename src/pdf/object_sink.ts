/** Takes new indirect objects as PDF syntax, so that one drawing routine serves a new file and an edited one. */
export interface ObjectSink {
  /** A fresh object number, of generation 0. */
  reserve(): number;
  /** `body` is one PDF object in ASCII, such as `<</Type/Font>>`. */
  object(number: number, body: string): void;
  /** `entries` is the inside of the dictionary, without /Length; `data` is already encoded as they say. */
  stream(number: number, entries: string, data: Uint8Array): void;
}
