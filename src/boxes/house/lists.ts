import { addClass, attribute, childElements, type Element, setChildren } from "../../model/element.ts";
import { counterFormats } from "../counter_styles.ts";
import { integerIn } from "../counters.ts";

const TYPES = new Map(Object.entries({ a: "lower-alpha", A: "upper-alpha", i: "lower-roman", I: "upper-roman" }));

/** Marks a list that lies within `depth` others, and its tasks. Gives the length of its longest number. */
export function classifyList(list: Element, depth: number): number {
  const items = childElements(list, "li");
  if (items.some((item) => childElements(item, "p").length > 0)) addClass(list, "pdf-loose");
  items.forEach(classifyTask);
  if (list.tagName !== "ol") {
    addClass(list, depth % 2 ? "pdf-dashes" : "pdf-dots");
    return 1;
  }
  const type = attribute(list, "style")?.match(/(lower|upper)-(alpha|latin|roman)/)?.[0] ??
    TYPES.get(attribute(list, "type") ?? "");
  const { format } = counterFormats(new Map(), () => {});
  let number = (integerIn(list, "start") ?? 1) - 1;
  return items.reduce((most, item) => {
    number = integerIn(item, "value") ?? number + 1;
    return Math.max(most, format(number, type ?? "decimal").length);
  }, 1);
}

/** A task's box takes the place of its bullet. One with a name is a form's. */
function classifyTask(item: Element): void {
  const holder = childElements(item, "p")[0] ?? item;
  const [box] = childElements(holder, "input");
  if (!box || attribute(box, "type") !== "checkbox" || attribute(box, "name")) return;
  addClass(item, attribute(box, "checked") === undefined ? "pdf-to-do" : "pdf-done");
  setChildren(holder, holder.childNodes.filter((node) => node !== box));
}
