// Highlights, strike-outs, comments and links.
import * as z from "zod";
import { Failure, quote } from "../../base/failure.ts";
import { plural } from "../../base/printable.ts";
import { boxOf, rectOf } from "../../model/bounds.ts";
import {
  type Box,
  enclose,
  grow,
  invert,
  type Matrix,
  multiply,
  transformBox,
  transformPoint,
} from "../../model/box.ts";
import { channelsOf } from "../../model/color.ts";
import { type Item, type Path, rect, rectPath } from "../../model/frame.ts";
import { linkTarget } from "../../model/link_target.ts";
import type { Glyph } from "../../model/page_content.ts";
import type { Color } from "../../model/style.ts";
import { type LiteralDict, type Page, textString } from "../../pdf/mod.ts";
import { dateLiteral } from "../../pdf/syntax.ts";
import { shownSize, toShown } from "../content/page_space.ts";
import { linkEntries } from "../overlay/overlay.ts";
import { matching } from "../replace/word_pattern.ts";
import type { Editor } from "./editor.ts";
import { chosen, findWords, linesOf, notFound } from "./find_words.ts";
import { type Arguments, color, defineOperation, length, type Operation, words } from "./operation.ts";
import { place, placement, spotsOf, turn } from "./place.ts";

const target = { find: words.optional(), ...place, ...matching, width: length.optional(), height: length.optional() };
const remark = { author: z.string().optional(), color: color.optional() };

/** A box in a space whose x runs along the text. */
interface Quad {
  box: Box;
  toPage: Matrix;
}

interface Target {
  page: Page;
  quads: Quad[];
  text?: string;
}

const ICON = 16;
/** Printed, and neither zoomed nor turned with the page. */
const NOTE_FLAGS = 4 | 8 | 16;
const STRIKE_SHARE = 1 / 14;

function quadOf(glyphs: Glyph[]): Quad {
  const toPage = turn(glyphs[0].style.angle);
  return { toPage, box: enclose(glyphs.map((glyph) => transformBox(glyph, invert(toPage)))) };
}

/** The words that `find` names, or else a box at a place. */
async function targetsOf(editor: Editor, args: Arguments<typeof target>): Promise<Target[]> {
  const { find, width, height } = args;
  if (find === undefined) {
    if (!width || !height) throw new Failure("it needs find, or a place with width and height");
    return (await spotsOf(editor, args, "1")).map((spot) => {
      const toPage = placement(editor, spot, args, { width, height, baseline: height });
      return { page: spot.page, quads: [{ box: boxOf({ x: 0, y: 0, width, height }), toPage }] };
    });
  }
  if ([args.x, args.y, args.at, args.after].some((value) => value !== undefined)) {
    throw new Failure("find is its place", "leave out x, y, at and after");
  }
  const indexes = editor.indexesOf(args.pages), texts = await editor.textsOf(indexes);
  const all = findWords(indexes, texts, find, { match_case: false, ...args });
  if (all.length === 0) throw notFound(indexes, texts, find);
  return chosen(all, find, args.occurrence).map((found) => ({
    page: editor.pages[found.pageIndex],
    quads: linesOf(found).map(quadOf),
    text: found.page.text.slice(found.start, found.end).replace(/\s+/g, " "),
  }));
}

function boxAround(quads: readonly Quad[]): Box {
  return enclose(quads.map(({ box, toPage }) => transformBox(box, toPage)));
}

/** In the order that viewers expect, which is not the one that the standard gives. */
function quadPoints({ page, quads }: Target): number[] {
  return quads.flatMap(({ box: { left, top, right, bottom }, toPage }) => {
    const toUser = multiply(toPage, invert(toShown(page)));
    return [[left, top], [right, top], [left, bottom], [right, bottom]].flatMap(([x, y]) =>
      transformPoint(x, y, toUser)
    );
  });
}

function remarkEntries({ file, means }: Editor, text: string, author: string | undefined, color: Color): LiteralDict {
  return {
    Contents: textString(text),
    T: author ? textString(author) : undefined,
    C: channelsOf(color).map((channel) => channel / 255),
    M: file.parse(dateLiteral(means.date)),
  };
}

