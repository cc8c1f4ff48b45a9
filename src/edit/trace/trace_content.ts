import { latin1Bytes } from "../../base/bytes.ts";
import { Failure } from "../../base/failure.ts";
import { LIMITS } from "../../base/limits.ts";
import { SHADOW_TAG } from "../../model/frame.ts";
import {
  decodeText,
  get,
  getList,
  getName,
  getNumber,
  getRectangle,
  getText,
  PDFNumber,
  type PDFObject,
  PDFRawStream,
} from "../../pdf/mod.ts";
import { MAX_OPERATIONS, tooComplex, tooDeep } from "../content/content_limits.ts";
import { buildsPath, pointsOf } from "../content/cut_path.ts";
import {
  apply,
  type Bounds,
  boundsOf,
  EVERYWHERE,
  IDENTITY,
  intersection,
  type Matrix,
  multiply,
  NOWHERE,
  type Point,
  transformed,
  union,
  UNIT,
} from "../content/geometry.ts";
import { bytesOf, nameOf, numbersOf, type Operand, type Operation } from "../content/operation.ts";
import type { Content } from "../content/parse_content.ts";
import { lookUp, readContent, type Scope, scopeOf, streamsOf, useOf } from "../content/resources.ts";
import { initialStyle, SHOW_OPERATORS, shownItems, TextCursor, type TextStyle } from "../content/text_state.ts";
import { matrixOf } from "../objects/annotations.ts";
import type { Drawing, Glyph, Span, Trace } from "./drawing.ts";
import type { FontBook } from "./font_book.ts";
import type { Sheet } from "./sheets.ts";
import type { Tags } from "./tags.ts";
import { placeTile, type Tiling } from "./tiling.ts";

interface State {
  ctm: Matrix;
  clip: Bounds;
  style: TextStyle;
  transparent: boolean;
  /** Whether alpha, a blend mode or a soft mask may let what is painted over show. */
  seeThrough?: boolean;
  fill?: Tiling;
  stroke?: Tiling;
}

/** What the streams of one trace share. */
interface Shared {
  fonts: FontBook;
  tags: Tags;
  /** Only to learn which codes are shown and which streams are drawn: no glyph or path is placed. */
  survey: boolean;
  glyphs: Glyph[];
  parsed: Map<PDFRawStream, Content>;
  /** The streams being drawn, each within the one before. */
  open: Set<PDFRawStream>;
  steps: number;
}

const PAINTS = new Set(["S", "s", "f", "F", "f*", "B", "B*", "b", "b*", "n"]);
const COLOURS = new Set(["sc", "scn", "cs", "g", "rg", "k"].flatMap((fill) => [fill, fill.toUpperCase()]));
const [NO_PAINT, CLIP_ONLY] = [3, 7];

/** Walks one content stream, keeping the graphics state (ISO 32000-2, 8.4). */
class Walk {
  private readonly saved: State[] = [];
  private readonly cursor = new TextCursor();
  private readonly tilings: Tiling[] = [];
  private readonly base: Matrix;
  private building: number[] = [];
  private clipping: number[] = [];
  private points: Point[] = [];
  private openSpans = 0;
  /** Those that the next text object casts. */
  private shadows: NonNullable<Span["shadow"]>[] = [];

  constructor(
    private readonly shared: Shared,
    private readonly drawing: Drawing,
    private state: State,
    private readonly tagOwner: PDFObject,
    private span: Span | undefined,
  ) {
    this.base = state.ctm;
  }

  run(): void {
    const { operations } = this.drawing.content;
    this.count(operations.length + 10);
    operations.forEach((step, index) => this.follow(step, index));
    for (const tiling of this.tilings) {
      const { matrix, single, repeats } = placeTile(tiling, this.base);
      this.enter(tiling.index, tiling.cell, { ...startState(this.shared.fonts, matrix), clip: tiling.painted }, single);
      this.drawing.children.get(tiling.index)!.repeats = repeats;
    }
  }

  private count(steps: number): void {
    if ((this.shared.steps += steps) > MAX_OPERATIONS) throw tooComplex();
  }

