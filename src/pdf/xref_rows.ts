import { concatBytes } from "../base/bytes.ts";

/** A row's type, its offset or its object stream's number, and its generation or index (ISO 32000-2, 7.5.8.3). */
export const ROW_WIDTHS = [1, 4, 2];
export const ROW_BYTES = 7;
export const [FREE, AT_OFFSET, PACKED] = [0, 1, 2];
const PNG_UP = 2;

type Run = [first: number, count: number];

/** The cross-references of one section, in seven bytes an object: a long table's tags make millions. */
export class XrefRows {
  #rows = new DataView(new ArrayBuffer(ROW_BYTES * 256));

  enter(number: number, type: number, second: number, third: number): void {
    const at = number * ROW_BYTES;
    this.#makeRoom(number + 1);
    this.#rows.setUint8(at, type);
    this.#rows.setUint32(at + 1, second);
    this.#rows.setUint16(at + 5, third);
  }

  #makeRoom(count: number): void {
    if (count * ROW_BYTES <= this.#rows.byteLength) return;
    const larger = new Uint8Array(2 * count * ROW_BYTES);
    larger.set(new Uint8Array(this.#rows.buffer));
    this.#rows = new DataView(larger.buffer);
  }

  /** One run of every number, in which those that were never entered are free. */
  all(count: number): Run[] {
    this.#makeRoom(count);
    return [[0, count]];
  }

  /** The objects in use. The first run starts at the free object 0. */
  runs(): Run[] {
    const runs: Run[] = [[0, 1]];
    for (let number = 1; number * ROW_BYTES < this.#rows.byteLength; number++) {
      if (this.#rows.getUint8(number * ROW_BYTES) === FREE) continue;
      const last = runs.at(-1)!;
      if (last[0] + last[1] === number) last[1]++;
      else runs.push([number, 1]);
    }
    return runs;
  }

  /** ISO 32000-2, 7.5.4. */
  table(runs: Run[]): string {
    let text = "xref\n";
    for (const [first, count] of runs) {
      text += `${first} ${count}\n`;
      for (let at = first * ROW_BYTES; at < (first + count) * ROW_BYTES; at += ROW_BYTES) {
        const offset = String(this.#rows.getUint32(at + 1)).padStart(10, "0");
        const generation = String(this.#rows.getUint16(at + 5)).padStart(5, "0");
        text += `${offset} ${generation} ${this.#rows.getUint8(at) === FREE ? "f" : "n"} \n`;
      }
    }
    return text;
  }

  /** The data of a cross-reference stream. */
  listed(runs: Run[]): Uint8Array {
    return concatBytes(
      runs.map(([first, count]) => new Uint8Array(this.#rows.buffer, first * ROW_BYTES, count * ROW_BYTES)),
    );
  }
}

/** Each row as its difference from the one above. */
export function predicted(rows: Uint8Array): Uint8Array {
  const data = new Uint8Array(rows.length + rows.length / ROW_BYTES);
  for (let at = 0, to = 0; at < rows.length; at++) {
    if (at % ROW_BYTES === 0) data[to++] = PNG_UP;
    data[to++] = rows[at] - (at < ROW_BYTES ? 0 : rows[at - ROW_BYTES]);
  }
  return data;
}
