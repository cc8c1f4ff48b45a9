import type { TextItem } from "../../model/frame.ts";
import { bytesOf, type Operand, type Operation, operation } from "../content/operation.ts";
import { parseContent } from "../content/parse_content.ts";
import { leadIn } from "../content/remove_codes.ts";
import { shownItems } from "../content/text_state.ts";
import type { Glyph } from "../trace/drawing.ts";
import type { Lettering } from "./lettering.ts";
import { unitOf } from "./page_view.ts";

/** What becomes of a glyph. */
export interface Move {
  /** Along its line, on the page. */
  by: number;
  /** Of its width. */
  scale: number;
  /** What is shown in its place. */
  instead?: Lettering;
  /** Whether it is read as a space. */
  isMuted?: boolean;
}

export interface Fonts {
  /** A name for the glyph's own font. */
  own(glyph: Glyph): string;
  /** The name of the item's font, and the operators that show it. */
  added(item: TextItem): [name: string, shown: string];
}

const THOUSAND = 1000;

/** Collects text-showing operations. Places are in the thousandths of a TJ array, at the text's own horizontal scale. */
class Pen {
  readonly steps: Operation[] = [];
  private items: Operand[] | undefined;
  private at = 0;
  private scale = 1;
  private isMuted = false;

  constructor(private readonly glyph: Glyph) {}

  goTo(place: number, scale: number): void {
    if (scale !== this.scale) this.add(operation("Tz", 100 * scale * this.glyph.style.scale));
    this.scale = scale;
    const shift = Math.round((this.at - place) / scale * THOUSAND) / THOUSAND;
    // Without a string before it, PDFium moves vertical text sideways.
    if (shift !== 0) this.open().push(...this.items!.length > 0 ? [] : [{ bytes: "" }], shift);
    this.at = place;
  }

  mute(isMuted: boolean): void {
    if (isMuted === this.isMuted) return;
    this.add(
      isMuted ? operation("BDC", { name: "Span" }, new Map([["ActualText", { bytes: " " }]])) : operation("EMC"),
    );
    this.isMuted = isMuted;
  }

  show(code: string, advance: number): void {
    const items = this.open(), last = bytesOf(items.at(-1));
    if (last !== undefined) items.pop();
    items.push({ bytes: (last ?? "") + code });
    this.at += advance * this.scale;
  }

  showOther(item: TextItem, em: number, fonts: Fonts): void {
    const { size, charSpacing, wordSpacing, rise } = this.glyph.style;
    const [name, shown] = fonts.added({ ...item, look: { ...item.look, size: size * em } });
    this.add(
      operation("Tf", { name }, size * em),
      operation("Tc", 0),
      operation("Tw", 0),
      ...parseContent(shown).operations,
    );
    this.add(
      operation("Tf", { name: fonts.own(this.glyph) }, size),
      operation("Tc", charSpacing),
      operation("Tw", wordSpacing),
      operation("Ts", rise),
    );
    const advance = item.glyphs?.reduce((sum, glyph) => sum + glyph.advance, 0) ??
      item.font.shape(item.text, false).width;
    this.at += advance * em * this.scale;
  }

  private add(...steps: Operation[]): void {
    this.steps.push(...steps);
    this.items = undefined;
  }

  private open(): Operand[] {
    if (!this.items) this.steps.push(operation("TJ", this.items = []));
    return this.items;
  }
}

function letter(pen: Pen, glyph: Glyph, { pieces }: Lettering, place: number, scale: number, fonts: Fonts): void {
  const { font, size, charSpacing, wordSpacing } = glyph.style;
  for (const piece of pieces) {
    pen.goTo(place + (glyph.vertical ? -1 : 1) * piece.at * scale * THOUSAND, scale);
    if ("item" in piece) pen.showOther(piece.item, piece.em, fonts);
    else {
      const spacing = charSpacing + (piece.code === " " ? wordSpacing : 0);
      pen.show(piece.code, (font.facts(piece.code).advance + spacing / size) * THOUSAND);
    }
  }
}

/** A text-showing operation with its glyphs moved or replaced. It ends where it did, so nothing after it moves. */
export function showMoved(
  step: Operation,
  glyphs: readonly Glyph[],
  moves: ReadonlyMap<Glyph, Move>,
  fonts: Fonts,
): Operation[] {
  const pen = new Pen(glyphs[0]);
  let [place, next] = [0, 0];
  for (const item of shownItems(step)) {
    if (typeof item === "number") place -= item;
    for (let left = bytesOf(item)?.length ?? 0; left > 0; next++) {
      const glyph = glyphs[next], { by = 0, scale = 1, instead, isMuted = false } = moves.get(glyph) ?? {};
      const target = place + (glyph.vertical ? -by : by) / unitOf(glyph) * THOUSAND;
      pen.mute(isMuted);
      if (instead) letter(pen, glyph, instead, target, scale, fonts);
      else {
        pen.goTo(target, scale);
        pen.show(glyph.code, -glyph.shift);
      }
      place -= glyph.shift;
      left -= glyph.code.length;
    }
  }
  pen.mute(false);
  pen.goTo(place, 1);
  return [...leadIn(step), ...pen.steps];
}
