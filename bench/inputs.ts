import { seeded } from "../tests/support/seeded.ts";

export const WORDS =
  ("the harbour gauge reads water level every minute and sends its data over radio to an archive where each " +
    "value is checked against neighbouring stations before publication maintenance battery calibration").split(" ");

/** Five columns, of which the third wraps over two or three lines. */
export function tableCsv(rows: number): string {
  const random = seeded(1);
  const words = (least: number, most: number): string =>
    Array.from({ length: random.int(least, most) }, () => random.pick(WORDS)).join(" ");
  const row = (_: unknown, at: number): string =>
    [at + 1, words(1, 2), words(14, 26), random.int(1, 999), (random.int(100, 999999) / 100).toFixed(2)].join(",");
  return ["Number,Name,Description,Quantity,Amount", ...Array.from({ length: rows }, row), ""].join("\n");
}

/** The same table as a page with a sheet of its own. */
export function tableHtml(rows: number): string {
  const [head, ...body] = tableCsv(rows).trim().split("\n").map((line) => line.split(","));
  const cells = (tag: string, row: string[]): string =>
    row.map((text, at) => `<${tag} class="${at === 1 || at === 2 ? "text" : "number"}">${text}</${tag}>`).join("");
  return `<!DOCTYPE html><title>Table</title><style>
    @page { size: A4; margin: 15mm }
    body { font: 9pt Helvetica, sans-serif; margin: 0 }
    table { border-collapse: collapse; width: 100% }
    th, td { border-bottom: 1px solid #ccc; padding: 3pt 5pt }
    th { background: #234; color: white }
    .odd { background: #f4f4f4 }
    .text { text-align: left }
    .number { text-align: right }
  </style><table><thead><tr>${cells("th", head)}</tr></thead><tbody>${
    body.map((row, at) => `<tr class="${at % 2 ? "odd" : "even"}">${cells("td", row)}</tr>\n`).join("")
  }</tbody></table>`;
}

/** A note to every short paragraph. */
export function footnotes(count: number): string {
  const text = WORDS.slice(0, 12).join(" ");
  return Array.from({ length: count }, (_, at) => `${text}[^${at}]\n\n[^${at}]: Note ${at}.\n\n`).join("");
}

export function invoiceRecords(count: number): string {
  const random = seeded(2);
  return Array.from({ length: count }, (_, at) =>
    JSON.stringify({
      number: `2026-${at + 1}`,
      items: Array.from({ length: 4 }, () => (
        { description: random.pick(WORDS), quantity: random.int(1, 20), price: random.int(100, 99999) / 100 }
      )),
    })).join("\n");
}

const PARAGRAPH = `${WORDS.join(" ")}. `.repeat(3);

export const PAGE_MARKDOWN =
  `# Report\n\n${PARAGRAPH}\n\n## Details\n\n- **one**\n- *two*\n\n| A | B |\n|---|---|\n| x | 1 |\n\n${PARAGRAPH}\n`;

export const PAGE_TYPST =
  `= Report\n\n${PARAGRAPH}\n\n== Details\n\n- *one*\n- _two_\n\n#table(columns: 2, table.header[A][B], [x], [1])\n\n${PARAGRAPH}\n`;

export const TABLE_TYPST = `#set page(margin: 15mm)
#set text(size: 9pt)
#let rows = csv("table.csv")
#table(columns: (auto, auto, 1fr, auto, auto), table.header(..rows.first()), ..rows.slice(1).flatten())
`;
