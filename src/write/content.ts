import { latin1Bytes } from "../base/bytes.ts";
import {
  type Box,
  grow,
  IDENTITY,
  intersect,
  invert,
  type Matrix,
  multiply,
  transformBox,
  UNBOUNDED,
} from "../model/box.ts";
import { alphaOf } from "../model/color.ts";
import {
  type Gradient,
  type GroupItem,
  type ImageItem,
  IMITATED,
  type Item,
  type Paint,
  type PathItem,
  type Pattern,
  type RectItem,
  SHADOW_TAG,
  type Stroke,
  type Tag,
  type TextItem,
} from "../model/frame.ts";
import type { Color } from "../model/style.ts";
import { flateStream } from "../pdf/file_writer.ts";
import { dictionary, entries, real, reals, ref } from "../pdf/syntax.ts";
import { boundsOf, boxOf, isEmpty, pathBounds } from "../model/bounds.ts";
import { imageMatrix } from "./image_writer.ts";
import { blendName, flip, matrixSyntax, MOST_DIGITS, pathSyntax, rgb, strokeSyntax } from "./operators.ts";
import type { Resources } from "./resources.ts";
import { writeShadings } from "./shading.ts";
import type { Marking } from "./tagger.ts";
import { evenAlphaOf, fadeOf, fades, isOneColor, isOpaqueColor, lieApart, type Mask } from "./transparency.ts";

const ARTIFACTS: Record<NonNullable<GroupItem["artifact"]>, string> = {
  Header: "/Artifact<</Type/Pagination/Subtype/Header>>BDC",
  Footer: "/Artifact<</Type/Pagination/Subtype/Footer>>BDC",
  Repeat: "/Artifact<</Type/Pagination>>BDC",
};
const PAGE_DIGITS = 2;
/** The shadings of one repeating gradient. Some viewers spend as long on each as on the whole. */
const MOST_BANDS = 32;
const TEXT_MODES = { fill: 0, stroke: 1, both: 2, unseen: 3 };

/** What `q` saves and `Q` restores. */
interface State {
  /** The PDF y coordinate from which the items' own count down. */
  top: number;
  /** From user space to that of the stream's start, in which patterns lie, and to the page's. */
  toStream: Matrix;
  toPage: Matrix;
  /** The decimals that a hundredth of a point on the page takes here. */
  digits: number;
  /** What the clips leave of the page. */
  window: Box;
  /** Of a group whose items do not overlap, and so take it one by one. */
  opacity: number;
  fillAlpha: number;
  strokeAlpha: number;
  font: number;
  size: number;
  letterSpacing: number;
  color: Color | undefined;
}

const START: State = {
  top: 0,
  toStream: IDENTITY,
  toPage: IDENTITY,
  digits: PAGE_DIGITS,
  window: UNBOUNDED,
  opacity: 1,
  fillAlpha: 1,
  strokeAlpha: 1,
  font: 0,
  size: 0,
  letterSpacing: 0,
  color: undefined,
};

/** Turns items into the operators of one content stream. */
export class ContentWriter {
  #text = "";
  #state = { ...START };
  /** Within an artifact or a figure, items are not marked one by one. */
  #within: "artifact" | "content" | undefined;
  /** The tag of the open marked content, null for an artifact, and its place in the source. */
  #open: Tag | null | undefined;
  #order = 0;

  /** Without a tagger nothing is marked: the stream is an appearance, a mask or a pattern. */
  constructor(private readonly resources: Resources, private readonly tagger?: Marking) {}

