import { Failure, quote } from "./failure.ts";

/** A limit that someone calls 2 MB may mean either, and the decimal one fits both. */
const UNITS: Record<string, number> = { "": 1, k: 1e3, m: 1e6, g: 1e9, ki: 2 ** 10, mi: 2 ** 20, gi: 2 ** 30 };

/** Bytes, from such as 2MB, 1.5 MiB or 500k. */
export function parseFileSize(typed: string | number): number {
  const [, amount, unit] = /^(\d+\.?\d*|\.\d+)\s*((?:[kmg]i?)?)b?$/.exec(`${typed}`.trim().toLowerCase()) ?? [];
  const bytes = Math.floor(Number(amount) * UNITS[unit]);
  if (!(bytes > 0)) {
    throw new Failure(`${quote(typed)} is not a file size`, "write it as 2MB, 500kB or a number of bytes");
  }
  return bytes;
}

/** Rounded up, so that a size that is named as reachable is. */
export function fileSizeText(bytes: number): string {
  if (bytes < 1e3) return `${bytes} bytes`;
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e2) / 10} kB` : `${Math.ceil(bytes / 1e4) / 100} MB`;
}
