import { type Box, heightOf, intersect, type Matrix, transformBox, transformPoint, widthOf } from "../model/box.ts";
import type { AnchorItem, FieldItem, LinkItem, Rect, Tag } from "../model/frame.ts";
import { boxOf } from "../model/bounds.ts";
import type { Form } from "./form.ts";
import type { Navigation } from "./navigation.ts";
import type { MarkedStream, Structure } from "./structure.ts";

/** What a content stream tells of its tagged content, its links and, in a new document, its fields. */
export interface Marking extends Pick<Tagger, "open" | "place" | "anchor" | "link" | "finish"> {
  field?: Tagger["field"];
  forForm(number: number): Marking;
}

/** Ties one content stream to the structure tree, and to the links and fields of its page. A matrix leads to the page's PDF space. */
export class Tagger {
  #stream: MarkedStream;

  constructor(
    private readonly structure: Structure,
    private readonly navigation: Navigation,
    private readonly fields: Form,
    page: number,
    readonly annotations: number[] = [],
    form?: number,
  ) {
    this.#stream = { page, form, owners: [] };
  }

  forForm(number: number): Tagger {
    return new Tagger(this.structure, this.navigation, this.fields, this.#stream.page, this.annotations, number);
  }

  /** The operator that opens marked content for the tag. */
  open(tag: Tag, order: number): string {
    return this.structure.open(tag, order, this.#stream);
  }

  place(tag: Tag, bounds: Rect, matrix: Matrix): void {
    if (tag.role !== "Figure" && tag.role !== "Formula") return;
    const { left, top, right, bottom } = transformBox(boxOf(bounds), matrix);
    this.structure.setBox(tag, [left, top, right, bottom]);
  }

  anchor(anchor: AnchorItem, matrix: Matrix): void {
    const [x, y] = transformPoint(anchor.x, anchor.y, matrix);
    this.navigation.addAnchor({ ...anchor, x, y }, this.#stream.page);
  }

  /** `window` is what the clips leave of the page. */
  link(link: LinkItem, matrix: Matrix, window: Box): void {
    const own = boxOf(link);
    const whole = transformBox(own, matrix);
    const box = intersect(whole, window);
    if (widthOf(box) <= 0 || heightOf(box) <= 0) return;
    // Readers ignore corners that lie outside the rectangle.
    const isTurned = (matrix[1] !== 0 || matrix[2] !== 0) && widthOf(box) === widthOf(whole) &&
      heightOf(box) === heightOf(whole);
    const corners = isTurned
      ? [[own.left, own.bottom], [own.right, own.bottom], [own.right, own.top], [own.left, own.top]]
        .flatMap(([x, y]) => transformPoint(x, y, matrix))
      : undefined;
    const annotation = this.navigation.addLink(link, { box, corners }, this.#stream.page);
    if (annotation) this.annotations.push(annotation);
  }

  field(field: FieldItem, matrix: Matrix): void {
    this.annotations.push(this.fields.add(field, transformBox(boxOf(field), matrix), matrix, this.#stream.page));
  }

  /** Returns the stream's /StructParents; a form without tagged content has none. */
  finish(): number | undefined {
    return this.#stream.form && !this.#stream.owners.length ? undefined : this.structure.close(this.#stream);
  }
}