  /** `top` is the PDF y coordinate from which the items' own count down. */
  draw(items: Item[], top: number): void {
    this.#state.top = top;
    for (const item of items) {
      if (item.kind === "text") this.#showText(item);
      else if (item.kind === "rect") this.#fillRect(item);
      else if (item.kind === "path") this.#paintPath(item);
      else if (item.kind === "image") this.#showImage(item);
      else if (item.kind === "group") this.#group(item);
      else if (item.kind === "field") this.tagger?.field?.(item, this.#itemsToPage());
      else if (item.kind === "link") {
        const link = this.#within === "artifact" ? { ...item, tag: undefined } : item;
        this.tagger?.link(link, this.#itemsToPage(), this.#state.window);
      } else this.tagger?.anchor(this.#within === "artifact" ? { ...item, tag: undefined } : item, this.#itemsToPage());
    }
  }

  finish(): string {
    this.#close();
    return this.#text;
  }

  #itemsToPage(): Matrix {
    return multiply(flip(this.#state.top), this.#state.toPage);
  }

  #saved(draw: () => void): void {
    const outer = this.#state;
    this.#state = { ...outer };
    this.#text += "q\n";
    draw();
    this.#text += "Q\n";
    this.#state = outer;
  }

  #mark(tag: Tag | null, order = 0): void {
    if (!this.tagger || this.#within || (tag === this.#open && (!tag || order === this.#order))) return;
    this.#close();
    this.#text += tag ? `${this.tagger.open(tag, order)}\n` : "/Artifact BMC\n";
    this.#open = tag;
    this.#order = order;
  }

  #close(): void {
    if (this.#open !== undefined) this.#text += "EMC\n";
    this.#open = undefined;
  }

  #group(group: GroupItem): void {
    const { artifact, content } = group;
    if (!this.tagger || this.#within || !(artifact || content)) return this.#place(group);
    this.#close();
    if (artifact) this.#text += `${ARTIFACTS[artifact]}\n`;
    else if (content) {
      this.tagger.place(content.tag, content.bounds, this.#itemsToPage());
      this.#text += `${this.tagger.open(content.tag, content.tag.order)}\n`;
    }
    this.#within = artifact ? "artifact" : "content";
    this.#place(group);
    this.#within = undefined;
    this.#text += "EMC\n";
  }

  #place(group: GroupItem): void {
    const { items, transform, clip, mask, opacity = 1, blend } = group;
    if (!transform && !clip && !mask && opacity === 1 && !blend) return this.draw(items, this.#state.top);
    // Marked content and saved states must nest within each other.
    this.#close();
    const offset = group.shadow && transform && reals([transform[4], -transform[5]], this.#state.digits);
    if (offset) this.#text += `/${SHADOW_TAG}<</Offset[${offset}]>>BDC\n`;
    this.#saved(() => {
      const state = this.#state;
      if (transform) this.#transform(transform);
      if (clip) {
        const outline = pathSyntax(clip.path, state.top, state.digits) || "0 0 0 0 re ";
        this.#text += `${outline}${clip.evenOdd ? "W*" : "W"} n\n`;
        state.window = intersect(state.window, transformBox(pathBounds(clip.path), this.#itemsToPage()));
      }
      state.opacity *= opacity;
      // MuPDF fades a mask too by the alpha that is in force, so what is not opaque goes into a form.
      const needsForm = !!blend || (mask ? !isOneColor(items, true) : opacity < 1 && !lieApart(items));
      if (mask) this.#setMask(mask, boundsOf(items));
      if (needsForm) this.#showForm(items, blend);
      else if (group.shared && state.opacity === 1 && !mask) this.#showShared(items);
      else this.draw(items, state.top);
      this.#close();
    });
    if (offset) this.#text += "EMC\n";
  }

  #transform(transform: Matrix): void {
    const state = this.#state;
    const matrix = multiply(multiply(flip(0), transform), flip(state.top));
    this.#text += `${matrixSyntax(matrix)} cm\n`;
    state.top = 0;
    state.toStream = multiply(matrix, state.toStream);
    state.toPage = multiply(matrix, state.toPage);
    state.digits = digitsUnder(state.toPage);
  }

  /** The entries and the content of a form in the present user space: a transparency group, unless it may be plain. */
  #form(items: Item[], bounds: Box, tagger?: Marking, mayBePlain = false): [entries: string, content: string] {
    const { top, toPage, digits, window, letterSpacing } = this.#state;
    const writer = new ContentWriter(this.resources, tagger);
    writer.#state = { ...START, toPage, digits, window, letterSpacing };
    writer.#within = this.#within;
    const { content, Resources } = this.resources.apart(() => {
      writer.draw(items, top);
      return writer.finish();
    });
    const box = grow(isEmpty(bounds) ? boxOf({ x: 0, y: 0, width: 0, height: 0 }) : bounds, 10 ** (2 - digits));
    const head = entries({
      Type: "/XObject",
      Subtype: "/Form",
      BBox: `[${reals([box.left, top - box.bottom, box.right, top - box.top], digits)}]`,
      Group: (!mayBePlain || Resources.includes("/ExtGState")) && "<</S/Transparency/CS/DeviceRGB/I true>>",
      Resources,
      StructParents: tagger?.finish(),
    });
    return [head, content];
  }

  #showForm(items: Item[], blend: string | undefined): void {
    const { resources } = this;
    const bounds = boundsOf(items);
    // Tagged content names its form, which therefore is no other's.
    const number = this.tagger ? resources.sink.reserve() : resources.shared(...this.#form(items, bounds));
    if (this.tagger) {
      const [head, content] = this.#form(items, bounds, this.tagger.forForm(number));
      flateStream(resources.sink, number, head, latin1Bytes(content));
    }
    this.#setAlpha(1, 1);
    if (blend) this.#text += resources.state(`/BM${blendName(blend)}`);
    this.#text += `${resources.name("XObject", number)} Do\n`;
  }

  #showShared(items: Item[]): void {
    const form = this.resources.shared(...this.#form(items, boundsOf(items), undefined, true));
    this.#mark(null);
    this.#setAlpha(1, 1);
    this.#text += `${this.resources.name("XObject", form)} Do\n`;
  }

  #setMask({ items, by }: Mask, bounds: Box): void {
    const form = this.resources.shared(...this.#form(items, bounds));
    this.#text += this.resources.state(`/SMask<</S/${by === "alpha" ? "Alpha" : "Luminosity"}/G ${ref(form)}>>`);
  }

  #setAlpha(fill: number, stroke: number): void {
    const state = this.#state;
    const fillAlpha = fill * state.opacity, strokeAlpha = stroke * state.opacity;
    if (fillAlpha === state.fillAlpha && strokeAlpha === state.strokeAlpha) return;
    this.#text += this.resources.state(`/ca ${real(fillAlpha, 3)}/CA ${real(strokeAlpha, 3)}`);
    state.fillAlpha = fillAlpha;
    state.strokeAlpha = strokeAlpha;
  }

  #setColor(color: Color): void {
    const alpha = alphaOf(color);
    this.#setAlpha(alpha, alpha);
    if (color !== this.#state.color) this.#text += `${rgb(color)} rg\n`;
    this.#state.color = color;
  }

  /** The state must have been saved. */
  #setFading(fill: Paint | undefined, stroke: Paint | undefined, bounds: Box): void {
    const fading = [fill, stroke].find(fades);
    if (fading) this.#setMask(fadeOf(fading, grow(bounds, 10 ** (2 - this.#state.digits))), bounds);
    this.#setAlpha(evenAlphaOf(fill), evenAlphaOf(stroke));
  }

  /** The state must have been saved. */
  #setPaints(item: Item, fill: Paint | undefined, stroke: Stroke | undefined): void {
    const bounds = boundsOf([item]);
    this.#setFading(fill, stroke?.paint, bounds);
    const choose = (paint: Paint, direct: string, space: string, named: string): void => {
      this.#text += typeof paint === "string"
        ? `${rgb(paint)} ${direct} `
        : `/Pattern ${space}${this.resources.name("Pattern", this.#pattern(paint, bounds))} ${named} `;
    };
    if (fill) choose(fill, "rg", "cs", "scn");
    if (stroke) {
      choose(stroke.paint, "RG", "CS", "SCN");
      this.#text += strokeSyntax(stroke, this.#state.digits);
    }
  }