  private follow(step: Operation, index: number): void {
    const { operator } = step, { state } = this;
    if (buildsPath(operator)) {
      if (this.shared.survey) return;
      this.building.push(index);
      for (const point of pointsOf(step)) this.points.push(apply(state.ctm, point[0], point[1]));
      return;
    }
    if (PAINTS.has(operator)) return this.endPath(operator, index);
    const resource = lookUp(this.drawing.scope, useOf(step));
    switch (operator) {
      case "q":
        return void this.saved.push({ ...state, style: { ...state.style } });
      case "Q":
        return void (this.state = this.saved.pop() ?? state);
      case "cm":
        return void (state.ctm = multiply(numbersOf(step, 6), state.ctm));
      case "W":
      case "W*":
        return void this.clipping.push(index);
      case "Tf":
        return this.setFont(resource, numbersOf(step, 1)[0]);
      case "gs":
        return this.setParameters(resource, index);
      case "BI":
      case "Do":
        return this.drawObject(operator === "Do" ? resource : null, index);
      case "BMC":
      case "BDC":
        return this.openSpan(step, resource, index);
      case "EMC":
        if (this.openSpans > 0) [this.span, this.openSpans] = [this.span!.parent, this.openSpans - 1];
        return;
    }
    if (COLOURS.has(operator)) return this.setColour(operator, resource, index);
    if (operator === "ET") this.shadows = [];
    this.cursor.follow(step, state.style);
    if (!SHOW_OPERATORS.has(operator)) return;
    if (this.shared.survey) this.noteCodes(step);
    else this.show(step, index);
  }

  /** The survey comes first, so a page with too many glyphs is refused before any is made. */
  private noteCodes(step: Operation): void {
    const { font } = this.state.style;
    for (const item of shownItems(step)) {
      const codes = font.codes(bytesOf(item) ?? "");
      this.count(codes.length);
      for (const code of codes) font.facts(code);
    }
  }

  private setFont(font: PDFObject | undefined, size: number): void {
    Object.assign(this.state.style, { font: this.shared.fonts.font(font), size });
  }

  private setParameters(parameters: PDFObject | undefined, index: number): void {
    const [font, size] = getList(parameters, "Font");
    if (size instanceof PDFNumber) this.setFont(font, size.asNumber());
    const alpha = getNumber(parameters, "ca");
    if (alpha !== undefined) this.state.transparent = alpha === 0;
    this.state.seeThrough ||= (alpha ?? 1) < 1 || (getName(parameters, "BM") ?? "Normal") !== "Normal" ||
      streamsOf(parameters).length > 0;
    for (const mask of streamsOf(parameters)) this.enterForm(index, mask);
  }

  private setColour(operator: string, resource: PDFObject | undefined, index: number): void {
    const [cell] = resource && /^scn$/i.test(operator) ? streamsOf(resource) : [];
    const tiling = cell && { index, cell, painted: NOWHERE };
    if (tiling) this.tilings.push(tiling);
    this.state[operator[0] < "a" ? "stroke" : "fill"] = tiling;
  }

  private paint(bounds: Bounds, tiling: Tiling): void {
    tiling.painted = union(tiling.painted, intersection(bounds, this.state.clip));
  }

  private noteArtwork(bounds: Bounds): void {
    for (let span = this.span; span; span = span.parent) span.artwork = union(span.artwork ?? NOWHERE, bounds);
  }

  private endPath(operator: string, index: number): void {
    const { state, building, span } = this;
    const bounds = boundsOf(this.points);
    const clips = this.clipping.length > 0;
    if (building.length > 0) {
      this.drawing.paths.push({ building, ending: [...this.clipping, index], clips, matrix: state.ctm, bounds, span });
      if (state.fill && /[fb]/i.test(operator)) this.paint(bounds, state.fill);
      if (state.stroke && /[sb]/i.test(operator)) this.paint(bounds, state.stroke);
      if (operator !== "n") this.noteArtwork(bounds);
      if (clips) state.clip = intersection(state.clip, bounds);
    }
    this.building = [];
    this.clipping = [];
    this.points = [];
  }

  private show(step: Operation, index: number): void {
    const { state: { ctm, clip, transparent, fill }, span, drawing: { placed } } = this;
    const style = { ...this.state.style };
    const invisible = style.mode === NO_PAINT || style.mode === CLIP_ONLY || (transparent && style.mode === 0);
    const { vertical } = style.font;
    const glyphs = this.cursor.show(step, style).map(({ code, facts, matrix, shift }): Glyph => (
      {
        code,
        facts,
        matrix: multiply(matrix, ctm),
        shift,
        style,
        clip,
        vertical,
        invisible,
        placed,
        span,
        removed: undefined,
      }
    ));
    for (const glyph of glyphs) {
      this.shared.glyphs.push(glyph);
      for (const shadow of this.shadows) shadow.glyphs.push(glyph);
      if (fill) this.paint(transformed(glyph.facts.ink, glyph.matrix), fill);
    }
    this.drawing.shows.set(index, glyphs);
  }

