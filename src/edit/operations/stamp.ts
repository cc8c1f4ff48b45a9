// What runs over many pages and is no part of their content: numbers, marks, letterheads.
import * as z from "zod";
import { latin1Text } from "../../base/bytes.ts";
import { Failure, quote } from "../../base/failure.ts";
import { nearest } from "../../base/nearest.ts";
import { plural } from "../../base/printable.ts";
import type { Typesetter } from "../../model/font.ts";
import type { Size } from "../../model/frame.ts";
import { dictOf, put } from "../../pdf/mod.ts";
import { dictionary, reals } from "../../pdf/syntax.ts";
import { multiply } from "../content/geometry.ts";
import { shownSize } from "../content/page_space.ts";
import { Claims } from "../document/claims.ts";
import { openDecrypted } from "../job.ts";
import { annotationsOf, normalAppearance } from "../objects/annotations.ts";
import type { Placing } from "../overlay/overlay.ts";
import { pageForm } from "../overlay/page_form.ts";
import type { Editor } from "./editor.ts";
import { type Arguments, defineOperation, layering, length, type Operation, type Report } from "./operation.ts";
import { place, placement, roomAt, type Spot, spotsOf } from "./place.ts";
import { type Block, setText, textItemsOf, textLook, typesetterFor } from "./set_text.ts";
import { fitted, pictureBlocks, placed } from "./write_on.ts";

const input = {
  text: z.string().min(1).optional(),
  source: z.string().optional(),
  source_page: z.int().min(1).default(1),
  bates_start: z.int().min(0).default(1),
  bates_digits: z.int().min(1).max(15).default(6),
  ...place,
  ...textLook,
  height: length.optional(),
  ...layering,
};

type Stamp = Arguments<typeof input>;

const STAMP_SIZE = 10;
const WATERMARK = { color: "#808080", opacity: 0.3, share: 0.7, largest: 150 };
const MARKS = ["page", "pages", "file", "bates", "date"];

function hasPlace({ x, y, at, after }: Stamp): boolean {
  return [x, y, at, after].some((value) => value !== undefined);
}

function placingOf(args: Stamp, { page }: Spot, isWatermark: boolean): Placing {
  const isHigh = args.at ? args.at.includes("top") : (args.y ?? 0) < shownSize(page).height / 2;
  return {
    under: args.under,
    artifact: isWatermark || args.at === "center" ? "Watermark" : isHigh ? "Header" : "Footer",
  };
}

/** `{{` and `}}` stand for braces. */
function filled(text: string, values: Record<string, string | number | undefined>): string {
  return text.replace(/\{\{|\}\}|\{(\w+)\}/g, (whole, name?: string) => {
    if (!name) return whole[0];
    if (!MARKS.includes(name)) {
      throw new Failure(
        `${quote(whole)} stands for nothing`,
        `did you mean {${nearest(name, MARKS)}}? Write {{ for a brace`,
      );
    }
    if (values[name] === undefined) {
      throw new Failure("{file} needs a PDF that comes from a file", "write the name out");
    }
    return String(values[name]);
  });
}

/** Along the diagonal, and as large as fits. */
function watermarkBlock(editor: Editor, text: string, args: Stamp, spot: Spot, typesetter: Typesetter): [Block, Stamp] {
  const { width, height } = shownSize(spot.page);
  const rotate = args.rotate ?? (args.at === "center" ? -Math.atan2(height, width) * 180 / Math.PI : 0);
  const look = { color: WATERMARK.color, bold: true, align: "center" as const, ...args };
  const unit = setText(text, { ...look, size: 1, width: undefined }, typesetter);
  const [cos, sin] = [Math.cos, Math.sin].map((part) => Math.abs(part(rotate * Math.PI / 180)));
  const fits = Math.min(
    width / (unit.width * cos + unit.height * sin),
    height / (unit.width * sin + unit.height * cos),
  );
  const block = setText(text, { size: Math.min(WATERMARK.largest, WATERMARK.share * fits), ...look }, typesetter);
  if (editor.claims.part("PDF/A") !== 1 || args.opacity !== undefined) {
    return [block, { opacity: WATERMARK.opacity, ...args, rotate }];
  }
  // PDF/A-1 has no transparency, so the page shows through hollow letters.
  for (const item of textItemsOf(block.items)) {
    item.look = { ...item.look, fill: undefined, stroke: { paint: look.color, width: item.look.size / 100 } };
  }
  return [block, { ...args, rotate }];
}

