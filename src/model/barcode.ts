export const BARCODE_TYPES = ["qr", "datamatrix", "pdf417", "code128", "code39", "ean13", "upca"] as const;
export type BarcodeType = typeof BARCODE_TYPES[number];

/** A symbol measured in modules, its quiet zone included. */
export interface Barcode {
  width: number;
  /** 1 for a linear code, whose bars take any height. */
  height: number;
  /** The dark areas: x, y, width and height. */
  bars: number[][];
  /** What a linear code shows under its bars. */
  caption?: string;
}

/** `sepa` is a QR code with the settings that banks ask for. */
export type Symbology = BarcodeType | "sepa";
export const SYMBOLOGIES: readonly Symbology[] = [...BARCODE_TYPES, "sepa"];

/** What markup gives as an image's `src`. */
export function barcodeUrl(type: Symbology, data: string): string {
  return `barcode:${type},${encodeURIComponent(data.toWellFormed())}`;
}

export function isBarcodeUrl(url: string): boolean {
  return /^\s*barcode:/i.test(url);
}
