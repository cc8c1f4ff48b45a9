import { enclose, touches } from "../model/box.ts";
import type { Glyph, HiddenHandling, HiddenText, PageContent } from "../model/page_content.ts";
import { splitWhere } from "./split_where.ts";

/** In ems. */
const [WIDEST_SPACE, COPY_REACH] = [1, 4];
/** In characters. A shorter text may be nearby by chance. */
const SHORTEST_COPY = 5;
/** On a page. Looking for each of more would take long. */
const MOST_COPIES = 200;

function isBeside(before: Glyph, glyph: Glyph): boolean {
  const { size, angle } = glyph.style, [cos, sin] = [Math.cos(angle * Math.PI / 180), Math.sin(angle * Math.PI / 180)];
  const drop = cos * (glyph.y - before.y) - sin * (glyph.x - before.x);
  return Math.abs(drop) < size / 2 && touches(before, glyph, WIDEST_SPACE * size);
}

function spelled(glyphs: readonly Glyph[]): string {
  return glyphs.map(({ text }) => text).join("");
}

/**
 * Producers pad with white punctuation, cover a label in a drawing, and indent a title's second line with a white copy
 * of its start. None of that says anything that the page does not.
 */
function saysNothing(run: Glyph[], page: readonly Glyph[]): boolean {
  const text = spelled(run).replace(/\p{P}{1,3}$/u, ""), { hidden, size } = run[0].style, box = enclose(run);
  if (!/[\p{L}\p{N}]/u.test(text) || (/^\p{L}$/u.test(text) && (hidden === "covered" || hidden === "clipped"))) {
    return true;
  }
  return text.length >= SHORTEST_COPY &&
    spelled(page.filter((glyph) => !glyph.style.hidden && touches(glyph, box, COPY_REACH * size))).includes(text);
}

/** Hidden glyphs side by side. */
function hiddenRuns({ glyphs }: PageContent): Glyph[][] {
  if (!glyphs.some(({ style }) => style.hidden)) return [];
  return splitWhere(glyphs, (before, glyph) => before.style.hidden !== glyph.style.hidden || !isBeside(before, glyph))
    .filter((run) => run[0].style.hidden).filter((run, i) => !saysNothing(run, i < MOST_COPIES ? glyphs : []));
}

export function hiddenTextOf(page: PageContent): HiddenText[] {
  return page.handledHidden?.texts ?? hiddenRuns(page).map((run) => ({
    reason: run[0].style.hidden!,
    text: run.map(({ text, afterSpace }, i) => i > 0 && afterSpace ? ` ${text}` : text).join(""),
    box: enclose(run),
  }));
}

function marked(page: PageContent): Glyph[] {
  const texts = new Map<Glyph, string>();
  for (const run of hiddenRuns(page)) {
    // A bracket of its own would let the text seem to end early.
    run.forEach((glyph) => texts.set(glyph, glyph.text.replaceAll("[", "(").replaceAll("]", ")")));
    texts.set(run[0], `[hidden: ${texts.get(run[0])}`).set(run.at(-1)!, `${texts.get(run.at(-1)!)}]`);
  }
  return page.glyphs.map((glyph) => texts.has(glyph) ? { ...glyph, text: texts.get(glyph)! } : glyph);
}

function omitted({ glyphs }: PageContent): Glyph[] {
  let spaced = false;
  return glyphs.flatMap((glyph) => {
    const afterSpace = spaced || glyph.afterSpace;
    spaced = afterSpace && glyph.style.hidden !== undefined;
    return glyph.style.hidden ? [] : afterSpace === glyph.afterSpace ? glyph : { ...glyph, afterSpace };
  });
}

export function handleHidden(page: PageContent, handling: HiddenHandling): PageContent {
  if (handling === "keep" || !page.glyphs.some(({ style }) => style.hidden)) return page;
  const glyphs = handling === "mark" ? marked(page) : omitted(page);
  return { ...page, glyphs, handledHidden: { handling, texts: hiddenTextOf(page) } };
}