async function stampText(
  editor: Editor,
  text: string,
  args: Stamp,
  spots: Spot[],
  isWatermark: boolean,
): Promise<Report> {
  const { fileName: file, pages, means } = editor, date = means.date.toISOString().slice(0, 10);
  const bates = (at: number): string => String(args.bates_start + at).padStart(args.bates_digits, "0");
  const texts = spots.map(({ index }, at) =>
    filled(text, { page: index + 1, pages: pages.length, file, date, bates: bates(at) })
  );
  const typesetter = await typesetterFor(editor, texts.slice(0, 1), args);
  for (const [at, spot] of spots.entries()) {
    await editor.pacer.pause();
    const [block, laying] = isWatermark
      ? watermarkBlock(editor, texts[at], args, spot, typesetter)
      : [setText(texts[at], { size: STAMP_SIZE, ...args }, typesetter, roomAt(spot, args).width), args];
    editor.overlay.draw(spot.page, [placed(editor, spot, laying, block)], placingOf(args, spot, isWatermark));
  }
  const count = spots.length;
  if (!/(?<!\{)(\{\{)*\{bates\}/.test(text)) return { count };
  return { count, first_bates: bates(0), last_bates: bates(count - 1), next_bates: args.bates_start + count };
}

async function stampPicture(
  editor: Editor,
  source: string,
  args: Stamp,
  spots: Spot[],
  isWatermark: boolean,
): Promise<void> {
  const blockOf = await pictureBlocks(editor, await editor.means.picture(source));
  const laying = { opacity: isWatermark ? WATERMARK.opacity : undefined, ...args };
  for (const spot of spots) {
    await editor.pacer.pause();
    const item = placed(editor, spot, laying, blockOf(args, roomAt(spot, args)));
    editor.overlay.draw(spot.page, [item], placingOf(args, spot, isWatermark));
  }
}

async function stampPage(
  editor: Editor,
  input: { bytes: Uint8Array; name: string },
  args: Stamp,
  spots: Spot[],
): Promise<void> {
  const { job, file, claims, overlay } = editor, other = openDecrypted({ ...job, warn() {} }, input);
  const page = other.pages[args.source_page - 1];
  if (!page) {
    throw new Failure(`${input.name} has no page ${args.source_page}: it has ${plural(other.pages.length, "page")}`);
  }
  if (annotationsOf(page).some(normalAppearance)) {
    job.warn(`the comments and fields of ${input.name} are not part of the stamp; flatten it first to keep them`);
  }
  const theirs = new Claims(other.file, job.warn);
  for (const standard of ["PDF/A", "PDF/UA"] as const) {
    if (theirs.part(standard) !== claims.part(standard)) {
      claims.drop(standard, `the page from ${input.name} makes no such claim`);
    }
  }
  const natural: Size = shownSize(page), form = pageForm(file, other.file, page), { opacity = 1 } = args;
  // As a group it fades as a whole.
  if (opacity < 1) put(dictOf(file.resolve(form))!, "Group", { S: "Transparency" });
  const fade = opacity < 1 && `<</Fade ${file.add({ ca: opacity, CA: opacity })}>>`;
  const resources = dictionary({ XObject: `<</Page ${form}>>`, ExtGState: fade });
  for (const spot of spots) {
    await editor.pacer.pause();
    const size = fitted(natural, args, roomAt(spot, args)), scale = size.width / natural.width;
    const toShown = placement(editor, spot, args, { ...size, baseline: size.height });
    const matrix = [[scale, 0, 0, -scale, 0, size.height], toShown, [1, 0, 0, -1, 0, shownSize(spot.page).height]]
      .reduce(multiply);
    const content = `${fade ? "/Fade gs " : ""}${reals([...matrix], 5)} cm /Page Do`;
    overlay.drawOperators(spot.page, placingOf(args, spot, false), () => ({ content, resources }));
  }
}

function stamping(isWatermark: boolean): Operation {
  return defineOperation({
    input,
    async run(given, editor) {
      const { text, source } = given;
      if ((text === undefined) === (source === undefined)) throw new Failure("it takes one of text and source");
      const file = source === undefined ? undefined : await editor.means.file(source);
      const isPdf = !!file && latin1Text(file.bytes.subarray(0, 1032)).includes("%PDF-");
      const usual: Partial<Stamp> = isPdf
        ? { at: "center", margin: 0 }
        : { at: isWatermark ? "center" : "bottom-right" };
      const args = hasPlace(given) ? given : { ...usual, ...given };
      const spots = await spotsOf(editor, args, "all");
      editor.noteAddition();
      if (text) return await stampText(editor, text, args, spots, isWatermark);
      if (isPdf) await stampPage(editor, file, { under: isWatermark, ...args }, spots);
      else await stampPicture(editor, source!, args, spots, isWatermark);
      return { count: spots.length };
    },
  });
}

export const stamp: Operation = stamping(false);
export const watermark: Operation = stamping(true);
