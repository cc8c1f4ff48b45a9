import { type Block, textsOf } from "../model/blocks.ts";
import { corners, type Item, type Tag } from "../model/frame.ts";
import type { Color } from "../model/style.ts";
import { indentedScope, type Scope } from "./scope.ts";
import { indented, prefixed, type Slice } from "./slice.ts";
import { baselineOf, textSlices } from "./text.ts";
import { COLORS, leadingOf } from "./theme.ts";

export interface Label {
  text: string;
  /** Where given, a box is drawn in place of the text. */
  checked?: boolean;
  tag: Tag;
  color: Color;
  /** It stands on the right, whichever way its text runs. */
  mirrored?: boolean;
}

const LABEL_GAP = 0.5;

/** Blocks that hang from a bullet, a number or a box, on the side where their text starts. */
export function* labelled(label: Label, blocks: Block[], scope: Scope, indent: number): Generator<Slice, void> {
  const { job, style, width } = scope;
  const mirrored = label.mirrored || startsRightToLeft(blocks, scope);
  const lineHeight = style.size * leadingOf(openingText(blocks), scope);
  const room = indent - LABEL_GAP * style.size;
  const inner = indentedScope(scope, indent);
  const left = mirrored ? inner.width + indent - room : width - inner.width - indent;

  const draw = (out: Item[], x: number, y: number): void => {
    if (label.checked !== undefined) {
      const side = 0.8 * style.size;
      const top = y + baselineOf(lineHeight, style.size) - 0.75 * style.size;
      return void out.push(checkbox(label, x + left + (mirrored ? 0 : room - side), top, side));
    }
    // Read from the right, the full stop after a number stands on its left.
    const text = mirrored && /\w\.$/.test(label.text) ? `.${label.text.slice(0, -1)}` : label.text;
    const span = { text, style: { ...style, color: label.color, rightToLeft: false }, tag: label.tag };
    const options = { width: 2 * room, lineHeight, size: style.size, align: mirrored ? "left" : "right" } as const;
    textSlices([span], job.typesetter, options)[0].draw(out, x + left - (mirrored ? 0 : room), y, 0);
  };

  let opened = false;
  for (const slice of job.flow(blocks, inner)) {
    const placed = mirrored ? slice : indented(slice, width - inner.width);
    yield opened || slice.pageBreak ? placed : prefixed(placed, draw);
    opened ||= !slice.pageBreak;
  }
  if (!opened) yield { height: lineHeight, before: 0, draw };
}

function openingText(blocks: Block[]): string {
  return [...textsOf(blocks.slice(0, 1))].join("");
}

export function startsRightToLeft(blocks: Block[], { job: { typesetter }, style }: Scope): boolean {
  return typesetter.embeds &&
    typesetter.analyse(openingText(blocks).slice(0, 80).split("\n")[0], style.rightToLeft).rightToLeft;
}

function checkbox({ checked, tag, color }: Label, x: number, y: number, side: number): Item {
  // The inner square runs the other way round, which makes it a hole.
  const frame = [corners(0, 0, 1, 1), corners(0.92, 0.08, -0.84, 0.84)];
  const tick = [0.2, 0.53, 0.3, 0.43, 0.43, 0.57, 0.71, 0.23, 0.82, 0.32, 0.44, 0.78];
  const polygons = (checked ? [...frame, tick] : frame).map((points) => points.map((value) => value * side));
  tag.details = { alt: checked ? "done" : "not done" };
  return { kind: "shape", x, y, width: side, height: side, polygons, color: checked ? color : COLORS.muted, tag };
}
