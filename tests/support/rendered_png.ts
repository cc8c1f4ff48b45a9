import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";

/** The pixels of a PNG of the one kind that render_page makes: 8-bit RGBA, not interlaced. */
export function decodePng(bytes) {
  const file = Buffer.from(bytes), chunks = [];
  assert.equal(file.toString("latin1", 1, 4) + file.toString("hex", 24, 29), "PNG0806000000");
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at)) {
    if (file.toString("latin1", at + 4, at + 8) === "IDAT") {
      chunks.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
    }
  }
  const width = file.readUInt32BE(16), stride = 4 * width, rows = inflateSync(Buffer.concat(chunks));
  const data = new Uint8Array(stride * file.readUInt32BE(20));
  for (let at = 0; at < data.length; at++) {
    const row = Math.floor(at / stride), first = at % stride < 4;
    const left = first ? 0 : data[at - 4], up = data[at - stride] ?? 0, corner = first ? 0 : data[at - stride - 4] ?? 0;
    const off = (value) => Math.abs(left + up - corner - value);
    const paeth = off(left) <= off(up) && off(left) <= off(corner) ? left : off(up) <= off(corner) ? up : corner;
    data[at] = rows[at + row + 1] + [0, left, up, (left + up) >> 1, paeth][rows[row * (stride + 1)]];
  }
  return { width, channels: 4, data };
}
