// Paper shows a page at rest: what fades in and stays must not be printed as it was before.
import { lazy } from "../../base/lazy.ts";
import { declarationsOf } from "../declaration.ts";
import type { Extras } from "../extras.ts";
import { type Block, LAYERS } from "../precedence.ts";
import type { Source } from "../syntax/source.ts";
import type { Statement } from "../syntax/statements.ts";

/** The first and the last keyframe. */
export type Keyframes = Record<"from" | "to", Block>;

export function keyframesOf(frames: Statement[], source: Source): Keyframes {
  const at = (selector: RegExp): Block => ({
    layer: { rank: LAYERS.animation },
    declarations: lazy(() =>
      frames.filter(({ text }) => text.split(",").some((each) => selector.test(each.trim())))
        .flatMap(({ block = [] }) => declarationsOf(block, source)).filter(({ isImportant }) => !isImportant)
    ),
  });
  return { from: at(/^(?:from|0%)$/i), to: at(/^(?:to|100%)$/i) };
}

/** The keyframes that hold once the animations have ended. */
export function heldKeyframes(extras: Extras, defined: Map<string, Keyframes>): Block[] {
  return extras.animationName.flatMap((name, at) => {
    const own = <T>(list: T[]): T => list[at % list.length];
    const [count, direction] = [own(extras.animationIterationCount), own(extras.animationDirection)];
    const keyframes = defined.get(name);
    if (!keyframes || !count || count === Infinity || !/forwards|both/.test(own(extras.animationFillMode))) return [];
    const turnsBack = direction.startsWith("alternate") && Math.ceil(count) % 2 === 0;
    return turnsBack === direction.endsWith("reverse") ? keyframes.to : keyframes.from;
  });
}
