import type { OutputFile } from "../../../executor/tool.ts";
import type { ExportFormat } from "../../../model/export_formats.ts";
import { attachmentFiles, imageFiles } from "./embedded.ts";
import type { ExportJob } from "./job.ts";
import { csvFiles, xlsxFiles } from "./tables.ts";
import { chunkFiles, markdownFiles } from "./text.ts";

const EXPORTERS: Record<ExportFormat, [make: (job: ExportJob) => Promise<OutputFile[]>, needs: string]> = {
  csv: [csvFiles, "table"],
  xlsx: [xlsxFiles, "table"],
  markdown: [markdownFiles, "text"],
  chunks: [chunkFiles, "text"],
  images: [imageFiles, "image"],
  attachments: [attachmentFiles, "attachment"],
};

export async function exportFiles(format: ExportFormat, job: ExportJob): Promise<OutputFile[]> {
  const [make, needs] = EXPORTERS[format], files = await make(job);
  if (files.length === 0) job.context.warn(`no ${needs} was found, so nothing was written`);
  return files;
}
