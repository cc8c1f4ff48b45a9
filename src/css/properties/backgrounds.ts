import { NOT_INHERITED, type Repeat, type Style } from "../../model/computed_style.ts";
import { colorOrCurrent } from "../values/color.ts";
import { imageOrNone } from "../values/image.ts";
import { positiveLengthPercentage } from "../values/numbers.ts";
import { position, positionX, positionY } from "../values/position.ts";
import {
  after,
  anyOrder,
  keyword,
  map,
  named,
  oneOf,
  optional,
  pair,
  type Reader,
  repeated,
  separated,
  sequence,
} from "../values/reader.ts";
import { inOrder, longhands, type Properties, type Settings } from "./property.ts";

const size: Reader<Style["backgroundSize"][number]> = oneOf(
  keyword("cover", "contain"),
  map(
    repeated(oneOf(keyword("auto"), positiveLengthPercentage), 2),
    ([width, height = "auto"]): Style["backgroundSize"][number] => [width, height],
  ),
);
const repeat = oneOf(
  named<[Repeat, Repeat]>({ "repeat-x": ["repeat", "no-repeat"], "repeat-y": ["no-repeat", "repeat"] }),
  pair(keyword("repeat", "no-repeat", "space", "round")),
);
const area = keyword("border-box", "padding-box", "content-box");
const clip = oneOf(area, keyword("text"));
const attachment = keyword("scroll", "fixed", "local");

const layer = anyOrder({
  image: imageOrNone,
  place: sequence(position, optional(after("/", size))),
  repeat,
  attachment,
  origin: area,
  clip,
  color: colorOrCurrent,
});

const background = map(
  separated(layer),
  (layers): Settings | undefined =>
    layers.slice(0, -1).some((each) => each.color) ? undefined : {
      backgroundColor: layers.at(-1)!.color,
      backgroundImage: layers.map((each) => each.image ?? undefined),
      backgroundPositionX: layers.map((each) => each.place?.[0][0] ?? NOT_INHERITED.backgroundPositionX[0]),
      backgroundPositionY: layers.map((each) => each.place?.[0][1] ?? NOT_INHERITED.backgroundPositionY[0]),
      backgroundSize: layers.map((each) => each.place?.[1] ?? NOT_INHERITED.backgroundSize[0]),
      backgroundRepeat: layers.map((each) => each.repeat ?? NOT_INHERITED.backgroundRepeat[0]),
      backgroundAttachment: layers.map((each) => each.attachment ?? "scroll"),
      backgroundOrigin: layers.map((each) => each.origin ?? "padding-box"),
      backgroundClip: layers.map((each) => each.clip ?? each.origin ?? "border-box"),
    },
);

const LONGHANDS = longhands({
  backgroundColor: colorOrCurrent,
  backgroundImage: map(separated(imageOrNone), (images) => images.map((image) => image ?? undefined)),
  backgroundPositionX: separated(positionX),
  backgroundPositionY: separated(positionY),
  backgroundSize: separated(size),
  backgroundRepeat: separated(repeat),
  backgroundAttachment: separated(attachment),
  backgroundOrigin: separated(area),
  backgroundClip: separated(clip),
});

export const BACKGROUNDS: Properties = {
  ...LONGHANDS,
  background: { keys: Object.values(LONGHANDS).flatMap(({ keys }) => keys), read: background },
  "background-position": inOrder(
    ["backgroundPositionX", "backgroundPositionY"],
    map(separated(position), (positions) => [positions.map(([x]) => x), positions.map(([, y]) => y)]),
  ),
};
