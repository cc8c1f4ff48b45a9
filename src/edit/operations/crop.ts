import { Failure } from "../../base/failure.ts";
import { boxOf } from "../../model/bounds.ts";
import { type Box, heightOf, intersect, widthOf } from "../../model/box.ts";
import type { Size } from "../../model/frame.ts";
import { getRectangle, put, type Rectangle } from "../../pdf/mod.ts";
import { areaOf, intersection } from "../content/geometry.ts";
import { shownSize, userBounds } from "../content/page_space.ts";
import { type Arguments, defineOperation, length, offset, type Operation, pages } from "./operation.ts";

const edge = offset.optional();
const input = {
  pages,
  x: edge,
  y: edge,
  width: length.optional(),
  height: length.optional(),
  margin: edge,
  left: edge,
  top: edge,
  right: edge,
  bottom: edge,
};

/** ISO 32000-2, annex C. */
const SMALLEST = 3;

function keptOf(size: Size, args: Arguments<typeof input>): Box {
  const { x = 0, y = 0, width = size.width, height = size.height, margin = 0 } = args;
  const { left = margin, top = margin, right = margin, bottom = margin } = args;
  const trimmed = { left, top, right: size.width - right, bottom: size.height - bottom };
  return [boxOf({ x, y, width, height }), trimmed, boxOf({ x: 0, y: 0, ...size })].reduce(intersect);
}

export const crop: Operation = defineOperation({
  input,
  run(args, editor) {
    if (Object.keys(args).every((key) => key === "pages")) {
      throw new Failure("it cuts nothing", "give margin, or left, top, right and bottom, or x, y, width and height");
    }
    const indexes = editor.indexesOf(args.pages);
    for (const index of indexes) {
      const page = editor.pages[index], kept = keptOf(shownSize(page), args);
      if (Math.min(widthOf(kept), heightOf(kept)) < SMALLEST) {
        throw new Failure(`nothing would be left of page ${index + 1}`);
      }
      page.cropBox = [...userBounds(page, kept)] as Rectangle;
      put(page.dict, "CropBox", page.cropBox);
      for (const key of ["BleedBox", "TrimBox", "ArtBox"]) {
        const box = getRectangle(page.dict, key), within = box && intersection(box, page.cropBox);
        put(page.dict, key, within && areaOf(within) > 0 ? [...within] : undefined);
      }
    }
    editor.noteMove();
    return { count: indexes.length };
  },
});
