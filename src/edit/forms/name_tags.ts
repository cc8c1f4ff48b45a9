import { latin1Bytes } from "../../base/bytes.ts";
import { type Box, heightOf, widthOf } from "../../model/box.ts";
import { emptyPdf, getDict, getRaw, pushTo, put, rewrite } from "../../pdf/mod.ts";
import { drawTextBoxes } from "../../write/text_boxes.ts";
import { operation } from "../content/operation.ts";
import { writeContent } from "../content/write_content.ts";

export interface NameTag {
  name: string;
  box: Box;
}

// In points.
const [SIZE, HEIGHT, LETTER] = [8, 10, 5];

/** A page of the given size that is clear but for a frame around each box, and a name in its corner. */
export async function nameTags(
  page: { width: number; height: number },
  tags: NameTag[],
  fontPaths: string[],
): Promise<Uint8Array> {
  const file = emptyPdf("1.7"), fonts = file.makeDict(), tree = getDict(file.catalog, "Pages")!;
  const boxes = tags.map(({ name }) => (
    {
      text: name,
      width: LETTER * (name.length + name.replace(/[\0-\u052f]/g, "").length + 1),
      height: HEIGHT,
      size: SIZE,
      color: "#c00000" as const,
      padding: 1,
    }
  ));
  const content = (await drawTextBoxes(file, boxes, fontPaths)).map(({ content, resources }, i) => {
    for (const [name, font] of getDict(file.parse(resources), "Font")?.entries() ?? []) fonts.set(name, font);
    const { box } = tags[i], { width } = boxes[i];
    // The words that label a check box follow it.
    const left = widthOf(box) < 2 * heightOf(box) ? Math.min(box.left, box.right - width) : box.left;
    const frame = writeContent([
      operation("RG", 0.75, 0, 0),
      operation("re", box.left, page.height - box.bottom, widthOf(box), heightOf(box)),
      operation("S"),
      operation("cm", 1, 0, 0, 1, Math.max(0, Math.min(left, page.width - width)), page.height - box.top - HEIGHT),
      operation("rg", 1, 1, 0.7),
      operation("re", 0, 0, width, HEIGHT),
      operation("f"),
    ]);
    return `q\n${frame}\n${content}\nQ`;
  });
  pushTo(
    tree,
    "Kids",
    file.add({
      Type: "Page",
      Parent: getRaw(file.catalog, "Pages"),
      MediaBox: [0, 0, page.width, page.height],
      Resources: { Font: fonts },
      Contents: file.add(file.makeStream({}, latin1Bytes(content.join("\n")))),
    }),
  );
  put(tree, "Count", 1);
  return rewrite(file);
}