function marking(Subtype: string, usual: Color, paint: (box: Box, color: Color, isOpaque: boolean) => Item): Operation {
  return defineOperation({
    input: { ...target, text: z.string().optional(), ...remark },
    kind: () => "comment",
    async run(args, editor) {
      const { overlay, claims } = editor, { color = usual } = args, targets = await targetsOf(editor, args);
      for (const each of targets) {
        await editor.pacer.pause();
        const box = boxAround(each.quads);
        const items = each.quads.map(({ box, toPage }): Item => (
          { kind: "group", transform: toPage, items: [paint(box, color, claims.part("PDF/A") === 1)] }
        ));
        overlay.annotate(each.page, box, {
          Subtype,
          ...remarkEntries(editor, args.text || each.text || Subtype, args.author, color),
          QuadPoints: quadPoints(each),
          AP: { N: overlay.appearance(each.page, box, items) },
        });
      }
      return { count: targets.length };
    },
  });
}

export const highlight: Operation = marking("Highlight", "#ffeb3b", (box, color, isOpaque) => {
  const { x, y, width, height } = rectOf(box);
  // PDF/A-1 has no blending, and a frame hides nothing.
  if (isOpaque) return { kind: "path", path: rectPath(rectOf(grow(box, -0.75))), stroke: { paint: color, width: 1.5 } };
  return { kind: "group", blend: "multiply", items: [rect(x, y, width, height, color)] };
});

export const strike: Operation = marking("StrikeOut", "#d32f2f", (box, color) => {
  const { x, y, width, height } = rectOf(box);
  return rect(x, y + height / 2, width, height * STRIKE_SHARE, color);
});

function bubble({ left, top }: Box, fill: Color): Item[] {
  const through = (...points: number[][]): Path => points.map(([x, y], at) => [at ? "L" : "M", left + x, top + y]);
  const stroke = { paint: "#404040", width: 0.75 };
  const outline = through([1, 1], [15, 1], [15, 11], [8, 11], [4, 15], [4, 11], [1, 11]);
  return [
    { kind: "path", path: [...outline, ["Z"]], fill, stroke },
    { kind: "path", path: [...through([4, 4.5], [12, 4.5]), ...through([4, 7.5], [12, 7.5])], stroke },
  ];
}

export const comment: Operation = defineOperation({
  input: { text: z.string().min(1), find: target.find, ...place, ...matching, ...remark },
  kind: () => "comment",
  async run(args, editor) {
    const { color = "#ffeb3b" } = args, targets = await targetsOf(editor, { ...args, width: ICON, height: ICON });
    for (const { page, quads, text } of targets) {
      let box = boxAround(quads.slice(-1));
      if (text !== undefined) {
        // Over the end of the words, like a footnote's mark.
        const x = Math.min(box.right - ICON / 4, shownSize(page).width - ICON);
        box = boxOf({ x, y: Math.max(0, box.top - ICON * 0.8), width: ICON, height: ICON });
      }
      editor.overlay.annotate(page, box, {
        Subtype: "Text",
        Name: "Comment",
        // On a turned page, viewers would swing an icon that keeps upright about its corner.
        F: page.rotate === 0 ? NOTE_FLAGS : 4,
        ...remarkEntries(editor, args.text, args.author, color),
        AP: { N: editor.overlay.appearance(page, box, bubble(box, color)) },
      });
    }
    return { count: targets.length };
  },
});

export function destinationOf({ pages, overlay, claims }: Editor, number: number): LiteralDict {
  if (number > pages.length) throw new Failure(`there is no page ${number}: it has ${plural(pages.length, "page")}`);
  return overlay.destination(pages[number - 1], claims.part("PDF/UA") === 2);
}

function uriOf(url: string): LiteralDict {
  const uri = linkTarget(url);
  if (!uri || !/^\w+:/.test(uri)) {
    throw new Failure(`${quote(url)} is not a web, mail or phone address`, "start it with https://");
  }
  return { A: { S: "URI", URI: textString(uri) } };
}

export const link: Operation = defineOperation({
  input: { url: z.string().optional(), to_page: z.int().min(1).optional(), ...target },
  async run(args, editor) {
    const { url, to_page } = args;
    if ((url === undefined) === (to_page === undefined)) throw new Failure("it takes one of url and to_page");
    const action = url === undefined ? destinationOf(editor, to_page!) : uriOf(url),
      targets = await targetsOf(editor, args);
    for (const { page, quads, text } of targets) {
      // One a line, since few viewers read a link's quadrilaterals.
      for (const quad of quads) {
        editor.overlay.annotate(page, boxAround([quad]), {
          ...linkEntries(text ?? url ?? `Page ${to_page}`),
          ...action,
        });
      }
    }
    return { count: targets.length };
  },
});
