import { Failure } from "../../base/failure.ts";
import { fileSizeText } from "../../base/file_size.ts";
import { type Output, outputSize } from "../../base/output.ts";
import {
  claimsOf,
  containersOf,
  findTwins,
  get,
  getDict,
  getName,
  isSigned,
  listFields,
  type PDFDict,
  type PdfFile,
  PDFRawStream,
  put,
  readPacket,
  rewriteInParts,
} from "../../pdf/mod.ts";
import type { PdfInput } from "../../read/mod.ts";
import { pruneResources } from "../content/resource_pruner.ts";
import { type Job, openDecrypted, type OpenFile, Pacer } from "../job.ts";
import { overwrite } from "../objects/reachable.ts";
import { requireUnsigned } from "../objects/unsigned.ts";
import type { Lowering, Replacements } from "./fit_pictures.ts";
import { recompressed } from "./recompress.ts";

export interface Optimized {
  output: Output;
  /** Absent if nothing was lost. */
  lowering?: Lowering;
}

/** PDF/A-1 and PDF/X before part 4 are based on PDF 1.4 or earlier. */
function mayPackObjects(file: PdfFile): boolean {
  const isPdfX = get(getDict(file.trailer, "Info"), "GTS_PDFXVersion") !== undefined;
  return !(isPdfX && file.version < "1.5") && !claimsOf(readPacket(file), "PDF/A").includes("pdfaid:part=1");
}

async function dropUnusedResources(job: Job, { file, pages }: OpenFile): Promise<void> {
  try {
    await pruneResources(file, pages, new Pacer(job));
  } catch (error) {
    if (!(error instanceof Failure) || job.signal.aborted) throw error;
    return job.warn(`unused fonts and pictures were not all looked for: ${error.message}`);
  }
  // As objects of their own, the lists that are equal are stored once.
  for (const { dict, resources } of pages) put(dict, "Resources", file.add(resources));
  for (const node of containersOf(file)) {
    if (getName(node, "Type") === "Pages") put(node as PDFDict, "Resources", undefined);
  }
}

async function recompressAll(job: Job, file: PdfFile): Promise<void> {
  const twins = findTwins(file), pacer = new Pacer(job);
  // Archives and printers look for XMP in a file's bytes, and PDF/A-1 demands that they can.
  const showsXmp = /pdfaid:part|pdfxid:/.test(readPacket(file));
  for (const stream of containersOf(file)) {
    if (!(stream instanceof PDFRawStream) || twins.has(stream)) continue;
    if (showsXmp && getName(stream, "Type") === "Metadata") continue;
    await pacer.pause();
    const smaller = recompressed(stream);
    if (smaller !== stream) overwrite(stream, smaller);
  }
  for (const [twin, first] of twins) {
    if (twin instanceof PDFRawStream && first instanceof PDFRawStream) overwrite(twin, first);
  }
}

/** Never larger than the input, whose encryption it keeps. It loses nothing unless `maxBytes` cannot be met otherwise. */
export async function optimizePdf(
  job: Job,
  input: PdfInput & { name: string },
  { maxBytes = Infinity, dropSignatures = false }: { maxBytes?: number; dropSignatures?: boolean },
): Promise<Optimized> {
  const source = openDecrypted(job, { ...input, keepEncryption: true }), { file, security } = source;
  const fitsAlready = input.bytes.length <= maxBytes;
  if (!dropSignatures && listFields(file).some(isSigned)) {
    const remedy = "give the signatures up with drop_signatures (--drop-signatures)";
    if (!fitsAlready) {
      const problem = `${fileSizeText(maxBytes)} cannot be reached: ${input.name} is signed, and so must stay as it is`;
      throw new Failure(problem, remedy, "out_of_reach");
    }
    job.warn(`${input.name} is signed, so the output is a copy of it; to shrink it, ${remedy}`);
    return { output: input.bytes };
  }
  const warnings: string[] = [];
  requireUnsigned({ ...job, warn: (message) => warnings.push(message) }, source, input.name, "optimizing", true);
  await dropUnusedResources(job, source);
  await recompressAll(job, file);

  const twins = findTwins(file), kind = mayPackObjects(file) ? "stream" : "table";
  const save = (replacements: Replacements = new Map()): Output => {
    const stored = new Map([...twins, ...replacements]);
    for (const [twin, first] of twins) stored.set(twin, replacements.get(first) ?? first);
    return rewriteInParts(file, { security, kind, level: 9, twins: stored });
  };
  const output = save(), size = outputSize(output);
  if (fitsAlready && size >= input.bytes.length) return { output: input.bytes };
  warnings.forEach((message) => job.warn(message));
  if (size <= maxBytes) return { output };
  return (await import("./fit_pictures.ts")).fitPictures(job, source, twins, save, maxBytes);
}
