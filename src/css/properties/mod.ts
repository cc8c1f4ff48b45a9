import type { Key } from "../extras.ts";
import { ANIMATIONS } from "./animations.ts";
import { BACKGROUNDS } from "./backgrounds.ts";
import { BORDERS } from "./borders.ts";
import { BOX } from "./box.ts";
import { CLIP_PATH } from "./clip_path.ts";
import { CONTAINERS } from "./containers.ts";
import { EFFECTS } from "./effects.ts";
import { FONTS } from "./fonts.ts";
import { GENERATED } from "./generated.ts";
import { GRID } from "./grid.ts";
import { PAGED } from "./paged.ts";
import type { Property } from "./property.ts";
import { TEXT } from "./text.ts";

const PROPERTIES = new Map<string, Property>(
  [BOX, BORDERS, BACKGROUNDS, EFFECTS, CLIP_PATH, ANIMATIONS, FONTS, TEXT, CONTAINERS, GRID, GENERATED, PAGED].flatMap(
    Object.entries,
  ),
);

const KEPT_BY_ALL: Key[] = ["direction", "unicodeBidi", "house"];

PROPERTIES.set("all", {
  keys: [...new Set([...PROPERTIES.values()].flatMap(({ keys }) => keys))].filter((key) => !KEPT_BY_ALL.includes(key)),
  read: () => undefined,
});

/** Every browser takes these with `-webkit-` before them, and older sheets have no other form. */
const ALIASED =
  /^-webkit-(?=align-|appearance|background-|border-.*radius|box-(?:decoration|shadow|sizing)|clip-path|column|flex|justify-|order|transform)/;

/** And these old names of the logical sides. */
const OLD_SIDE = /^-webkit-(margin|padding)-(start|end|before|after)$/;
const SIDES: Record<string, string> = {
  start: "inline-start",
  end: "inline-end",
  before: "block-start",
  after: "block-end",
};

export function propertyNamed(name: string): Property | undefined {
  return PROPERTIES.get(name) ??
    PROPERTIES.get(name.replace(ALIASED, "").replace(OLD_SIDE, (_, edge, side) => `${edge}-${SIDES[side]}`));
}
