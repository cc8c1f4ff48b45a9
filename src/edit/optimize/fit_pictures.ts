import { fileSizeText } from "../../base/file_size.ts";
import { Failure } from "../../base/failure.ts";
import { type Output, outputSize } from "../../base/output.ts";
import { plural } from "../../base/printable.ts";
import { downsample } from "../../images/pixels.ts";
import type { PDFObject, PDFRawStream } from "../../pdf/mod.ts";
import { type Job, type OpenFile, Pacer } from "../job.ts";
import { canLower, type Decoded, decodePicture, lowered, type Setting, sizeAt } from "./picture.ts";
import { storedSize } from "./recompress.ts";
import { type Shown, shownPictures } from "./shown_pictures.ts";

/** From what print needs down to where the text of a scan can still be read. */
const SETTINGS: Setting[] = [
  [600, 90],
  [300, 90],
  [300, 80],
  [250, 75],
  [200, 75],
  [175, 70],
  [150, 65],
  [135, 60],
  [120, 55],
  [110, 50],
  [96, 45],
  [85, 40],
  [72, 30],
].map(([dpi, quality]) => ({ dpi, quality }));
/** Decoding is the slow part of each trial, so this many bytes of pixels are kept for the next. */
const KEPT_PIXEL_BYTES = 400_000_000;

/** What to store in place of some streams. */
export type Replacements = Map<PDFObject, PDFRawStream>;

/** The harshest setting that any picture got. */
export interface Lowering extends Setting {
  count: number;
}

/** Makes each picture under any setting. */
class Trials {
  private readonly kept = new Map<PDFRawStream, Decoded | undefined>();
  private keptBytes = 0;
  private done = 0;
  private readonly pacer: Pacer;

  constructor(
    private readonly job: Job,
    private readonly source: OpenFile,
    readonly pictures: [PDFRawStream, Shown][],
  ) {
    // A long scan takes as long as its pages need.
    this.pacer = new Pacer(job, Infinity);
  }

  get undecodable(): number {
    return [...this.kept.values()].filter((decoded) => !decoded).length;
  }

  private async decoded(image: PDFRawStream, shown: Shown): Promise<Decoded | undefined> {
    if (this.kept.has(image)) return this.kept.get(image);
    const full = await decodePicture(this.job, this.source.file, image);
    const decoded = full && { ...full, ...downsample(full, ...sizeAt(image, shown, SETTINGS[0].dpi)) };
    if (decoded && this.keptBytes + decoded.data.length > KEPT_PIXEL_BYTES) return decoded;
    this.keptBytes += decoded?.data.length ?? 0;
    this.kept.set(image, decoded);
    return decoded;
  }

  async at(setting: Setting): Promise<Replacements> {
    const made: Replacements = new Map();
    for (const [image, shown] of this.pictures) {
      await this.pacer.pause();
      const decoded = await this.decoded(image, shown), other = decoded && lowered(image, decoded, shown, setting);
      if (other && other !== image) made.set(image, other);
      this.job.progress(++this.done, this.pictures.length * Math.ceil(Math.log2(SETTINGS.length + 1)));
    }
    return made;
  }
}

/**
 * Lowers pictures until `save` gives at most `maxBytes`: by the mildest setting that is enough, and only as many
 * pictures as need it. The rest get the setting before. `twins` are not stored, and so cost nothing.
 */
export async function fitPictures(
  job: Job,
  source: OpenFile,
  twins: ReadonlyMap<PDFObject, PDFObject>,
  save: (replacements: Replacements) => Output,
  maxBytes: number,
): Promise<{ output: Output; lowering: Lowering }> {
  const shown = await shownPictures(source, twins, new Pacer(job));
  const trials = new Trials(job, source, [...shown].filter(([image]) => canLower(image)));
  let [tooLarge, fitting] = [-1, SETTINGS.length];
  let milder: Replacements = new Map(), enough: Replacements | undefined;
  let output = save(milder), smallest = outputSize(output);
  while (trials.pictures.length > 0 && fitting - tooLarge > 1) {
    const middle = Math.ceil((tooLarge + fitting) / 2), made = await trials.at(SETTINGS[middle]), saved = save(made);
    smallest = Math.min(smallest, outputSize(saved));
    if (outputSize(saved) > maxBytes) [tooLarge, milder] = [middle, made];
    else [fitting, enough, output] = [middle, made, saved];
  }
  if (!enough) throw outOfReach(maxBytes, smallest, trials.pictures.length > 0);
  if (trials.undecodable > 0) {
    job.warn(`${plural(trials.undecodable, "picture")} could not be decoded, and stayed as before`);
  }

  const mixed = spendRoom(enough, milder, maxBytes - outputSize(output)), better = save(mixed);
  const fits = outputSize(better) <= maxBytes;
  return { output: fits ? better : output, lowering: { ...SETTINGS[fitting], count: (fits ? mixed : enough).size } };
}

/** Gives pictures their milder form while there is room, the cheapest first. */
function spendRoom(enough: Replacements, milder: Replacements, room: number): Replacements {
  const mixed = new Map(enough);
  const steps = [...enough].map(([image, harsh]) => {
    const mild = milder.get(image);
    // Encryption pads a stream, and a longer /Length may take a digit more.
    return { image, mild, cost: storedSize(mild ?? image as PDFRawStream) - storedSize(harsh) + 32 };
  });
  for (const { image, mild, cost } of steps.sort((a, b) => a.cost - b.cost)) {
    if ((room -= cost) < 0) break;
    if (mild) mixed.set(image, mild);
    else mixed.delete(image);
  }
  return mixed;
}

function outOfReach(maxBytes: number, smallest: number, hasPictures: boolean): Failure {
  const { dpi, quality } = SETTINGS.at(-1)!;
  const how = hasPictures
    ? `with pictures at ${dpi} dpi and quality ${quality}`
    : "and it has no picture that can be lowered";
  return new Failure(
    `${fileSizeText(maxBytes)} cannot be reached: the smallest is ${
      fileSizeText(smallest)
    }, ${how}; nothing was written`,
    `ask for ${fileSizeText(smallest)} or more, or split the PDF`,
    "out_of_reach",
  );
}
