import { latin1Bytes } from "../../base/bytes.ts";
import { Failure } from "../../base/failure.ts";
import {
  getDict,
  getNumber,
  getText,
  type PDFDict,
  type PdfFile,
  type PDFObject,
  type PDFRawStream,
  type PDFRef,
  put,
} from "../../pdf/mod.ts";
import { cutPath } from "../content/cut_path.ts";
import { type Bounds, transformed, UNIT } from "../content/geometry.ts";
import { Grid } from "../content/grid.ts";
import { mapStrings, nameOf, type Operand, type Operation, operation } from "../content/operation.ts";
import { closeGaps, removeCodes } from "../content/remove_codes.ts";
import type { ResourcePruner } from "../content/resource_pruner.ts";
import { lookUp, useOf } from "../content/resources.ts";
import { SHOW_OPERATORS } from "../content/text_state.ts";
import { isolated, writeContent, writeOperand } from "../content/write_content.ts";
import type { Pacer } from "../job.ts";
import { type Cover, paintCovers } from "./covers.ts";
import { type Drawing, type Span, touch } from "../trace/drawing.ts";
import { type ImageEraser, imageFrom } from "./image_eraser.ts";
import type { Originals } from "../trace/originals.ts";
import { shadowWithout } from "../trace/shadows.ts";
import { forgetDescriptions, staleKeys } from "../trace/tags.ts";

export interface Workshop {
  file: PdfFile;
  pacer: Pacer;
  pruner: ResourcePruner;
  originals: Originals;
  images: ImageEraser;
  /** Masks the targets in a string that is not shown, given and returned one byte a character. */
  maskBytes(bytes: string): string;
  /** The same for a name. The keys of the resources are left for the scrub of the objects to mask alike. */
  maskName(bytes: string): string;
}

export interface Rewritten {
  text: string;
  resources: PDFDict;
  underArea: boolean;
}

export function streamOf(file: PdfFile, original: PDFRawStream, { text, resources }: Rewritten): PDFRawStream {
  const stream = file.makeStream(original.dict, latin1Bytes(text));
  put(stream.dict, "Resources", resources);
  return stream;
}

/** Collects the changes to one drawing. */
class Rewrite {
  private readonly edits = new Map<number, Operation[]>();
  private readonly added: PDFDict;
  private readonly operations: Operation[];
  private readonly renamed = new Map<string, string>();
  private underArea = false;

  constructor(
    private readonly shop: Workshop,
    private readonly drawing: Drawing,
    private readonly covers: Grid<Cover>,
  ) {
    this.added = shop.file.makeDict({ XObject: {}, Pattern: {}, ExtGState: {} });
    this.operations = drawing.content.operations;
  }

  async run(boxes: readonly Cover[]): Promise<Rewritten | undefined> {
    this.removeGlyphs();
    this.cutPaths();
    await this.erasePictures();
    await this.rewriteChildren();
    // Last, since the steps above tell which spans lost something.
    this.drawing.spans.forEach((span) => this.forgetDescription(span));
    this.maskUnshownStrings();
    this.noteTellingNames();
    if (this.edits.size + this.renamed.size + boxes.length === 0 && !this.drawing.content.hasLitter) return undefined;
    const edited = closeGaps(this.operations.flatMap((step, index) => this.edits.get(index) ?? step));
    return this.finish(boxes.length > 0 ? isolated(edited).concat(paintCovers(boxes)) : edited);
  }

  private finish(operations: Operation[]): Rewritten {
    const resources = this.shop.pruner.usedBy(operations, [this.added, ...this.drawing.scope]);
    const written = this.renamed.size === 0 ? operations : operations.map((step) => this.withNewNames(step));
    return { text: writeContent(written), resources, underArea: this.underArea };
  }

  private noteTellingNames(): void {
    for (const { operands } of this.operations) {
      for (const operand of operands) {
        const name = nameOf(operand), masked = name && this.shop.maskName(name);
        if (masked !== name) this.renamed.set(name!, masked!);
      }
    }
  }

  private withNewNames(step: Operation): Operation {
    const names = step.operands.map((operand) => this.renamed.get(nameOf(operand) ?? ""));
    if (!names.some(Boolean)) return step;
    return operation(step.operator, ...step.operands.map((operand, at) => names[at] ? { name: names[at] } : operand));
  }

  private coversOver(bounds: Bounds): Cover[] {
    return this.drawing.placed ? this.covers.overlapping(bounds) : [];
  }

  private noteLoss(span: Span | undefined, covers: readonly Cover[]): void {
    if (!covers.some(({ kind }) => kind === "area")) return;
    this.underArea = true;
    touch(span, "area");
  }

  private removeGlyphs(): void {
    for (const [index, glyphs] of this.drawing.shows) {
      const removed = glyphs.filter((glyph) => glyph.removed);
      if (removed.length > 0) this.edits.set(index, removeCodes(this.operations[index], glyphs));
      this.underArea ||= removed.some((glyph) => glyph.removed === "area");
    }
  }

