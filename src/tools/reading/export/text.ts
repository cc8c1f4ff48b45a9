import { toMarkdown } from "../../../analyze/mod.ts";
import { utf8 } from "../../../base/bytes.ts";
import type { OutputFile } from "../../../executor/tool.ts";
import { toChunks } from "../../../export/chunks.ts";
import { type ExportJob, numbered, readPassages, sourceName, stemOf } from "./job.ts";

const FIGURE_SIZE = { dpi: 200, longestSide: 2400 };

export async function markdownFiles(job: ExportJob): Promise<OutputFile[]> {
  const { passages } = await readPassages(job), stem = stemOf(job);
  const figures = passages.filter(({ type }) => type === "figure"), pictures: OutputFile[] = [];
  for (const [i, figure] of figures.entries()) {
    await job.context.checkpoint();
    const [{ page, box: area }] = figure.places, name = `${stem}-figure-${numbered(i, figures.length)}.png`;
    const { data } = await job.reader.render(page - 1, { ...FIGURE_SIZE, area, contentOnly: true, format: "png" });
    pictures.push({ name, bytes: data, about: { page } });
    figure.picture = name;
  }
  const text = toMarkdown(passages);
  return text ? [{ name: `${stem}.md`, bytes: utf8(`${text}\n`) }, ...pictures] : [];
}

export async function chunkFiles(job: ExportJob): Promise<OutputFile[]> {
  const { passages, labels } = await readPassages(job), source = sourceName(job);
  const lines = toChunks(passages, job.chunkSize).map(({ boxes, ...chunk }, index) => {
    const page_labels = chunk.pages.map((page) => labels.get(page) ?? null);
    return `${JSON.stringify({ source, index, ...chunk, page_labels, boxes })}\n`;
  });
  return lines.length > 0
    ? [{ name: `${stemOf(job)}.jsonl`, bytes: utf8(lines.join("")), about: { chunks: lines.length } }]
    : [];
}
