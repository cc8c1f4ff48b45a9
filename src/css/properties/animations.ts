// CSS Animations 1, as far as it decides how a page looks once everything has stopped moving.
import { positiveNumber } from "../values/numbers.ts";
import { anyOrder, customIdent, keyword, map, named, oneOf, separated, single, string } from "../values/reader.ts";
import { longhands, type Properties, type Settings } from "./property.ts";

const name = oneOf(customIdent(), string);
const count = oneOf(named({ infinite: Infinity }), positiveNumber);
const direction = keyword("normal", "reverse", "alternate", "alternate-reverse");
const fillMode = keyword("none", "forwards", "backwards", "both");

/** A time or an easing, of which an animation has up to three. */
const timing = single(({ kind, lower }) =>
  kind === "function" || (kind === "number" && /^m?s$/.test(lower)) ||
  (kind === "ident" && /^(?:linear|ease(?:-in)?(?:-out)?|step-start|step-end)$/.test(lower)) || undefined
);

const animation = anyOrder({
  timing,
  second: timing,
  third: timing,
  count,
  direction,
  fillMode,
  state: keyword("running", "paused"),
  name,
});

const LONGHANDS = longhands({
  animationName: separated(name),
  animationIterationCount: separated(count),
  animationDirection: separated(direction),
  animationFillMode: separated(fillMode),
});

export const ANIMATIONS: Properties = {
  ...LONGHANDS,
  animation: {
    keys: Object.values(LONGHANDS).flatMap(({ keys }) => keys),
    read: map(separated(animation), (all): Settings => ({
      animationName: all.map((each) => each.name ?? "none"),
      animationIterationCount: all.map((each) => each.count ?? 1),
      animationDirection: all.map((each) => each.direction ?? "normal"),
      animationFillMode: all.map((each) => each.fillMode ?? "none"),
    })),
  },
};
