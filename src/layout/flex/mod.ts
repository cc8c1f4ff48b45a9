import type { FlexBox } from "../../model/box_tree.ts";
import { shareOfItems } from "../items/share.ts";
import type { Formatter } from "../space.ts";
import { arrangeFlex } from "./arrange.ts";
import { measureFlex } from "./measure.ts";

export const flex: Formatter<FlexBox> = {
  measure: measureFlex,
  layOut: (box, area, from) => shareOfItems(box, area, from, arrangeFlex),
};
