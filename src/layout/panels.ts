// Blocks that are set apart by a bar or a background.
import type { Block } from "../model/blocks.ts";
import { tint } from "../model/color.ts";
import { rect } from "../model/frame.ts";
import type { Color } from "../model/style.ts";
import { startsRightToLeft } from "./labelled.ts";
import { childTag, indentedScope, scaled, type Scope } from "./scope.ts";
import { redrawn, type Slice, withLast } from "./slice.ts";
import { textSlices } from "./text.ts";
import { COLORS, LEADING, SMALLER, SPACING } from "./theme.ts";

const BAR_WIDTH = 2.2;
/** Neighbouring strips overlap by this much, or viewers show a hairline between them. */
const OVERLAP = 0.4;
/** On a dark ground the hairline shows until the overlap is a whole pixel. */
const SHADE_OVERLAP = 1;

export function* quoteSlices(blocks: Block[], scope: Scope): Generator<Slice> {
  const { job, width } = scope;
  const hang = 1.1 * scope.style.size;
  const within = indentedScope(scope, hang);
  const indent = width - within.width;
  const mirrored = startsRightToLeft(blocks, scope);
  const style = { ...scope.style, color: COLORS.muted };
  const color = tint(job.accent, 0.45);
  let first = true;
  for (
    const slice of job.flow(blocks, { ...within, style, parent: childTag("BlockQuote", scope) })
  ) {
    const bridges = !first;
    first = false;
    yield redrawn(slice, (inner) => (out, x, y, gap) => {
      const above = bridges ? gap + OVERLAP : 0;
      out.push(
        rect(
          mirrored ? x + within.width + hang - BAR_WIDTH : x + indent - hang,
          y - above,
          BAR_WIDTH,
          inner.height + above,
          color,
        ),
      );
      inner.draw(out, mirrored ? x : x + indent, y, gap);
    });
  }
}

/** A block on a coloured ground, which `joins` may continue from the block above and into the one below. */
export function* shaded(
  layOut: (scope: Scope) => Iterable<Slice>,
  color: Color,
  scope: Scope,
  joins: [above: boolean, below: boolean],
): Generator<Slice> {
  const padding = SPACING.shadePadding * scope.style.size;
  const ground = (slice: Slice, bridges: boolean): Slice =>
    redrawn(slice, (inner, opens) => (out, x, y, gap) => {
      // It overlaps what comes next; the other way round it would hide a table's rules.
      const above = bridges && opens ? gap : 0;
      out.push(rect(x, y - above, scope.width, above + inner.height + SHADE_OVERLAP, color));
      inner.draw(out, x + padding, y, gap);
    });
  const edge: Slice = { height: padding, before: 0, draw(): void {} };
  const inner = { ...scope, width: scope.width - 2 * padding, height: scope.height - 2 * padding };
  if (!joins[0]) yield ground({ ...edge, keep: true }, false);
  for (const [slice, isLast] of withLast(layOut(inner))) {
    yield ground(isLast && !joins[1] ? { ...slice, keep: true } : slice, true);
  }
  if (!joins[1]) yield ground(edge, true);
}

export function codeSlices(text: string, scope: Scope): Slice[] {
  const style = {
    ...scaled(scope.style, 0.95 * SMALLER.code),
    family: "courier",
    bold: false,
    italic: false,
    rightToLeft: false,
  };
  const { size } = style;
  const padding = 0.75 * size;
  const span = { text, style, tag: { role: "Code", parent: childTag("P", scope) } };
  const options = { width: scope.width - 2 * padding, lineHeight: size * LEADING.code, size, align: "left" } as const;
  return textSlices([span], scope.job.typesetter, options).map((line, at, { length }) => {
    const [top, bottom] = [at === 0 ? padding : 0, at === length - 1 ? padding : 0];
    const height = top + line.height + bottom;
    return {
      height,
      before: 0,
      keep: at < length - 1 && (at === 0 || at === length - 2),
      draw(out, x, y): void {
        const above = at ? OVERLAP : 0;
        out.push(rect(x, y - above, scope.width, height + above, COLORS.panel));
        line.draw(out, x + padding, y + top, 0);
      },
    };
  });
}
