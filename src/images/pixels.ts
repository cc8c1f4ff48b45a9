/** Rows of pixels with no padding, a byte a channel. */
export interface Pixels {
  width: number;
  height: number;
  channels: number;
  data: Uint8Array;
}

/** For each new pixel along one side: the first old one that it covers, and its share of each. */
function coverage(from: number, to: number): { first: number; weights: number[] }[] {
  const step = from / to;
  return Array.from({ length: to }, (_, at) => {
    const [start, end] = [at * step, Math.min(from, (at + 1) * step)], first = Math.floor(start);
    const share = (old: number): number => (Math.min(end, old + 1) - Math.max(start, old)) / step;
    return { first, weights: Array.from({ length: Math.ceil(end) - first }, (_, offset) => share(first + offset)) };
  });
}

/** A smaller picture, each pixel the mean of the area that it covers, so that no thin line is lost. */
export function downsample(source: Pixels, width: number, height: number): Pixels {
  if (width === source.width && height === source.height) return source;
  const { channels, data: old } = source, stride = source.width * channels;
  const data = new Uint8ClampedArray(width * height * channels), row = new Float32Array(stride);
  const across = coverage(source.width, width);
  let to = 0;
  for (const down of coverage(source.height, height)) {
    row.fill(0);
    down.weights.forEach((weight, offset) => {
      for (let at = 0, from = (down.first + offset) * stride; at < stride; at++) row[at] += weight * old[from++];
    });
    for (const { first, weights } of across) {
      for (let channel = 0; channel < channels; channel++) {
        let sum = 0;
        for (let at = 0; at < weights.length; at++) sum += weights[at] * row[(first + at) * channels + channel];
        data[to++] = sum;
      }
    }
  }
  return { width, height, channels, data: new Uint8Array(data.buffer) };
}
