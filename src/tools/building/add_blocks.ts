import { isAbsolute, join } from "node:path";
import { Source } from "../../executor/fields.ts";
import type { Context, Outcome } from "../../executor/tool.ts";
import { placeBlocks } from "../../layout/place_blocks.ts";
import type { Surroundings } from "../../markup/html.ts";
import { type Block, textsOf } from "../../model/blocks.ts";
import { checkImage } from "../../model/conformance.ts";
import type { Image } from "../../model/image.ts";
import { percentDecoded } from "../../model/link_target.ts";
import { positioned, typeset } from "./shared.ts";

/** Adds the blocks that `read` makes of some markup. Its images are looked for from `folder`. */
export async function addBlocks(
  id: string,
  context: Context,
  folder: string | undefined,
  read: (surroundings: Surroundings) => Block[] | Promise<Block[]>,
): Promise<Outcome> {
  const draft = context.draft(id);
  const { conformance, fontPaths } = draft.settings;
  const [{ findFamily }, { readImage }] = await Promise.all([
    import("../../fonts/families.ts"),
    import("../../images/read_image.ts"),
  ]);
  const images = new Map<string, Image>();
  const families = new Set<string>();

  const blocks = await read({
    warn: context.warn,
    image(reference, alt): Image {
      const { bytes, name } = context.file(new Source(locate(reference, folder)));
      if (!images.has(reference)) images.set(reference, readImage(bytes, name));
      checkImage(conformance, images.get(reference)!, alt, name);
      return images.get(reference)!;
    },
    findFamily(name): string | undefined {
      const family = findFamily(name, fontPaths);
      if (family) families.add(family);
      return family;
    },
  });
  await context.checkpoint();
  const change = await typeset(
    draft,
    context,
    { texts: () => textsOf(blocks), families },
    (typesetter) => placeBlocks(draft, blocks, typesetter, context),
  );
  return positioned(id, draft, change);
}

/** An image's `src` is a URL, in which a space is often written %20. */
function locate(reference: string, folder = "."): string {
  if (/^data:/i.test(reference)) return reference;
  const path = percentDecoded(reference);
  return isAbsolute(path) ? path : join(folder, path);
}
