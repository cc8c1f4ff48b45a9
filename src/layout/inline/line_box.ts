// One line's fragments: text, inline boxes and whole boxes, aligned on their baselines (CSS 2.1, 10.8).
import type { Box, InlineBox, TextRun } from "../../model/box_tree.ts";
import { clipsOverflow, type Style } from "../../model/computed_style.ts";
import type { Glyph } from "../../model/font.ts";
import type { BoxFragment, Fragment, TextFragment } from "../../model/fragment.ts";
import { layOutWhole, placeholder } from "../box.ts";
import { plainFragment } from "../framed.ts";
import { down, edges, frameOf } from "../sizing.ts";
import type { Area } from "../space.ts";
import { type Spread, spreadOf, visualOrder } from "./align.ts";
import { type Atom, isContent, type Nest, reshaped, sizeOf } from "./atoms.ts";
import type { Line } from "./break_line.ts";
import { baselineShift, fontMetrics, type LineMetrics, metricsOf, type Reach } from "./metrics.ts";

/** Of a leader's string: enough for dots across the largest page. A line may be far wider than any. */
const MOST_LEADERS = 10_000;

/** Fragments count from the line's top and the content box's left. */
export interface LineBox {
  fragments: Fragment[];
  height: number;
  baseline: number;
}

/** Where the children of one inline box go. All count from the line's baseline and the content box's left. */
interface Level {
  nest: Nest;
  metrics: LineMetrics;
  baseline: number;
  /** The corner of its fragment. */
  x: number;
  y: number;
  /** Of all that is aligned together. */
  reach: Reach;
}

export function atomicFragment(box: Box, { job, width, definiteHeight }: Area): BoxFragment {
  return layOutWhole(box, { job, width, height: definiteHeight, fits: true });
}

export function setLine(line: Line, root: Nest, left: number, room: number, area: Area, tall: boolean): LineBox {
  return new LineSetter(line, root, left, room, area, tall).finish();
}

class LineSetter {
  readonly #atoms: Atom[];
  readonly #spread: Spread;
  #x: number;
  #withText: Set<Nest> | undefined;
  /** What waits for the line's height: it goes to its top or its bottom. */
  #edged: { fragment: Fragment; reach: Reach; edge: "top" | "bottom" }[] | undefined;

  constructor(
    private readonly line: Line,
    private readonly root: Nest,
    private readonly left: number,
    private readonly room: number,
    private readonly area: Area,
    private readonly tall: boolean,
  ) {
    this.#atoms = visualOrder(line.atoms);
    this.#spread = spreadOf(line, root.style, room - line.width);
    this.#x = left + this.#spread.offset;
  }

  finish(): LineBox {
    const metrics = this.#metrics(this.root.style);
    const reach = this.#hasStrut(this.root) ? { above: metrics.above, below: metrics.below } : { above: 0, below: 0 };
    const fragments = this.#set(0, this.#atoms.length, { nest: this.root, metrics, baseline: 0, x: 0, y: 0, reach });
    for (const { reach: { above, below }, edge } of this.#edged ?? []) {
      if (edge === "top") reach.below = Math.max(reach.below, above + below - reach.above);
      else reach.above = Math.max(reach.above, above + below - reach.below);
    }
    if (this.line.isEmpty) reach.below = -reach.above;
    for (const { fragment, reach: own, edge } of this.#edged ?? []) {
      fragment.y += edge === "top" ? own.above - reach.above : reach.below - own.below;
    }
    for (const fragment of fragments) fragment.y += reach.above;
    return { fragments, height: reach.above + reach.below, baseline: reach.above };
  }

