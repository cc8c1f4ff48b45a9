const MIB = 1024 * 1024;

/** Past these, a quick refusal; below them, cost grows in proportion to the work. */
export const LIMITS = {
  protocolLineBytes: 128 * MIB,
  /** The official MCP client drops the connection at a larger message. */
  resultBytes: 10 * MIB,
  inputFileBytes: 256 * MIB,
  pages: 20_000,
  tableRows: 500_000,
  /** Of a workbook's sheet, empty ones within its rows and columns included. */
  sheetCells: 20_000_000,
  imagePixels: 100_000_000,
  fontFaceBytes: 48 * MIB,
  svgBytes: 32 * MIB,
  /** Drawn, so each copy that `use`, a marker or a pattern makes counts. */
  svgElements: 500_000,
  /** Path segments and characters, counted likewise. */
  svgSegments: 5_000_000,
  nesting: 100,
  /** Balancing lays content out several times, and that again at each level. */
  nestedColumns: 4,
  /** Or columns, where items flow by columns. */
  gridRows: 100_000,
  /** Of all the style sheets of one document. */
  sheetBytes: 32 * MIB,
  sheets: 1000,
  /** Of one CSS value, once its variables are substituted. */
  valueTokens: 10_000,
  chartRows: 100_000,
  /** Pixels across or down, ticks, or bins. */
  chartSize: 20_000,
  /** Of one block of code. */
  colouredCharacters: 200_000,
  inflatedBytes: 512 * MIB,
  exportBytes: 1024 * MIB,
  cachedTextBytes: 128 * MIB,
  engineCallSeconds: 120,
  /** A dense page takes 15 s on an idle machine; a large sheet on a busy one, many times that. */
  ocrPictureSeconds: 600,
} as const;

export function mebibytes(bytes: number): string {
  return `${Math.round(bytes / MIB)} MiB`;
}
