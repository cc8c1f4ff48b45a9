/** Rows that each start with a PNG filter byte, as plain rows. PDF streams use the same filters. */
export function undoPngFilters(data: Uint8Array, rowBytes: number, pixelBytes: number): Uint8Array {
  const out = new Uint8Array(data.length - Math.ceil(data.length / (rowBytes + 1)));
  for (let from = 0, to = 0; from < data.length;) {
    const kind = data[from++];
    for (let column = 0; column < rowBytes && from < data.length; column++, to++) {
      const left = column < pixelBytes ? 0 : out[to - pixelBytes];
      const up = to < rowBytes ? 0 : out[to - rowBytes];
      let guess = 0;
      if (kind === 1) guess = left;
      else if (kind === 2) guess = up;
      else if (kind === 3) guess = (left + up) >> 1;
      else if (kind === 4) {
        guess = paeth(left, up, column < pixelBytes || to < rowBytes ? 0 : out[to - rowBytes - pixelBytes]);
      }
      out[to] = data[from++] + guess;
    }
  }
  return out;
}

function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}
