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

/** Plain rows, each under the filter that leaves the smallest differences, as the PNG specification advises (12.8). */
export function applyPngFilters(data: Uint8Array, rowBytes: number, pixelBytes: number): Uint8Array {
  const out = new Uint8Array(data.length + data.length / rowBytes);
  const tried = [0, 1, 2, 4].map((kind) => ({ kind, row: new Int8Array(rowBytes) }));
  const [none, sub, above, nearest] = tried.map(({ row }) => row);
  for (let from = 0, to = 0; from < data.length; to += rowBytes + 1) {
    for (let column = 0; column < rowBytes; column++, from++) {
      const left = column < pixelBytes ? 0 : data[from - pixelBytes];
      const up = from < rowBytes ? 0 : data[from - rowBytes];
      const corner = column < pixelBytes || from < rowBytes ? 0 : data[from - rowBytes - pixelBytes];
      none[column] = data[from];
      sub[column] = data[from] - left;
      above[column] = data[from] - up;
      nearest[column] = data[from] - paeth(left, up, corner);
    }
    const costs = tried.map(({ row }) => sumOfSizes(row));
    const { kind, row } = tried[costs.indexOf(Math.min(...costs))];
    out[to] = kind;
    out.set(row, to + 1);
  }
  return out;
}

function sumOfSizes(row: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < row.length; at++) sum += Math.abs(row[at]);
  return sum;
}