  private cutPaths(): void {
    for (const path of this.drawing.paths) {
      const { building, ending, clips, matrix, bounds, span } = path, covers = this.coversOver(bounds);
      const shadow = shadowWithout(this.drawing, path, (glyph) => !!glyph.removed);
      if (covers.length === 0 && !shadow) continue;
      const whole = building.map((index) => this.operations[index]);
      let cut = shadow ?? whole;
      for (const { region } of covers) {
        this.shop.pacer.check();
        cut = cutPath(cut, matrix, region);
      }
      if (cut.length === whole.length && cut.every((step, at) => step === whole[at])) continue;
      for (const index of cut.length > 0 ? building : [...building, ...ending]) this.edits.set(index, []);
      // A clipping path that is left with nothing must still clip.
      const nothing = clips ? [operation("re", 0, 0, 0, 0), operation("W"), operation("n")] : [];
      this.edits.set(building.at(-1)!, cut.length > 0 ? cut : nothing);
      this.noteLoss(span, covers);
    }
  }

  private async erasePictures(): Promise<void> {
    const { file, images } = this.shop;
    for (const { index, stream, matrix, span } of this.drawing.pictures) {
      const covers = this.coversOver(transformed(UNIT, matrix));
      if (!stream && covers.length === 0) continue;
      const copy = await images.erase(
        stream ?? imageFrom(file, this.operations[index], this.drawing.scope),
        matrix,
        covers,
      );
      if (!copy) continue;
      this.edits.set(index, [operation("Do", this.addResource("XObject", copy))]);
      this.noteLoss(span, covers);
    }
  }

  private async rewriteChildren(): Promise<void> {
    const { file, originals } = this.shop;
    for (const [index, child] of this.drawing.children) {
      const original = child.stream!;
      const rewritten = await this.rewriteChild(child);
      if (!rewritten) {
        originals.keep(original);
        continue;
      }
      this.underArea ||= rewritten.underArea;
      const copy = originals.replace(
        original,
        rewritten.text,
        rewritten.underArea,
        () => streamOf(file, original, rewritten),
      );
      const step = this.operations[index];
      const use = useOf(step)!;
      const resource = use.category === "ExtGState"
        ? withSoftMask(lookUp(this.drawing.scope, use) as PDFDict, copy)
        : copy;
      const name = this.addResource(use.category, copy, resource, use.category === "ExtGState" ? use.name : "");
      this.edits.set(index, [operation(step.operator, ...step.operands.slice(0, -1), name)]);
    }
  }

  private async rewriteChild(child: Drawing): Promise<Rewritten | undefined> {
    const areas = child.placed ? [] : this.coversOver(child.extent).filter(({ kind }) => kind === "area");
    if (areas.some(({ region }) => region.encloses(child.extent))) {
      return { text: "", resources: this.shop.file.makeDict(), underArea: true };
    }
    if (areas.length > 0 && !child.repeats && child.pictures.length + child.shows.size + child.children.size > 0) {
      throw new Failure(
        "an area covers part of a tiled picture, which cannot be cut",
        "widen the area to cover all of the picture",
      );
    }
    return await new Rewrite(this.shop, child, this.covers).run([]);
  }

  private addResource(category: string, copy: PDFRef, resource: PDFObject = copy, suffix = ""): Operand {
    let name = `Cut${copy.objectNumber}${suffix.replace(/\W/g, "")}`;
    while (lookUp(this.drawing.scope, { category, name })) name += "_";
    put(getDict(this.added, category)!, name, resource);
    return { name };
  }

  private forgetDescription(span: Span): void {
    forgetDescriptions(span);
    const step = this.operations[span.index];
    const [tag, properties] = step.operands;
    const stale = staleKeys(span.touched);
    const named = lookUp(this.drawing.scope, useOf(step));
    const id = getNumber(named, "MCID");
    if (properties instanceof Map && stale.some((key) => properties.has(key))) {
      this.edits.set(span.index, [
        operation("BDC", tag, new Map([...properties].filter(([key]) => !stale.includes(key)))),
      ]);
    } else if (nameOf(tag) !== "OC" && stale.some((key) => getText(named, key) !== undefined)) {
      this.edits.set(span.index, [operation("BDC", tag, new Map(id === undefined ? [] : [["MCID", id]]))]);
    }
  }

  private maskUnshownStrings(): void {
    this.operations.forEach((original, index) => {
      const steps = this.edits.get(index) ?? [original];
      const { operator, operands } = steps[0] ?? original;
      const unshown = operands.length - (operator === "BI" ? 2 : SHOW_OPERATORS.has(operator) ? 1 : 0);
      if (steps.length !== 1 || operands.every((operand, at) => at >= unshown || typeof operand === "number")) return;
      const masked = operands.map((operand, at) => at < unshown ? mapStrings(operand, this.shop.maskBytes) : operand);
      if (writeOperand(masked) !== writeOperand(operands)) this.edits.set(index, [operation(operator, ...masked)]);
    });
  }
}

function withSoftMask(parameters: PDFDict, group: PDFRef): PDFDict {
  const [copy, mask] = [parameters.clone(), getDict(parameters, "SMask")!.clone()];
  put(mask, "G", group);
  put(copy, "SMask", mask);
  return copy;
}

/** The drawing without its marked glyphs and what lies under the covers; undefined if that changes nothing. */
export function rewriteDrawing(
  shop: Workshop,
  drawing: Drawing,
  covers: readonly Cover[],
): Promise<Rewritten | undefined> {
  return new Rewrite(shop, drawing, new Grid(covers, ({ region }) => region.bounds)).run(covers);
}
