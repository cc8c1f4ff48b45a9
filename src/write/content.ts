import { channelsOf } from "../model/color.ts";
import type { AnchorItem, GroupItem, Item, LinkItem, ShapeItem, Tag, TextItem } from "../model/frame.ts";
import type { Color } from "../model/style.ts";
import { real, reals } from "../pdf/syntax.ts";
import { imageMatrix } from "./image_writer.ts";
import type { Resources } from "./resources.ts";

/** How a content stream is tied to the structure tree. */
export interface Tagger {
  /** The operator that opens marked content for the tag. */
  open(tag: Tag, item: Item): string;
  note(item: LinkItem | AnchorItem): void;
}

const ARTIFACTS: Record<NonNullable<GroupItem["artifact"]>, string> = {
  Header: "/Artifact<</Type/Pagination/Subtype/Header>>BDC",
  Footer: "/Artifact<</Type/Pagination/Subtype/Footer>>BDC",
  Repeat: "/Artifact<</Type/Pagination>>BDC",
};
const IMITATED_SLANT = 0.2;
const IMITATED_WEIGHT = 0.03;

/** Turns items into the operators of one content stream. */
export class ContentWriter {
  #text = "";
  /** The tag of the open marked content; null for an artifact. */
  #open: Tag | null | undefined;
  #font = 0;
  #size = 0;
  #color: Color | undefined;

  /** Without a tagger nothing is marked: the stream is an appearance, not a page. */
  constructor(private readonly resources: Resources, private tagger?: Tagger) {}

  /** `top` is the PDF y coordinate from which the items' own count down. */
  draw(items: Item[], top: number): void {
    for (const item of items) {
      if (item.kind === "group") this.#group(item, top);
      else if (item.kind === "link" || item.kind === "anchor") this.tagger?.note({ ...item, y: top - item.y });
      else {
        this.#mark(item.kind === "rect" ? null : item.tag ?? null, item);
        if (item.kind === "text") this.#showText(item, top);
        else if (item.kind === "shape") this.#fillShape(item, top);
        else if (item.kind === "rect") {
          this.#setColor(item.color);
          this.#text += `${reals([item.x, top - item.y - item.height, item.width, item.height])} re f\n`;
        } else {
          const matrix = imageMatrix(item.image, { ...item, y: top - item.y - item.height });
          this.#text += `q ${reals(matrix, 3)} cm/R${this.resources.image(item.image)} Do Q\n`;
        }
      }
    }
  }

  finish(): string {
    this.#close();
    return this.#text;
  }

  #group({ items, artifact }: GroupItem, top: number): void {
    const { tagger } = this;
    if (!artifact || !tagger) return this.draw(items, top);
    this.#close();
    this.#text += `${ARTIFACTS[artifact]}\n`;
    this.tagger = undefined;
    this.draw(items, top);
    this.tagger = tagger;
    this.#text += "EMC\n";
  }

  #mark(tag: Tag | null, item: Item): void {
    if (!this.tagger || tag === this.#open) return;
    this.#close();
    this.#text += tag ? `${this.tagger.open(tag, item)}\n` : "/Artifact BMC\n";
    this.#open = tag;
  }

  #close(): void {
    if (this.#open !== undefined) this.#text += "EMC\n";
    this.#open = undefined;
  }

  #setColor(color: Color): void {
    if (color !== this.#color) this.#text += `${rgb(color)} rg\n`;
    this.#color = color;
  }

  #showText(item: TextItem, top: number): void {
    const { font, style: { size, color, bold, italic } } = item;
    const { number, writer } = this.resources.font(font);
    this.#setColor(color);
    const choose = number === this.#font && size === this.#size ? " " : `/R${number} ${real(size)} Tf `;
    [this.#font, this.#size] = [number, size];
    const at = `${real(item.x)} ${real(top - item.y)}`;
    const place = italic && !font.italic ? `1 0 ${IMITATED_SLANT} 1 ${at} Tm` : `${at} Td`;
    this.#text += bold && !font.bold
      ? `${rgb(color)} RG ${real(size * IMITATED_WEIGHT)} w BT${choose}2 Tr ${place}${writer.show(item)} 0 Tr ET\n`
      : `BT${choose}${place}${writer.show(item)} ET\n`;
  }

  #fillShape({ x, y, polygons, color }: ShapeItem, top: number): void {
    this.#setColor(color);
    for (const points of polygons) {
      for (let at = 0; at < points.length; at += 2) {
        this.#text += `${real(x + points[at], 3)} ${real(top - y - points[at + 1], 3)} ${at ? "l" : "m"} `;
      }
      this.#text += "h\n";
    }
    this.#text += "f\n";
  }
}

const rgbs = new Map<Color, string>();

function rgb(color: Color): string {
  if (rgbs.size > 1000) rgbs.clear();
  if (!rgbs.has(color)) rgbs.set(color, reals(channelsOf(color).map((channel) => channel / 255), 3));
  return rgbs.get(color)!;
}
