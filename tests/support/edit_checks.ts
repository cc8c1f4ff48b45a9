// What outside readers say of an edited PDF.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { judge, tryJudge } from "./judges.ts";

const POINTS_PER_MM = 72 / 25.4;
/** At a round resolution, glyphs often fall exactly between two subpixels, and the last bit of a sum decides. */
const DPI = 97;

export async function assertSound(path) {
  await judge("qpdf", ["--check", path]);
}

/** Every object with its streams decompressed, one byte a character. */
export async function decompressed(path) {
  const { bytes } = await judge("qpdf", [
    "--qdf",
    "--object-streams=disable",
    "--preserve-unreferenced",
    "--warning-exit-0",
    path,
    "-",
  ]);
  return Buffer.from(bytes).toString("latin1").replace(/^%(% (Original|Contents|Page)|QDF).*$/gm, "");
}

/** Whether the word is in the text in any case, as UTF-8 or UTF-16, plain or in hexadecimal. */
export function spells(text, word) {
  const encoded = [Buffer.from(word), Buffer.from(word, "utf16le").swap16()];
  const lower = text.toLowerCase();
  return encoded.some((bytes) => ["latin1", "hex"].some((form) => lower.includes(bytes.toString(form).toLowerCase())));
}

export async function popplerText(path, ...options) {
  return (await judge("pdftotext", ["-q", ...options, path, "-"])).stdout;
}

/** The file is sound, and no outside reader finds Zorblatt, the word that the redaction tests hide. */
export async function assertGone(path) {
  await assertSound(path);
  assert.ok(!spells(await decompressed(path), "orblatt"), "it is in an object");
  const mupdf = (await judge("mutool", ["draw", "-q", "-F", "text", "-o", "-", path])).stdout;
  for (const text of [await popplerText(path), mupdf]) assert.doesNotMatch(text.replace(/\s/g, ""), /zor|blatt/i);
}

export async function wordsOn(path, page) {
  const listing = await popplerText(path, "-bbox", "-cropbox", "-f", `${page}`, "-l", `${page}`);
  return [...listing.matchAll(/<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<\/word>/g)]
    .map((found) => ({ text: found[5], box: found.slice(1, 5).map(Number) }));
}

/** In points: an edge is smoothed into the pixel beside it, and is reported to 0.1 mm. */
const MARGIN = 1.2;

function isWithin(boxes, x, y) {
  return boxes.some(([left, top, right, bottom]) =>
    x >= left - MARGIN && x <= right + MARGIN && y >= top - MARGIN && y <= bottom + MARGIN
  );
}

async function colourPixels(path, page, options) {
  const { bytes } = await judge("pdftoppm", [
    "-q",
    ...options,
    "-cropbox",
    "-r",
    `${DPI}`,
    "-f",
    `${page}`,
    "-l",
    `${page}`,
    path,
  ]);
  const [header, width] = Buffer.from(bytes.subarray(0, 30)).toString("latin1").match(/^P6\s(\d+)\s\d+\s255\s/);
  return { width: Number(width), pixels: bytes.subarray(header.length) };
}

/** Boxes are in points from the top left. */
export async function assertSamePixels(
  before,
  after,
  { page = 1, pageAfter = page, except = [], tolerance = 0, options = [] } = {},
) {
  const [old, fresh] = await Promise.all([
    colourPixels(before, page, options),
    colourPixels(after, pageAfter, options),
  ]);
  assert.equal(fresh.pixels.length, old.pixels.length, "the page changed size");
  for (let at = 0; at < old.pixels.length; at++) {
    if (Math.abs(old.pixels[at] - fresh.pixels[at]) <= tolerance) continue;
    const [x, y] = [Math.floor(at / 3) % old.width, Math.floor(at / 3 / old.width)].map((n) => (n + 0.5) * 72 / DPI);
    assert.ok(
      isWithin(except, x, y),
      `page ${page}: the pixel at ${x}, ${y} went from ${old.pixels[at]} to ${fresh.pixels[at]}`,
    );
  }
}

export function boxesOn(page, redactions) {
  return redactions.filter(({ page_index, bbox }) => page_index === page - 1 && bbox)
    .map(({ bbox: { x, y, width, height } }) => [x, y, x + width, y + height].map((mm) => mm * POINTS_PER_MM));
}

/** Outside the reported boxes, every word keeps its place to 0.1 pt, and every pixel its value. */
export async function assertRestUntouched(before, after, redactions, { page = 1 } = {}) {
  const boxes = boxesOn(page, redactions);
  const [old, fresh] = await Promise.all([wordsOn(before, page), wordsOn(after, page)]);
  const byText = Map.groupBy(fresh, ({ text }) => text);
  for (const { text, box } of old) {
    const stays = byText.get(text)?.some((word) => word.box.every((edge, side) => Math.abs(edge - box[side]) < 0.1));
    const isHit = boxes.some((hit) => hit[0] <= box[2] && box[0] <= hit[2] && hit[1] <= box[3] && box[1] <= hit[3]);
    assert.ok(stays || isHit, `page ${page}: ${text} at ${box} moved or went`);
  }
  await assertSamePixels(before, after, { page, except: boxes });
}

/** The fields as qpdf reads them: full name to its JSON record. */
export async function qpdfFields(path) {
  const { stdout } = await judge("qpdf", ["--json", "--json-key=acroform", "--warning-exit-0", path]);
  return JSON.parse(stdout).acroform.fields.map((field) => {
    const plain = (value) => typeof value === "string" ? value.replace(/^(u:|\/)/, "") : value;
    return { ...field, value: Array.isArray(field.value) ? field.value.map(plain) : plain(field.value) };
  });
}

/** The rules of a standard that veraPDF finds broken, for each path. */
export async function brokenRules(flavour, paths) {
  const { stdout } = await tryJudge("verapdf", ["-f", flavour, "--format", "text", "-v", ...paths]);
  const reports = stdout.split(/^(?=\S)/m);
  return paths.map((path) => {
    const report = reports.find((each) => each.includes(path));
    assert.ok(report, `veraPDF said nothing of ${path}`);
    return !/^(PASS|FAIL)/.test(report)
      ? ["unreadable"]
      : [...report.matchAll(/^\s+FAIL (\S+)/gm)].map(([, rule]) => rule);
  });
}