  #metrics(style: Style): LineMetrics {
    return metricsOf(style, this.area.job, this.tall);
  }

  /** Under quirks, only a box with text of its own on the line holds it open (Quirks Mode, 3.3 and 3.4). */
  #hasStrut(nest: Nest): boolean {
    const { box, style, frame } = nest;
    if (style.quirks === "none") return true;
    if (nest === this.root ? "marker" in box && box.marker : frame.width > 0 || isEdged(style)) return true;
    return (this.#withText ??= holdersOfText(this.#atoms)).has(nest);
  }

  /** The fragments of the atoms from `start` to `end`, which lie in `level`. */
  #set(start: number, end: number, level: Level): Fragment[] {
    const atoms = this.#atoms;
    const fragments: Fragment[] = [];
    const firsts: Atom[] = [];
    for (let at = start, stop; at < end; at = stop) {
      const atom = atoms[at];
      let fragment: Fragment | undefined;
      stop = at + 1;
      if (atom.nest !== level.nest) {
        const nest = childOf(level.nest, atom.nest)!;
        while (stop < end && childOf(level.nest, atoms[stop].nest) === nest) stop++;
        fragment = this.#inline(at, stop, nest, level);
      } else if (atom.kind === "leader") fragment = this.#leader(atom, level);
      else if (atom.piece) {
        while (stop < end && !this.#spread.afterWord && continues(atoms[stop - 1], atoms[stop])) stop++;
        fragment = this.#text(at, stop, level);
      } else if (atom.kind === "atomic") fragment = this.#atomic(atom, level);
      else if (atom.kind === "out") fragment = this.#staticPosition(atom);
      if (!fragment) continue;
      fragment.x -= level.x;
      fragment.y -= level.y;
      fragments.push(fragment);
      if (atoms !== this.line.atoms) firsts.push(atom);
    }
    if (firsts.length < 2) return fragments;
    // Placed in visual order, but written in the order in which they are read.
    const places = new Map(fragments.map((fragment, at) => [fragment, this.line.atoms.indexOf(firsts[at])]));
    return fragments.sort((a, b) => places.get(a)! - places.get(b)!);
  }

  #text(start: number, end: number, { baseline, metrics, reach }: Level): TextFragment {
    const { perSpace, afterWord, offset } = this.#spread;
    const { trailing, atoms: logical } = this.line;
    const first = this.#atoms[start];
    const { font } = first.piece!;
    const { style } = first.nest;
    const run = this.#atoms.slice(start, end);
    let width = 0;
    for (const atom of run) {
      width += atom.width;
      if (atom.kind === "space") width += perSpace * atom.text.length;
      else if (afterWord && atom.kind === "word" && atom.breaks && !atom.hyphenates && atom !== logical.at(-1)) {
        width += afterWord;
      }
    }
    // The space between two lines' words is content too, for those who read by the tags.
    if (
      trailing?.kind === "space" && run.at(-1) === logical.at(-1) && !first.rightToLeft && !perSpace &&
      continues(run.at(-1)!, trailing) && offset + this.line.width + trailing.width <= this.room
    ) run.push(trailing);
    // Another script needs its own leading. A symbol does not, however tall the font that happens to have it.
    if (font !== metrics.font && style.lineHeight === "normal" && !style.house && /\p{L}/u.test(first.text)) {
      extend(reach, fontMetrics(style, font), baseline);
    }
    return textOf(run, (this.#x += width) - width, baseline, width, style.wordSpacing + perSpace);
  }

  /** Leaders on all lines stand in the same columns. */
  #leader(atom: Atom, { baseline }: Level): TextFragment | undefined {
    const [start, end] = [this.#x, this.#x += atom.width + this.#spread.perLeader];
    const first = Math.ceil(start / atom.width);
    const count = Math.floor(end / atom.width) - first;
    if (!(count > 0 && count < Infinity)) return undefined;
    const whole = reshaped(atom, atom.text.repeat(Math.min(count, MOST_LEADERS)));
    const fragment = textOf([whole], first * atom.width, baseline, whole.width, atom.nest.style.wordSpacing);
    return { ...fragment, tag: undefined };
  }

  #atomic({ source, width }: Atom, level: Level): BoxFragment {
    const box = source as Box;
    const fragment = atomicFragment(box, this.area);
    const { margin } = frameOf(box.style, this.area.width);
    const isBlock = box.kind === "block" || box.kind === "lines" || box.kind === "columns";
    const own = !isBlock ? fragment.baseline : clipsOverflow(box.style) ? undefined : fragment.lastBaseline;
    const above = margin.top + (own ?? fragment.height + margin.bottom);
    const reach = { above, below: fragment.height + down(margin) - above };
    const baseline = this.#baselineOf(box.style, reach, level);
    fragment.x = (this.#x += width) - width + margin.left;
    fragment.y = baseline - above + margin.top;
    if (!this.#waitsForEdge(fragment, reach)) extend(level.reach, reach, baseline);
    return fragment;
  }

  #inline(start: number, end: number, nest: Nest, parent: Level): BoxFragment {
    const { style, frame: { margin, border, padding } } = nest;
    const box = nest.box as InlineBox;
    const { hasLeft, hasRight, opens, closes } = this.#edgesOf(start, end, nest);
    const metrics = this.#metrics(style);
    const baseline = this.#baselineOf(style, metrics, parent);
    const reach = isEdged(style) ? { above: -Infinity, below: -Infinity } : parent.reach;
    // A raised or lowered word does not push house lines apart.
    if (this.#hasStrut(nest)) extend(reach, metrics, style.house ? 0 : baseline);
    const top = metrics.ascent + padding.top + border.top;

    if (hasLeft) this.#x += margin.left;
    const [x, y] = [this.#x, baseline - top];
    if (hasLeft) this.#x += border.left + padding.left;
    const children = this.#set(start, end, { nest, metrics, baseline, x, y, reach });
    if (hasRight) this.#x += border.right + padding.right;
    const fragment = plainFragment(box, this.#x - x, top + metrics.descent + padding.bottom + border.bottom, children);
    if (hasRight) this.#x += margin.right;
    Object.assign(fragment, { style, x, y, opens, closes, baseline: top, lastBaseline: top });
    fragment.border = edges(border.top, hasRight ? border.right : 0, border.bottom, hasLeft ? border.left : 0);
    fragment.padding = edges(padding.top, hasRight ? padding.right : 0, padding.bottom, hasLeft ? padding.left : 0);
    this.#waitsForEdge(fragment, reach);
    return fragment;
  }

  /** CSS 2.1, 8.6: where bidi parts a box, its edges go to its outermost parts. */
  #edgesOf(start: number, end: number, nest: Nest): Record<"hasLeft" | "hasRight" | "opens" | "closes", boolean> {
    const atoms = this.#atoms;
    const isInOrder = atoms === this.line.atoms;
    const { lacksStart, lacksEnd } = nest.box as InlineBox;
    const has = (kind: Atom["kind"], at: number): boolean =>
      (isInOrder ? [atoms[at]] : atoms).some((atom) => atom.kind === kind && atom.nest === nest);
    const isWithin = (atom: Atom): boolean => childOf(nest.parent!, atom.nest) === nest;
    const isLeftmost = isInOrder || atoms.findIndex(isWithin) === start;
    const isRightmost = isInOrder || atoms.findLastIndex(isWithin) === end - 1;
    const isLeftFirst = nest.style.direction === "ltr";
    const opens = !lacksStart && has("open", start) && (isLeftFirst ? isLeftmost : isRightmost);
    const closes = !lacksEnd && has("close", end - 1) && (isLeftFirst ? isRightmost : isLeftmost);
    return { hasLeft: isLeftFirst ? opens : closes, hasRight: isLeftFirst ? closes : opens, opens, closes };
  }

  /** CSS 2.1, 10.3.7: where the box would be in the flow. A block would start under the text before it. */
  #staticPosition(atom: Atom): Fragment {
    const box = atom.source as Box;
    const { atoms } = this.line;
    const isBlock = box.kind !== "mark" && !box.style.wasInline;
    const fragment = placeholder(box, {
      x: isBlock ? 0 : this.#x,
      y: 0,
      width: isBlock ? this.area.width : 0,
      height: 0,
    });
    if (this.root.style.direction === "rtl") fragment.alignX = "right";
    const edge = isBlock && atoms.slice(0, atoms.indexOf(atom)).some(isContent) ? "bottom" : "top";
    (this.#edged ??= []).push({ fragment, reach: { above: 0, below: 0 }, edge });
    return fragment;
  }

  #baselineOf(style: Style, reach: Reach, parent: Level): number {
    if (style.verticalAlign === "baseline") return parent.baseline;
    if (isEdged(style)) return 0;
    const { above, below } = this.#metrics(style);
    return parent.baseline + baselineShift(style, reach, above + below, parent.metrics, parent.nest.style.fontSize);
  }

  #waitsForEdge(fragment: BoxFragment, reach: Reach): boolean {
    const edge = fragment.style.verticalAlign;
    if (edge !== "top" && edge !== "bottom") return false;
    (this.#edged ??= []).push({ fragment, reach, edge });
    return true;
  }
}

/** A forced break counts as text on a line that has nothing else. */
function holdersOfText(atoms: Atom[]): Set<Nest> {
  const isBare = !atoms.some(({ piece, kind }) => piece || kind === "atomic");
  return new Set(atoms.filter(({ piece, kind }) => piece || (isBare && kind === "break")).map(({ nest }) => nest));
}

function isEdged({ verticalAlign }: Style): boolean {
  return verticalAlign === "top" || verticalAlign === "bottom";
}

function extend(reach: Reach, { above, below }: Reach, baseline: number): void {
  reach.above = Math.max(reach.above, above - baseline);
  reach.below = Math.max(reach.below, below + baseline);
}

/** The child of `parent` that is `nest` or holds it. */
function childOf(parent: Nest, nest: Nest): Nest | undefined {
  let child: Nest | undefined = nest;
  while (child && child.parent !== parent) child = child.parent;
  return child;
}

function continues(before: Atom, atom: Atom): boolean {
  return before.source === atom.source && before.piece === atom.piece && before.kind !== "tab" &&
    // Two parts of a word were measured apart, so the writer must not kern them together.
    (before.kind !== "word" || atom.kind !== "word" || atom.glyphs !== undefined);
}

function textOf(run: Atom[], x: number, y: number, width: number, wordSpacing: number): TextFragment {
  const [first] = run;
  const { tag, order } = first.source as TextRun;
  let { text, glyphs } = first;
  if (run.length > 1) {
    text = run.map((atom) => atom.text).join("");
    glyphs &&= ([] as Glyph[]).concat(...run.map((atom) => atom.glyphs!));
  }
  const { font } = first.piece!;
  return {
    kind: "text",
    x,
    y,
    width,
    text,
    font,
    size: sizeOf(first),
    glyphs,
    wordSpacing,
    style: first.nest.style,
    tag,
    order,
  };
}
