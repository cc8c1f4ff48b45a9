import { type PdfFile, type PDFObject, type PDFRawStream, type PDFRef } from "../../pdf/mod.ts";
import { reachableSlots } from "../objects/reachable.ts";

interface Usage {
  /** Whether it is still drawn somewhere as it was. */
  kept: boolean;
  /** By what was changed, so that equal changes share one copy. */
  copies: Map<string, PDFRef>;
  draws: number;
  drawsUnderArea: number;
}

/** Forms and images can be drawn in many places, so a changed one is a copy. This keeps track of the originals. */
export class Originals {
  private readonly usages = new Map<PDFObject, Usage>();

  constructor(private readonly file: PdfFile) {}

  private drawn(original: PDFRawStream): Usage {
    if (!this.usages.has(original)) {
      this.usages.set(original, { kept: false, copies: new Map(), draws: 0, drawsUnderArea: 0 });
    }
    const usage = this.usages.get(original)!;
    usage.draws++;
    return usage;
  }

  keep(original: PDFRawStream): void {
    this.drawn(original).kept = true;
  }

  replace(original: PDFRawStream, change: string, underArea: boolean, make: () => PDFRawStream): PDFRef {
    const usage = this.drawn(original);
    if (underArea) usage.drawsUnderArea++;
    if (!usage.copies.has(change)) usage.copies.set(change, this.file.add(make()));
    return usage.copies.get(change)!;
  }

  /** Whether something that an area took from one place is also drawn in another. */
  get drawnElsewhere(): boolean {
    return this.usages.values().some(({ draws, drawsUnderArea }) => drawsUnderArea > 0 && draws > drawsUnderArea);
  }

  /** Points whatever else refers to an original that is no longer drawn, such as a tag, at its copy. */
  retire(): void {
    for (const { value, replace } of reachableSlots(this.file)) {
      const usage = this.usages.get(value);
      if (usage && !usage.kept) replace(usage.copies.values().next().value);
    }
  }
}