  #pattern(paint: Gradient | Pattern, bounds: Box): number {
    const { resources } = this;
    const own = paint.transform ?? IDENTITY;
    const toStream = multiply(multiply(own, flip(this.#state.top)), this.#state.toStream);
    if (paint.kind === "gradient") {
      const Shading = ref(writeShadings(paint, transformBox(bounds, invert(own)), resources)[0]);
      return resources.shared(dictionary({ PatternType: 2, Shading, Matrix: `[${matrixSyntax(toStream)}]` }));
    }
    const { tile, step, items } = paint;
    const writer = new ContentWriter(resources);
    writer.#state.toPage = multiply(own, this.#state.toPage);
    writer.#state.digits = digitsUnder(writer.#state.toPage);
    const { content, Resources } = resources.apart(() => {
      writer.draw(items, 0);
      return writer.finish();
    });
    const head = entries({
      PatternType: 1,
      PaintType: 1,
      TilingType: 1,
      BBox: `[${reals([tile.x, -tile.y - tile.height, tile.x + tile.width, -tile.y], MOST_DIGITS)}]`,
      XStep: real(step.width, MOST_DIGITS),
      YStep: real(step.height, MOST_DIGITS),
      Matrix: `[${matrixSyntax(multiply(flip(0), toStream))}]`,
      Resources,
    });
    return resources.shared(head, content);
  }

  #fillRect({ x, y, width, height, color }: RectItem): void {
    const { top, digits } = this.#state;
    this.#mark(null);
    this.#setColor(color);
    this.#text += `${reals([x, top - y - height, width, height], digits)} re f\n`;
  }

  #paintPath(item: PathItem): void {
    const { path, fill, evenOdd } = item;
    const stroke = item.stroke?.width ? item.stroke : undefined;
    if (!(fill || stroke) || isEmpty(boundsOf([item]))) return;
    if (fill && stroke && !(isOpaqueColor(fill) && isOpaqueColor(stroke.paint))) {
      this.#paintPath({ ...item, stroke: undefined });
      return this.#paintPath({ ...item, fill: undefined });
    }
    this.#mark(null);
    const outline = pathSyntax(path, this.#state.top, Math.min(MOST_DIGITS, this.#state.digits + 1));
    const operator = !fill ? "S" : `${stroke ? "B" : "f"}${evenOdd ? "*" : ""}`;
    if (typeof fill === "string" && !stroke) {
      this.#setColor(fill);
      this.#text += `${outline}${operator}\n`;
    } else if (typeof fill === "object" && fill.kind === "gradient" && fill.spread !== "pad") {
      this.#saved(() => this.#shadeWithin(`${outline}${evenOdd ? "W*" : "W"} n\n`, fill, pathBounds(path)));
    } else {
      this.#saved(() => {
        this.#setPaints(item, fill, stroke);
        this.#text += `${outline}${operator}\n`;
      });
    }
  }

  #shadeWithin(clip: string, gradient: Gradient, bounds: Box): void {
    const { resources } = this;
    const own = gradient.transform ?? IDENTITY;
    this.#setFading(gradient, undefined, bounds);
    this.#text += `${clip}${matrixSyntax(multiply(own, flip(this.#state.top)))} cm\n`;
    for (const shading of writeShadings(gradient, transformBox(bounds, invert(own)), resources, MOST_BANDS)) {
      this.#text += `${resources.name("Shading", shading)} sh\n`;
    }
  }

  #showImage(item: ImageItem): void {
    const { image, tag } = item;
    const { top, digits } = this.#state;
    if (tag && !this.#within) this.tagger?.place(tag, item, this.#itemsToPage());
    this.#mark(tag ?? null, tag?.order);
    this.#setAlpha(1, 1);
    const matrix = imageMatrix(image, { ...item, y: top - item.y - item.height });
    this.#text += `q ${reals(matrix, Math.min(MOST_DIGITS, digits + 1))} cm/R${this.resources.image(image)} Do Q\n`;
  }

  #showText(item: TextItem): void {
    const { font, look: { size, fill, bold } } = item;
    const thickens = bold && !font.bold && fill;
    const stroke = item.look.stroke ?? (thickens ? { paint: fill, width: size * IMITATED.weight } : undefined);
    this.#mark(item.tag ?? null, item.order);
    if (typeof fill === "string" && !stroke) {
      this.#setColor(fill);
      return this.#setText(item, TEXT_MODES.fill);
    }
    this.#saved(() => {
      this.#setPaints(item, fill, stroke);
      this.#setText(item, TEXT_MODES[fill ? stroke ? "both" : "fill" : stroke ? "stroke" : "unseen"]);
    });
  }

  #setText(item: TextItem, mode: number): void {
    const { font, look: { size, italic, letterSpacing = 0 } } = item;
    const state = this.#state;
    const { number, writer } = this.resources.font(font);
    let settings = number === state.font && size === state.size ? " " : `/R${number} ${real(size, state.digits)} Tf `;
    if (letterSpacing !== state.letterSpacing) settings += `${real(letterSpacing, 4)} Tc `;
    if (mode) settings += `${mode} Tr `;
    state.font = number;
    state.size = size;
    state.letterSpacing = letterSpacing;
    const at = `${real(item.x, state.digits)} ${real(state.top - item.y, state.digits)}`;
    const place = italic && !font.italic ? `1 0 ${IMITATED.slant} 1 ${at} Tm` : `${at} Td`;
    this.#text += `BT${settings}${place}${writer.show(item)} ET\n`;
  }
}

function digitsUnder([a, b, c, d]: Matrix): number {
  const scale = Math.max(Math.hypot(a, b), Math.hypot(c, d));
  return Math.min(MOST_DIGITS, PAGE_DIGITS + Math.max(0, Math.ceil(Math.log10(scale) - 0.01)));
}
