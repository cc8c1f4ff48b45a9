/** Rows that each start with a PNG filter byte, as plain rows. PDF streams use the same filters. */
export function undoPngFilters(data: Uint8Array, rowBytes: number, pixelBytes: number): Uint8Array {
  const out = new Uint8Array(data.length - Math.ceil(data.length / (rowBytes + 1)));
  let above: Uint8Array = new Uint8Array(Math.min(rowBytes, out.length));
  for (let from = 0, to = 0; from < data.length; from += rowBytes + 1, to += rowBytes) {
    const row = out.subarray(to, to + rowBytes);
    row.set(data.subarray(from + 1, from + 1 + rowBytes));
    undoFilter(data[from], row, above, pixelBytes);
    above = row;
  }
  return out;
}

function undoFilter(kind: number, row: Uint8Array, above: Uint8Array, pixelBytes: number): void {
  if (kind < 1 || kind > 4) return;
  for (let at = 0; at < row.length; at++) {
    const left = at < pixelBytes ? 0 : row[at - pixelBytes], up = above[at];
    if (kind === 4) row[at] += paeth(left, up, at < pixelBytes ? 0 : above[at - pixelBytes]);
    else row[at] += kind === 1 ? left : kind === 2 ? up : (left + up) >> 1;
  }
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