  /** Null stands for an inline image. */
  private drawObject(object: PDFObject | undefined | null, index: number): void {
    if (object !== null && !(object instanceof PDFRawStream)) return;
    if (object && getName(object, "Subtype") === "Form") return this.enterForm(index, object);
    const { ctm, fill, clip, seeThrough } = this.state;
    const isOpaque = object && !seeThrough && !["SMask", "Mask"].some((key) => get(object, key)) &&
      get(object, "ColorSpace");
    this.drawing.pictures.push({
      index,
      stream: object ?? undefined,
      matrix: ctm,
      bounds: intersection(transformed(UNIT, ctm), clip),
      glyphsBefore: isOpaque ? this.shared.glyphs.length : 0,
      span: this.span,
    });
    if (fill) this.paint(transformed(UNIT, ctm), fill);
    this.noteArtwork(transformed(UNIT, ctm));
  }

  private openSpan(step: Operation, named: PDFObject | undefined, index: number): void {
    const last = step.operands.at(-1);
    const inline = last instanceof Map ? last : undefined;
    const written = bytesOf(inline?.get("ActualText"));
    const id = inline?.get("MCID") ?? getNumber(named, "MCID");
    this.span = {
      parent: this.span,
      index,
      actualText: written === undefined ? getText(named, "ActualText") : decodeText(latin1Bytes(written)),
      elements: typeof id === "number" ? this.shared.tags.elementsOf(this.tagOwner, id) : [],
      shadow: this.span?.shadow ?? this.openShadow(step.operands[0], inline?.get("Offset")),
    };
    this.drawing.spans.push(this.span);
    if (++this.openSpans > LIMITS.nesting) throw tooDeep();
  }

  private openShadow(tag: Operand, offset: Operand | undefined): Span["shadow"] {
    if (nameOf(tag) !== SHADOW_TAG || !Array.isArray(offset)) return undefined;
    const { ctm } = this.state, [x, y] = apply(ctm, Number(offset[0]), Number(offset[1]));
    this.shadows.push({ glyphs: [], shift: [1, 0, 0, 1, x - ctm[4], y - ctm[5]] });
    return this.shadows.at(-1);
  }

  private enterForm(index: number, form: PDFRawStream): void {
    const { state } = this;
    const ctm = multiply(matrixOf(form), state.ctm);
    const box = getRectangle(form, "BBox");
    const clip = box ? intersection(state.clip, transformed(box, ctm)) : state.clip;
    this.enter(index, form, { ...state, style: { ...state.style }, ctm, clip }, true);
  }

  private enter(index: number, stream: PDFRawStream, state: State, placed: boolean): void {
    const { shared, drawing } = this;
    if (shared.open.has(stream)) throw new Failure("the PDF is damaged: a form or pattern on a page draws itself");
    if (shared.open.size >= LIMITS.nesting) throw tooDeep();
    if (!shared.parsed.has(stream)) shared.parsed.set(stream, readContent([stream]));
    const child = newDrawing(
      stream,
      shared.parsed.get(stream)!,
      scopeOf(stream, drawing.scope),
      state.clip,
      placed && drawing.placed,
    );
    drawing.children.set(index, child);
    shared.open.add(stream);
    new Walk(shared, child, state, shared.tags.owns(stream) ? stream : this.tagOwner, this.span).run();
    shared.open.delete(stream);
  }
}

function startState(fonts: FontBook, ctm: Matrix): State {
  return { ctm, clip: EVERYWHERE, style: initialStyle(fonts.font(undefined)), transparent: false };
}

function newDrawing(
  stream: PDFRawStream | undefined,
  content: Content,
  scope: Scope,
  extent: Bounds,
  placed: boolean,
): Drawing {
  return {
    stream,
    content,
    scope,
    extent,
    placed,
    shows: new Map(),
    spans: [],
    paths: [],
    pictures: [],
    children: new Map(),
  };
}

/** Finds where everything is that a page's dictionary or a lone stream draws, seen or not. */
export function traceContent(
  { owner, content, scope }: Pick<Sheet, "owner" | "content" | "scope">,
  { fonts, tags, survey }: Pick<Shared, "fonts" | "tags" | "survey">,
): Trace {
  const stream = owner instanceof PDFRawStream ? owner : undefined;
  const shared: Shared = { fonts, tags, survey, glyphs: [], parsed: new Map(), open: new Set(), steps: 0 };
  const root = newDrawing(stream, content, scope, EVERYWHERE, true);
  new Walk(shared, root, startState(fonts, IDENTITY), owner, undefined).run();
  return { root, glyphs: shared.glyphs };
}
