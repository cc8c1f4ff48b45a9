// Text, pictures and HTML that become part of a page's content.
import * as z from "zod";
import { Failure } from "../../base/failure.ts";
import { boxOf } from "../../model/bounds.ts";
import { grow, transformBox } from "../../model/box.ts";
import { eachItem, type GroupItem, type Item, type Size, type Tag } from "../../model/frame.ts";
import type { Picture } from "../../model/picture.ts";
import { userBounds } from "../content/page_space.ts";
import { BLANK, muteBlanks } from "../replace/mute_blanks.ts";
import type { Editor } from "./editor.ts";
import { type Arguments, defineOperation, layering, length, type Operation } from "./operation.ts";
import { glyphsUnder, type Place, place, placement, roomAt, type Spot, spotsOf } from "./place.ts";
import { type Block, setText, textItemsOf, textLook, typesetterFor } from "./set_text.ts";

type Laying = Place & Arguments<typeof layering>;

const sizedPlace = { ...place, width: length.optional(), height: length.optional(), ...layering };

/** For a drawing that has no size of its own. */
const DEFAULT_WIDTH = 225;

export function placed(editor: Editor, spot: Spot, args: Laying, block: Block): GroupItem {
  return { kind: "group", items: block.items, transform: placement(editor, spot, args, block), opacity: args.opacity };
}

/** With a tag, the block is one piece of content; without, its items have their own. */
function writeOn(editor: Editor, spot: Spot, args: Laying, block: Block, tag?: Pick<Tag, "role" | "details">): void {
  const bounds = { x: 0, y: 0, width: block.width, height: block.height };
  const items: Item[] = tag
    ? [{ kind: "group", items: block.items, content: { tag: { ...tag, parent: undefined, order: 0 }, bounds } }]
    : block.items;
  editor.overlay.draw(spot.page, [placed(editor, spot, args, { ...block, items })], args);
  editor.noteAddition();
}

/** One side keeps the ratio, and two are a box to fit in. Without either it shrinks until it fits the room. */
export function fitted({ width, height }: Size, wanted: Partial<Size>, room: Size): Size {
  const scale = wanted.width ?? wanted.height
    ? Math.min((wanted.width ?? Infinity) / width, (wanted.height ?? Infinity) / height)
    : Math.min(1, ...[room.width / width, room.height / height].filter((share) => share > 0));
  return { width: width * scale, height: height * scale };
}

export async function pictureBlocks(
  editor: Editor,
  picture: Picture,
): Promise<(wanted: Partial<Size>, room: Size) => Block> {
  const { ratio = 2, width = picture.height ? picture.height * ratio : DEFAULT_WIDTH, texts = [], families } = picture;
  const typesetter = await editor.typesetter(texts, families);
  return (wanted, room) => {
    const size = fitted({ width, height: width / ratio }, wanted, room);
    return { ...size, baseline: size.height, items: picture.draw(size, typesetter) };
  };
}

export const text: Operation = defineOperation({
  input: { text: z.string().min(1), ...place, ...textLook, ...layering },
  async run(args, editor) {
    const spots = await spotsOf(editor, args, "1"), typesetter = await typesetterFor(editor, [args.text], args);
    for (const spot of spots) {
      await editor.pacer.pause();
      const block = setText(args.text, { size: spot.label?.size, ...args }, typesetter, roomAt(spot, args).width);
      const matrix = placement(editor, spot, args, block);
      if (glyphsUnder(spot, matrix, block).some(({ text }) => BLANK.test(text))) {
        const box = transformBox(grow(boxOf({ x: 0, y: 0, ...block }), 1), matrix);
        await muteBlanks(editor, spot.page, userBounds(spot.page, box));
      }
      writeOn(editor, spot, args, block, { role: "P" });
    }
    return { count: spots.length };
  },
});

export const image: Operation = defineOperation({
  input: {
    source: z.string(),
    alt: z.string().optional(),
    ...sizedPlace,
  },
  async run(args, editor) {
    const spots = await spotsOf(editor, args, "1"), picture = await editor.means.picture(args.source);
    const alt = args.alt?.trim() || picture.title, blockOf = await pictureBlocks(editor, picture);
    if (!alt) editor.claims.drop("PDF/UA", "an added picture has no alt text");
    for (const spot of spots) {
      await editor.pacer.pause();
      writeOn(editor, spot, args, blockOf(args, roomAt(spot, args)), { role: "Figure", details: { alt } });
    }
    return { count: spots.length };
  },
});

function lacksAltText(items: Item[]): boolean {
  let lacks = false;
  eachItem(items, (item) => {
    const tag = item.kind === "image" ? item.tag : item.kind === "group" ? item.content?.tag : undefined;
    lacks ||= tag?.role === "Figure" && !tag.details?.alt;
  });
  return lacks;
}

export const html: Operation = defineOperation({
  input: {
    html: z.string().min(1),
    css: z.string().optional(),
    base_dir: z.string().optional(),
    ...sizedPlace,
  },
  async run(args, editor) {
    if (args.at && args.width === undefined) {
      throw new Failure("html in a corner needs a width", "give it in millimetres");
    }
    const spots = await spotsOf(editor, args, "1"), blocks = new Map<string, Block>();
    for (const spot of spots) {
      await editor.pacer.pause();
      const free = roomAt(spot, args), room = { width: args.width ?? free.width, height: args.height ?? free.height };
      if (room.width < 1 || room.height < 1) throw new Failure(`there is no room for it on page ${spot.index + 1}`);
      const key = JSON.stringify(room);
      if (!blocks.has(key)) {
        const { items, height } = await editor.means.html({ ...args, folder: args.base_dir }, room, editor.embedsFonts);
        if (lacksAltText(items)) editor.claims.drop("PDF/UA", "an added picture has no alt text");
        const baseline = textItemsOf(items)[0]?.y ?? height;
        blocks.set(key, { items, width: room.width, height: args.height ?? height, baseline });
      }
      writeOn(editor, spot, args, blocks.get(key)!);
    }
    return { count: spots.length };
  },
});
