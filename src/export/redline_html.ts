import type { DocumentLine } from "../analyze/compare/document_lines.ts";
import type { RedlineUnit, Status, Stretch } from "../analyze/compare/redline.ts";
import { splitWhere } from "../analyze/split_where.ts";
import { isFigure } from "../analyze/tables/cells.ts";
import { toBase64 } from "../base/bytes.ts";
import { plural } from "../base/printable.ts";
import { escapeXml } from "../base/xml.ts";

export interface RedlinePicture {
  status: Status;
  png: Uint8Array;
  /** In points. */
  width: number;
  page: number;
  /** How many of the later document's lines come before it. */
  at: number;
}

export interface Redline {
  names: { before: string; after: string };
  body: RedlineUnit[];
  /** The later document's lines. */
  lines: readonly DocumentLine[];
  pictures: RedlinePicture[];
  /** What changed outside the body, by its title. */
  appendices: Record<string, RedlineUnit[]>;
  counts: { insertions: number; deletions: number };
  /** What the comparison could not see. */
  cautions: string[];
}

/** The marks that comparison programs have made usual; they also tell in black and white. */
const SHEET = `
@page { margin: 22mm 22mm 24mm; @bottom-center { content: "Redline, page " counter(page) " of " counter(pages); font: 8pt sans-serif; color: #555 } }
body { margin: 0; font: 11pt/1.35 serif }
ins { color: #0033cc; text-decoration: underline double }
del { color: #c00000; text-decoration: line-through }
p, h1, h2, h3, h4, h5, h6, figure, table { margin: 0 0 7pt }
h1, h2, h3, h4, h5, h6 { margin-top: 12pt; font-size: 11pt; break-after: avoid }
h1 { font-size: 15pt } h2 { font-size: 13pt }
p, td { overflow-wrap: break-word }
.code { font: 9pt monospace }
.changed { margin-left: -10pt; border-left: 1.5pt solid; padding-left: 8.5pt }
table { border-collapse: collapse; width: 100% }
td { border: 0.5pt solid #999; padding: 2pt 3pt; vertical-align: top }
tr { break-inside: avoid }
.marked td:first-child { border-left: 2pt solid #000 }
.figure { text-align: right }
img { max-width: 100%; max-height: 180mm; object-fit: contain; object-position: left }
figure { break-inside: avoid }
header { margin-bottom: 16pt; border: 0.5pt solid #999; padding: 6pt 8pt; font: 9pt/1.4 sans-serif }
header p { margin: 0 }`;

/** Word's bullets are private-use characters of the Symbol and Wingdings fonts. */
const SYMBOL_BULLET = /^[\uf020-\uf0ff]/;
const TAGS = { added: "ins", removed: "del" };
/** In points: a table's type shrinks until its columns, each of about seven ems, fit this width. */
const [TABLE_WIDTH, LARGEST_TABLE_TYPE, SMALLEST_TABLE_TYPE] = [460, 9.5, 4];

function marked(status: Status, html: string): string {
  return status === "same" ? html : `<${TAGS[status]}>${html}</${TAGS[status]}>`;
}

function inline(stretches: Stretch[]): string {
  return stretches.map(({ status, gap, text }) =>
    (gap === "\n" ? "<br>" : gap) + marked(status, escapeXml(text.replace(SYMBOL_BULLET, "•")))
  ).join(
    "",
  );
}

function isChanged({ cells }: RedlineUnit): boolean {
  return cells.flat().some(({ status }) => status !== "same");
}

function table(rows: RedlineUnit[]): string {
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const size = Math.max(SMALLEST_TABLE_TYPE, Math.min(LARGEST_TABLE_TYPE, TABLE_WIDTH / width / 7));
  const cell = (stretches: Stretch[] = []): string =>
    `<td dir=auto${stretches.every(({ text }) => isFigure(text)) ? " class=figure" : ""}>${inline(stretches)}`;
  const row = (unit: RedlineUnit): string =>
    `<tr${isChanged(unit) ? " class=marked" : ""}>${
      Array.from({ length: width }, (_, i) => cell(unit.cells[i])).join("")
    }`;
  return `<table style="font-size: ${size}pt">${rows.map(row).join("\n")}</table>`;
}

function paragraph(unit: RedlineUnit): string {
  const { type, level = 1 } = unit.owner, tag = type === "heading" ? `h${Math.min(level, 6)}` : "p";
  const indent = type === "list_item" ? ` style="text-indent: ${1.5 * (level - 1)}em"` : "";
  return `<${tag} dir=auto class="${type}${isChanged(unit) ? " changed" : ""}"${indent}>${
    inline(unit.cells[0])
  }</${tag}>`;
}

function figure({ status, png, width, page }: RedlinePicture): string {
  const what = `${
    { same: "Picture", added: "New or changed picture", removed: "Earlier picture" }[status]
  }, page ${page}`;
  const image = `<img alt="${what}" style="width: ${width}pt" src="data:image/png;base64,${toBase64(png)}">`;
  return status === "same"
    ? `<figure>${image}</figure>`
    : `<figure class=changed>${marked(status, what)}<br>${image}</figure>`;
}

/** The rows of one table stay together, with those that it has lost. */
function blocksOf(units: RedlineUnit[]): RedlineUnit[][] {
  return splitWhere(units, (above, unit, group) => {
    const kept = unit.line && group.findLast(({ line }) => line);
    return above.owner.type !== "table" || unit.owner.type !== "table" || (!!kept && kept.owner !== unit.owner);
  });
}

function block(units: RedlineUnit[]): string {
  return units[0].owner.type === "table" ? table(units) : paragraph(units[0]);
}

function bodyOf({ body, lines, pictures }: Redline): string[] {
  const places = new Map(lines.map((line, at) => [line, at])), waiting = pictures.toSorted((a, b) => a.at - b.at);
  const html = blocksOf(body).flatMap((units) => {
    const at = places.get(units[0].line!) ?? -1, due = waiting.findLastIndex((picture) => picture.at <= at) + 1;
    return [...waiting.splice(0, due).map(figure), block(units)];
  });
  return html.concat(waiting.map(figure));
}

export function redlineHtml(redline: Redline): string {
  const { names, counts, appendices, cautions } = redline;
  const summary = [
    `<b>Redline</b> of ${escapeXml(names.after)} against ${escapeXml(names.before)}`,
    `<ins>${plural(counts.insertions, "insertion")}</ins>, <del>${plural(counts.deletions, "deletion")}</del>. ` +
    "The text is set anew; formatting is not compared.",
    ...cautions.map((caution) => `Caution: ${escapeXml(caution)}.`),
  ];
  return [
    `<!doctype html><style>${SHEET}</style><header>${summary.map((line) => `<p>${line}</p>`).join("")}</header>`,
    ...bodyOf(redline),
    ...Object.entries(appendices).filter(([, units]) => units.some(isChanged))
      .flatMap(([title, units]) => [`<h2>${title}</h2>`, ...units.filter(isChanged).map((unit) => block([unit]))]),
  ].join("\n");
}
