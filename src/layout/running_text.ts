import { Failure } from "../base/failure.ts";
import type { RunningText, Settings } from "../model/draft.ts";
import type { Typesetter } from "../model/font.ts";
import type { Edges, Item, Size } from "../model/frame.ts";
import { unshield } from "../model/shield.ts";
import { inMillimetres } from "./cursor.ts";
import { plainWidth, setPlain } from "./plain_text.ts";

const SIDES = ["left", "center", "right"] as const;
const LEADING = 1.2;
/** Kept free between the band and the edge of the paper, and between it and the text. */
const CLEARANCE = 3;

export interface PageFacts extends Size {
  margins: Edges;
  page: number;
  pages: number;
  section?: string;
}

export function runningTexts(running: RunningText | undefined, title: string | undefined): string[] {
  return running ? SIDES.map((side) => fill(running[side] ?? "", { page: 1, pages: 1, title })) : [];
}

function fill(template: string, values: Record<string, string | number | undefined>): string {
  return unshield(template.replace(/\{(page|pages|title|section)\}/g, (_, name) => String(values[name] ?? "")));
}

export function namesSection(running: RunningText | undefined): boolean {
  return SIDES.some((side) => running?.[side]?.includes("{section}"));
}

/** A header or footer, in the middle of its margin, so that it never moves the page's content. */
export function runningItems(
  where: "header" | "footer",
  running: RunningText,
  facts: PageFacts,
  settings: Settings,
  typesetter: Typesetter,
): Item[] {
  const { width: paperWidth, height: paperHeight, margins, page, pages, section = "" } = facts;
  const { title } = settings;
  const { style } = running;
  const width = paperWidth - margins.left - margins.right;
  const texts = SIDES.map((align) => {
    return {
      text: fill(running[align] ?? "", { page, pages, title, section }),
      style,
      lineHeight: LEADING * style.size,
      align,
    };
  });
  const widths = shareWidth(texts.map((text) => plainWidth(text, typesetter)), width, style.size);
  const parts = texts.map((text, at) => widths[at] ? setPlain(text, widths[at], typesetter) : undefined);

  const height = Math.max(...parts.map((part) => part?.height ?? 0));
  const margin = where === "header" ? margins.top : margins.bottom;
  if (height + 2 * CLEARANCE > margin) {
    // The rest was tried when it was set, so a chapter's title is what must give way.
    const letters = [...section];
    if (letters.length > 0) {
      const kept = letters.slice(0, Math.max(0, Math.floor(0.8 * letters.length) - 1)).join("").trimEnd();
      return runningItems(where, running, { ...facts, section: kept && `${kept}…` }, settings, typesetter);
    }
    throw new Failure(
      `the ${where} needs a margin of ${Math.ceil(inMillimetres(height + 2 * CLEARANCE))} mm, and has ${
        inMillimetres(margin)
      }`,
      "shorten it, or create the document with larger margins",
    );
  }
  const y = (margin - height) / 2 + (where === "header" ? 0 : paperHeight - margin);
  return parts.flatMap((part, at) => part?.itemsAt({ x: margins.left + (width - widths[at]) * at / 2, y }) ?? []);
}

/** Widths for left, centre and right that cannot overlap, with the centre in the middle. */
function shareWidth([left, center, right]: number[], width: number, gap: number): number[] {
  const share = (a: number, b: number, room: number): number => Math.min(a, Math.max(room / 2, room - b));
  if (!center) return [share(left, right, width - gap), 0, share(right, left, width - gap)];
  const sides = 2 * Math.max(left, right);
  const middle = share(center, sides, width - 2 * gap);
  const side = (width - 2 * gap - middle) / 2;
  return [Math.min(left, side), middle, Math.min(right, side)];
}
